import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { readHistory } from "../transcript/read.ts";
import { type CallItem, type Document, textOf } from "./document.ts";
import { foldText } from "./folded-text.ts";
import { RECALL_TOOL } from "./request.ts";

/** Makes a function that gives a branch's documents, oldest first, and does again only the work that has changed. */
export function createBranchIndex(): (branch: SessionEntry[]) => Document[] {
  let documents: Document[] = [];
  let indexed: SessionEntry[] = [];
  const calls = new Map<string, CallItem>();

  return (branch) => {
    const added = branch.slice(indexed.length);
    const grown = branch[indexed.length - 1] === indexed.at(-1) && !added.some(({ type }) => type === "context_edit");
    if (grown) {
      documents = documents.concat(readDocuments(added, calls, []));
    } else {
      calls.clear();
      documents = readDocuments(branch, calls, documents);
    }
    indexed = [...branch];
    return documents;
  };
}

/**
 * @param calls The calls read so far, by call id. New ones are added.
 * @param earlier Documents whose folded text is used again where the entry still reads the same.
 */
export function readDocuments(branch: SessionEntry[], calls: Map<string, CallItem>, earlier: Document[]): Document[] {
  const known = new Map(earlier.map((document) => [document.id, document]));
  // Our own answers repeat what they found, and would bring it back after a context edit.
  const history = readHistory(branch).filter((item) => !("tool" in item && item.tool === RECALL_TOOL));
  return Array.from(
    Map.groupBy(history, (item) => item.entryId),
    ([id, group]) => {
      let call: CallItem | undefined;
      for (const item of group) {
        if (item.kind === "call") calls.set(item.callId, item);
        if (item.kind === "result") call = calls.get(item.callId);
      }
      const text = textOf(group);
      const old = known.get(id);
      const { bytes, filter } = old && textOf(old.items) === text ? old : foldText(text);
      // A copy has no spare capacity, which in 20,000 short arrays comes to megabytes.
      return { id, items: group.slice(), inContext: false, call, bytes, filter };
    },
  );
}
