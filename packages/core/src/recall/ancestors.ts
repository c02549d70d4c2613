import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { errorText } from "../host/index.ts";
import { sessionMasker } from "../secrets/index.ts";
import { handoffLink } from "../transcript/stored.ts";
import { type Document, pastDocuments } from "./document.ts";
import { isWithheld } from "./project/local.ts";
import { branchTo, readSessionFile, type SessionFile } from "./project/session-file.ts";
import type { RecallOptions } from "./request.ts";

/** The documents of the sessions that a branch was handed off from, oldest first, and notes on those left out. */
export async function readAncestors(branch: SessionEntry[], options?: RecallOptions) {
  let documents: Document[] = [];
  const notes = new Set<string>();
  const followed = new Set<string>();
  // A session that was picked from a list is not this conversation's own past, and nor is any before it.
  let masked = false;
  try {
    for (let link = handoffLink.all(branch).at(-1); link; ) {
      const { parentFile, parentLeafId } = link;
      followed.add(`${parentFile} ${parentLeafId}`);
      masked ||= link.picked === true;
      const file = await readSessionFile(parentFile, options?.signal);
      const parent = branchTo(file.entries, parentLeafId);
      if (parent.length === 0) throw new Error(`the point of the handoff is not in ${parentFile}`);
      link = handoffLink.all(parent).at(-1);
      // A session whose link we have followed is one we have read: the links form a cycle.
      if (link && followed.has(`${link.parentFile} ${link.parentLeafId}`)) break;
      if (options && isWithheld(options, file.entries)) {
        notes.add("A parent session used only local models, and is left out.");
        continue;
      }
      const mask = masked ? await sessionMasker(parent) : undefined;
      const read = pastDocuments(parent, laterEdits(file, parentLeafId), `p${followed.size}:`);
      documents = [...read.map((document) => ({ ...document, mask })), ...documents];
    }
  } catch (error) {
    options?.signal?.throwIfAborted();
    notes.add(`A parent session could not be read (${errorText(error).slice(0, 200)}).`);
  }
  return { documents, notes: [...notes] };
}

/** The parent may have been resumed since the handoff. What was hidden there must not come back here. */
function laterEdits({ entries, branch }: SessionFile, leafId: string): SessionEntry[] {
  const current = new Set(branch);
  const descendants = new Set<string | null>([leafId]);
  return entries.slice(entries.findIndex(({ id }) => id === leafId) + 1).flatMap((entry) => {
    if (descendants.has(entry.parentId)) descendants.add(entry.id);
    if (entry.type !== "context_edit") return [];
    if (descendants.has(entry.id)) return [entry];
    // The parent has moved to another branch, whose replacement text is not ours to show.
    return current.has(entry) ? [{ ...entry, replacement: null }] : [];
  });
}
