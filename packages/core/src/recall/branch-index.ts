import { buildContextEntries, type SessionEntry } from "@earendil-works/pi-coding-agent";
import { withdrawal } from "../transcript/marks.ts";
import { readHistory } from "../transcript/read.ts";
import { type CallItem, type Document, textOf } from "./document.ts";
import { RECALL_TOOL } from "./request.ts";

/**
 * Makes a function that gives a branch's documents, oldest first. When the branch has only grown it reads the new
 * entries alone. After a context edit or a move in the tree it reads everything, and folds again what reads differently.
 */
export function createBranchIndex(idPrefix = ""): (branch: SessionEntry[]) => Document[] {
  let documents: Document[] = [];
  let length = 0;
  let leaf: SessionEntry | undefined;
  const calls = new Map<string, { call: CallItem; caller: Document }>();

  function add(entries: SessionEntry[], earlier: Document[]): void {
    const known = new Map(earlier.map((document) => [document.id, document]));
    // Our own answers repeat what they found, and would bring it back after a context edit.
    const history = readHistory(entries).filter((item) => !("tool" in item && item.tool === RECALL_TOOL));
    for (const [entryId, group] of Map.groupBy(history, (item) => item.entryId)) {
      const id = idPrefix + entryId;
      // A copy has no spare capacity, which in 20,000 short arrays comes to megabytes.
      const items = group.slice();
      const document: Document = { id, items, folded: undefined, inContext: true, call: undefined, outputIds: [] };
      const old = known.get(id);
      if (old?.folded && textOf(old) === textOf(document)) document.folded = old.folded;
      documents.push(document);
      for (const item of items) {
        if (item.kind === "call") calls.set(item.callId, { call: item, caller: document });
        const origin = item.kind === "result" && calls.get(item.callId);
        if (!origin) continue;
        document.call = origin.call;
        origin.caller.outputIds = origin.caller.outputIds.concat(id);
      }
    }
  }

  return (branch) => {
    let unread = branch.slice(length);
    let earlier: Document[] = [];
    if (
      branch[length - 1] !== leaf ||
      unread.some((entry) => entry.type === "context_edit" || withdrawal.read(entry))
    ) {
      [unread, earlier, documents] = [branch, documents, []];
      calls.clear();
    }
    add(unread, earlier);
    length = branch.length;
    leaf = branch.at(-1);
    if (unread.some(({ type }) => type === "compaction")) {
      const kept = new Set(buildContextEntries(branch).map(({ id }) => idPrefix + id));
      for (const document of documents) document.inContext = kept.has(document.id);
    }
    return documents;
  };
}

/**
 * The documents of a branch that is not this session's.
 *
 * @param edits Made elsewhere, and applied as if they ended the branch.
 */
export function pastDocuments(branch: SessionEntry[], edits: SessionEntry[], idPrefix: string): Document[] {
  const edited = [...branch];
  for (const edit of edits) edited.push({ ...edit, parentId: edited.at(-1)?.id ?? null });
  const documents = createBranchIndex(idPrefix)(edited);
  for (const document of documents) document.inContext = false;
  return documents;
}
