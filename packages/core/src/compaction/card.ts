import type { Trigger } from "../host/events.ts";
import { storedEntry } from "../host/stored-entry.ts";
import type { SessionRecord } from "../record/types.ts";

/** What one compaction did. It is stored after the compaction entry, outside the model's context. */
export interface CompactionCard {
  trigger: Trigger;
  /** Committed by us at the end of a turn, not through Pi's compaction. */
  midRun: boolean;
  tokensBefore: number;
  /** An estimate. */
  tokensAfter: number;
  /** The model that wrote the narrative. Absent when none was written. */
  model?: string;
  /** Why no model could write one. */
  failure?: string;
  /** In dollars. */
  cost: number;
  writingMs: number;
  /** How long the session was held up. */
  waitedMs: number;
  holds: SessionRecord["holds"];
}

export const compactionCard = storedEntry<CompactionCard>("compact-kit:card");
