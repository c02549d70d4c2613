import type { Threshold } from "../../config/values.ts";
import type { Trigger } from "../../host/events.ts";
import { storedEntry } from "../../host/index.ts";

/**
 * Why an attempt came to nothing.
 * - `summary`: no narrative could be written.
 * - `rejected`: the same, but Pi's own request might get through.
 * - `interrupted`: a draft gave way to the user's run, or Pi exited first.
 * - `refused`: another extension or Esc cancelled the compaction, or Pi's summarizer failed.
 */
export type SetbackKind = "summary" | "rejected" | "interrupted" | "refused";

/** One thing that the scheduler stores in the session. */
export type JournalEvent =
  | { event: "enabled"; enabled: boolean }
  /** `/context undo`. Nothing compacts early until the next "enabled" or `/compact`. */
  | { event: "undone" }
  | { event: "threshold"; threshold: Threshold }
  /** A pattern to exclude, or `!pattern` to include. */
  | { event: "rule"; rule: string }
  /** Pi stores no reason on a compaction entry. With `outranked`, another extension's summary replaced ours. */
  | { event: "compacted"; entryId: string; trigger: Trigger; tokensBefore: number; at: number; outranked?: boolean }
  | { event: "failed"; cause: string; model: string; at: number; kind?: SetbackKind }
  /** A narrative was written, or the user has asked for another try. `resume` also ends an undo's hold. */
  | { event: "recovered"; resume?: boolean }
  /** A provider has refused a request and named a window of `tokens`, for a model that declares more. */
  | { event: "window"; model: string; declared: number; tokens: number }
  | { event: "skipped"; reason: "off" | "excluded" };

export const journal = storedEntry<JournalEvent>("compact-kit:auto-compact");
