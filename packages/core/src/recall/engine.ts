import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { createAncestorIndex } from "./ancestors.ts";
import { answerBudget, answerText, pageAnswer, searchAnswer } from "./answer.ts";
import { createBranchIndex } from "./branch-index.ts";
import type { Document } from "./document.ts";
import { parseQuery, type Query } from "./query.ts";
import { rank } from "./rank.ts";
import { type Recalled, type RecallRequest, toRequest } from "./request.ts";

/** Synchronous, so that parallel tool calls cannot meet an index that is half built. */
export function createEngine() {
  const indexBranch = createBranchIndex();
  const indexAncestors = createAncestorIndex();

  function answer(branch: SessionEntry[], { query = "", id, offset = 0 }: RecallRequest, budget: number): Recalled {
    // A bad query is refused before any indexing.
    const parsed = id ? undefined : parseQuery(query);
    const own = indexBranch(branch);
    const { documents: inherited, problem } = indexAncestors(branch);
    const documents = inherited.concat(own);

    if (id) {
      const document = findEntry(documents, id);
      if (document) return pageAnswer(document, offset, budget);
      // With a query beside it, an unknown id is a model's filler.
      if (!query) throw new Error(sentences("No entry in this history has that id. Search to get one.", problem));
    }
    return search(documents, parsed ?? parseQuery(query), budget, problem);
  }

  return (branch: SessionEntry[], request: RecallRequest, contextWindow?: number) => {
    const recalled = answer(branch, toRequest(request), answerBudget(contextWindow));
    return { ...recalled, text: answerText(recalled) };
  };
}

/** An id quoted from a parent session has no prefix. It means the nearest session that has it. */
function findEntry(documents: Document[], typed: string): Document | undefined {
  const id = typed.replace(/^["'`]|["'`]$/g, "").toLowerCase();
  return documents.findLast((document) => {
    const full = document.id.toLowerCase();
    return full === id || full.endsWith(`:${id}`);
  });
}

function search(documents: Document[], query: Query, budget: number, problem?: string): Recalled {
  const { hits, exact } = rank(documents, query);
  let found = `${exact} exact ${exact === 1 ? "match" : "matches"}.`;
  if (!exact) found = hits.length ? "No exact match. These come closest." : "No match. Try fewer or other words.";
  const uncompacted = documents.every(({ inContext }) => inContext) ? "Nothing has been compacted yet." : undefined;
  return searchAnswer(sentences(found, uncompacted, problem), hits, budget);
}

function sentences(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}
