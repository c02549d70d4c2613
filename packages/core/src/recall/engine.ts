import type { ImageContent } from "@earendil-works/pi-ai";
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { createAncestorIndex } from "./ancestors.ts";
import { answerBudget, answerText, listAnswer, pageAnswer, searchAnswer } from "./answer.ts";
import { createBranchIndex } from "./branch-index.ts";
import { type Document, textOf } from "./document.ts";
import { imagesFrom, maxImages, shrinkImages } from "./images.ts";
import { parseQuery, type Query } from "./query.ts";
import { rank } from "./rank.ts";
import { type Recalled, type RecallRequest, toRequest } from "./request.ts";

const LATEST = 10;
const MAX_LISTED = 40;
const UNCOMPACTED = "Nothing has been compacted yet.";

export function createEngine() {
  const indexBranch = createBranchIndex();
  const indexAncestors = createAncestorIndex();

  // Nothing is awaited while the index is in use, so parallel tool calls cannot meet one that is half built.
  return async (branch: SessionEntry[], request: RecallRequest, contextWindow?: number) => {
    const clean = toRequest(request);
    const budget = answerBudget(contextWindow);
    const { documents: inherited, problem } = indexAncestors(branch);
    const documents = inherited.concat(indexBranch(branch));
    const recalled = answer(documents, clean, budget, problem);

    const wanted = imagesShown(documents, recalled).slice(0, maxImages(budget));
    const images = await shrinkImages(wanted);
    if (images.length < wanted.length) recalled.summary += " An image was too large to return.";
    return { ...recalled, text: answerText(recalled), images };
  };
}

function answer(documents: Document[], request: RecallRequest, budget: number, problem?: string): Recalled {
  const { query, id, offset = 0, around } = request;
  const at = id ? findEntry(documents, id) : -1;
  const document = documents[at];
  if (document) return around ? neighbours(documents, at, around, budget) : pageAnswer(document, offset, budget);
  // With a query beside it, an unknown id is a model's filler.
  if (query) return search(documents, parseQuery(query), budget, problem);
  if (id) throw new Error(sentences("No entry in this history has that id. Search to get one.", problem));
  return latest(documents, around ?? LATEST, budget, problem);
}

/** An id quoted from a parent session has no prefix, or one that counts from there. It means the nearest that has it. */
function findEntry(documents: Document[], typed: string): number {
  const id = typed.replace(/^[\s"'`[(#]+|[\s"'`\]),.]+$/g, "").toLowerCase();
  const exact = documents.findLastIndex((document) => document.id.toLowerCase() === id);
  const bare = (full: string) => full.replace(/^p\d+:/, "").toLowerCase();
  return exact >= 0 ? exact : documents.findLastIndex((document) => bare(document.id) === bare(id));
}

function search(documents: Document[], query: Query, budget: number, problem?: string): Recalled {
  const { hits, exact } = rank(documents, query);
  let found = `${exact} exact ${exact === 1 ? "match" : "matches"}.`;
  if (!exact) found = hits.length ? "No exact match. These come closest." : "No match. Try fewer or other words.";
  const uncompacted = documents.every(({ inContext }) => inContext) ? UNCOMPACTED : undefined;
  return searchAnswer(sentences(found, uncompacted, problem), hits, budget);
}

function neighbours(documents: Document[], at: number, each: number, budget: number): Recalled {
  const reach = Math.min(each, MAX_LISTED / 2);
  const first = Math.max(0, at - reach);
  const summary = `The entries around ${documents[at]?.id}, oldest first.`;
  return listAnswer(summary, documents.slice(first, at + reach + 1), at - first, budget);
}

/** What left the context last, since what came after it can still be seen. */
function latest(documents: Document[], count: number, budget: number, problem?: string): Recalled {
  const compacted = documents.filter(({ inContext }) => !inContext);
  const listed = (compacted.length > 0 ? compacted : documents).slice(-Math.min(count, MAX_LISTED));
  let summary = "The latest entries that left the context, oldest first.";
  if (compacted.length === 0) summary = sentences(UNCOMPACTED, listed[0] && "These are the latest entries.");
  return listAnswer(sentences(summary, problem), listed, listed.length, budget);
}

/** The images whose place is in a page, or in the best hit unless the model can still see them. */
function imagesShown(documents: Document[], { excerpts: [first], listed }: Recalled): ImageContent[] {
  if (listed || !first?.imageCount || (first.inContext && first.match !== undefined)) return [];
  const document = documents[findEntry(documents, first.id)];
  const placed = document ? imagesFrom(document, textOf(document.items), first.offset) : [];
  return placed.filter(({ at }) => at < first.offset + first.text.length).map(({ image }) => image);
}

function sentences(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}
