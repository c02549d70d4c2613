import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { storedEntry } from "../host/stored-entry.ts";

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
