import type { Threshold } from "@pi-compact-kit/core/config";
import { storedEntry, type Trigger } from "@pi-compact-kit/core/host";

export type Skip = "off" | "excluded";

/** One thing that auto-compact stores in the session. */
export type JournalEvent =
  | { event: "enabled"; enabled: boolean }
  | { event: "threshold"; threshold: Threshold }
  /** A pattern to exclude, or `!pattern` to include. */
  | { event: "rule"; rule: string }
  /** Pi stores no reason on a compaction entry. */
  | { event: "compacted"; entryId: string; trigger: Trigger; tokensBefore: number; at: number }
  | { event: "failed"; cause: string; model: string; at: number }
  | { event: "skipped"; reason: Skip };

export const journal = storedEntry<JournalEvent>("compact-kit:auto-compact");

/** What the journal adds up to. */
export interface SessionState {
  enabled?: boolean;
  threshold?: Threshold;
  rules: string[];
  skips: Record<Skip, number>;
  last?: Extract<JournalEvent, { event: "compacted" | "failed" }>;
  /** In a row, since the last compaction or `/auto-compact on`. */
  failures: number;
}

export const FRESH: SessionState = { rules: [], skips: { off: 0, excluded: 0 }, failures: 0 };

export function applyEvent(state: SessionState, event: JournalEvent): SessionState {
  switch (event.event) {
    case "enabled":
      return { ...state, enabled: event.enabled, failures: 0 };
    case "threshold":
      return { ...state, threshold: event.threshold };
    case "rule":
      return { ...state, rules: [...state.rules.filter((rule) => !samePattern(rule, event.rule)), event.rule] };
    case "compacted":
      return { ...state, last: event, failures: 0 };
    case "failed":
      return { ...state, last: event, failures: state.failures + 1 };
    case "skipped":
      return { ...state, skips: { ...state.skips, [event.reason]: state.skips[event.reason] + 1 } };
    default:
      return state;
  }
}

/** Whether two rules are about the same pattern, as exclusions or inclusions. */
export function samePattern(one: string, other: string): boolean {
  return one.replace(/^!/, "").toLowerCase() === other.replace(/^!/, "").toLowerCase();
}
