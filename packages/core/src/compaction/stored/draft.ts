import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { storedEntry } from "../../host/index.ts";
import { type CurrentSummary, currentNarrative, hiddenSince } from "../../transcript/current-summary.ts";
import { isCorrection } from "../../transcript/stored.ts";

/** A finished narrative. It is stored in the session, so that a reload or a restart does not pay for it again. */
export interface Draft {
  text: string;
  /** It covers the whole branch before this entry. */
  before: string;
  /** The leaf when it was started. */
  at: string;
  /** `compaction.instructions` at the time. */
  instructions: string;
  model: string;
  /** Why each model ahead of that one was passed over. */
  skipped: string[];
  /** In dollars. */
  cost: number;
  writingMs: number;
}

export const storedDraft = storedEntry<Draft>("compact-kit:draft");

/** Whether something that a narrative was written from has been hidden since, or corrected by the user. */
export function isStale(branch: readonly SessionEntry[], read: Pick<Draft, "before" | "at">): boolean {
  const since = branch.slice(branch.findLastIndex(({ id }) => id === read.at) + 1);
  return hiddenSince(branch, read).said || since.some(isCorrection);
}

/** The newest narrative written since the latest compaction, unless it is stale. */
export function finishedDraft(branch: readonly SessionEntry[]): Draft | undefined {
  const newest = branch.findLast((entry) => entry.type === "compaction" || storedDraft.read(entry));
  const draft = newest && storedDraft.read(newest);
  return draft && !isStale(branch, draft) ? draft : undefined;
}

/**
 * A narrative that landed after the latest compaction and was left behind by `/tree`, if it read this branch alone.
 *
 * @param entries Of all branches, oldest first.
 */
export function draftLeftBehind(branch: readonly SessionEntry[], entries: readonly SessionEntry[]): Draft | undefined {
  if (finishedDraft(branch)) return undefined;
  const shared = new Set(branch.map(({ id }) => id));
  const since = entries.slice(entries.findLastIndex(({ type, id }) => type === "compaction" && shared.has(id)));
  return storedDraft.all(since).findLast((draft) => shared.has(draft.at) && !isStale(branch, draft));
}

/** Whether some of what has been compacted is missing from the summary's narrative. */
export function hasGap(summary: CurrentSummary | undefined): boolean {
  return Boolean(summary?.details && (summary.details.unnarratedFrom || !currentNarrative(summary)));
}
