import type { Trigger } from "../../host/events.ts";
import { storedEntry } from "../../host/index.ts";
import type { SessionRecord } from "../record/index.ts";

/** What one compaction did. It is stored after the compaction entry, outside the model's context. */
export interface CompactionCard {
  trigger: Trigger;
  /** auto-compact asked for it below the threshold, because it was cheaper than going on. */
  paid?: boolean;
  midRun: boolean;
  tokensBefore: number;
  /** An estimate. */
  tokensAfter: number;
  /** Who wrote the narrative. Absent when none was written. */
  model?: string;
  /** Models that were passed over, and sections that failed. */
  problems: string[];
  /** The narrative does not reach the cut yet, and will catch up. */
  catchingUp?: boolean;
  /** Why no narrative of ours was ready. */
  failure?: string;
  /** In dollars. */
  cost: number;
  writingMs: number;
  /** How long the session was held up. */
  waitedMs: number;
  holds: SessionRecord["holds"];
  /** What the narrative and each section of the record took. */
  parts: SessionRecord["parts"];
}

export const compactionCard = storedEntry<CompactionCard>("compact-kit:card", {
  version: 3,
  upgrade: ({ problems = [], holds: { replies = 0, calls = 0, ...holds }, ...card }: CompactionCard) => ({
    ...card,
    problems,
    holds: { ...holds, replies, calls, shortenedUserMessages: 0 },
    parts: [],
  }),
});
