import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { projectContext } from "../host/stored-entry.ts";
import type { TranscriptItem } from "../transcript/item.ts";
import { pinnedNotes, readNotes } from "../transcript/notes.ts";
import { readHistory } from "../transcript/read.ts";
import type { CallItem, Document } from "./document.ts";
import { RECALL_TOOL } from "./request.ts";

/** This session's documents, oldest first. They are read anew for each recall, so there is no index to go stale. */
export function ownDocuments(branch: SessionEntry[]): Document[] {
  const kept = new Set(projectContext(branch).map(({ sourceEntry }) => sourceEntry.id));
  const documents = pastDocuments(branch, [], "");
  for (const document of documents) document.inContext = kept.has(document.id);
  return documents;
}

/**
 * The documents of a branch, none of them in the context.
 *
 * @param edits Made elsewhere, and applied as if they ended the branch.
 */
export function pastDocuments(branch: SessionEntry[], edits: SessionEntry[], idPrefix: string): Document[] {
  const calls = new Map<string, { call: CallItem; caller: Document }>();

  const byEntry = Map.groupBy(searchedItems(branch.concat(edits)), ({ entryId }) => entryId);
  return Array.from(byEntry, ([entryId, items]) => {
    const document: Document = { id: idPrefix + entryId, items, inContext: false, outputIds: [] };
    for (const item of items) {
      if (item.kind === "call") calls.set(item.callId, { call: item, caller: document });
      const origin = item.kind === "result" && calls.get(item.callId);
      if (!origin) continue;
      document.call = origin.call;
      origin.caller.outputIds.push(document.id);
    }
    return document;
  });
}

function searchedItems(branch: SessionEntry[]): TranscriptItem[] {
  const notes = branch.some(pinnedNotes.read) && readNotes(branch);
  return readHistory(branch).flatMap((item) => {
    // Our own answers repeat what they found, and would bring it back after a context edit.
    if ("tool" in item && item.tool === RECALL_TOOL) return [];
    if (item.kind !== "extension" || item.customType !== pinnedNotes.type || !notes) return item;
    // The message that told of a note would go on saying that it applies after it has been dropped.
    const standing = notes.filter((note) => item.text.includes(note.replaceAll("\n", "\n  ")));
    return standing.length > 0 ? { ...item, text: ["Pinned by the user:", ...standing].join("\n") } : [];
  });
}
