/** What the kit stores that bears on the conversation: notes, summaries and where a session came from. */
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { storedEntry } from "../host/index.ts";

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

/** Stored in a session that was started by a handoff: where in its parent session the handoff took place. */
export const handoffLink = storedEntry<{
  parentFile: string;
  parentLeafId: string;
  /** The parent was not the open session, so recall masks its credentials. */
  picked?: true;
}>("compact-kit:handoff");

/** Something that the user said. */
export interface Said {
  text: string;
  /** What a question tool asked, if this is its answer. */
  question?: string;
}

/** With `relayed`, an extension sent it in the user's role. */
export type BranchWords = (Said & { relayed?: boolean; file?: string })[];

/** The `details` of a branch summary that the kit wrote. Version 1 had no `words`. */
export function branchDetails(words: BranchWords) {
  return { kit: "pi-compact-kit", version: 2, words };
}

/** What the user said on the branch that a summary stands for. */
export function branchWords(entry: SessionEntry): BranchWords | undefined {
  const details = (entry.type === "branch_summary" ? entry.details : undefined) as
    | Partial<ReturnType<typeof branchDetails>>
    | undefined;
  return details?.kit === "pi-compact-kit" && details.version === 2 ? details.words : undefined;
}

/** The `details` of our compaction entries. */
export interface SummaryDetails {
  kit: "pi-compact-kit";
  version: 1;
  /** Tells this compaction from another with the same summary. */
  id: string;
  /** The first compacted entry that the narrative does not cover yet. */
  unnarratedFrom?: string;
  /** The first entry that the narrative does not cover, when it covers a part of the tail too. */
  narratedTo?: string;
  /** The whole narrative, when the summary had room for only a part of it. */
  narrative?: string;
  /** The narrative is as the user left it. */
  corrected?: true;
  /** The compacted entries of the request in hand, which the model still gets whole. `tokens` is Pi's estimate. */
  carried?: { ids: string[]; tokens: number; imageBytes: number };
}

/**
 * Replaces the latest compaction's summary in every request from then on: when the narrative has caught up, when
 * something that it quotes has been hidden, to add the record to a summary that Pi wrote, or when the user corrects it.
 */
export const summaryRevision = storedEntry<{
  summary: string;
  /** Undefined when the user has corrected a summary that is not ours. */
  details?: SummaryDetails;
  /** Set when this brings a narrative that was written after the compaction. */
  caughtUp?: { model: string; cost: number };
  /** Set when the user made this revision. */
  byUser?: true;
}>("compact-kit:revision");

export const isCorrection = (entry: SessionEntry) => summaryRevision.read(entry)?.byUser === true;
