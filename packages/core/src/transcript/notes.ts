import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { storedEntry } from "../host/stored-entry.ts";

/**
 * The whole list of pinned notes; the newest entry on the branch wins.
 *
 * @example
 * sessionManager.appendCustomEntry(pinnedNotes.type, pinnedNotes.data({ notes: readNotes(parentBranch) }));
 */
export const pinnedNotes = storedEntry<{ notes: string[] }>("compact-kit:notes");

/** The notes pinned with `/keep`, oldest first. */
export function readNotes(branch: SessionEntry[]): string[] {
  const stored = pinnedNotes.all(branch).findLast(({ notes }) => Array.isArray(notes));
  return stored?.notes.filter((note) => typeof note === "string") ?? [];
}
