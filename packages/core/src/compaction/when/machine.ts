import { samePattern, type Threshold } from "../../config/values.ts";
import type { Trigger } from "../../host/events.ts";
import type { JournalEvent, SetbackKind } from "../stored/journal.ts";
import type { Moment } from "./facts.ts";

/**
 * The life of a compaction. A narrative is written and a compaction is committed side by side.
 *
 *     writing:  none ──started──▶ draft or catch-up ──stopped──▶ none     a finished one is stored in the session
 *     asked:    none ──asked──▶ asked ──answering──▶ begun ──waited──▶ waited ──ended, ignored──▶ none
 *     halted:   opened, Esc, a handoff ──typing, prompted──▶ at work
 *     setback:  none ──failed──▶ cooldown ──compacted, recovered, enabled──▶ none
 *
 * Journal events are stored, so what they lead to outlasts a restart. The others belong to this process.
 */
export interface State {
  /** What `/auto-compact` and `/context undo` have set for this session. */
  session: { enabled?: boolean; undone?: boolean; threshold?: Threshold; rules: string[] };
  last?: Extract<JournalEvent, { event: "compacted" | "failed" }>;
  /** What a provider has said that its window is, where the model declares more. */
  window?: Extract<JournalEvent, { event: "window" }>;
  skips: { off: number; excluded: number };
  /** `count` is of the failures in a row. */
  setback?: { kind: SetbackKind; cause: string; model: string; at: number; count: number };
  writing?: "draft" | "catch-up";
  /** Narratives that were paid for since the latest compaction. */
  paid: { draft: number; "catch-up": number };
  /** We have asked Pi for a compaction, and it has not ended yet. */
  asked?: { moment: Moment; trigger: Trigger };
  /** Pi is compacting, and wants our summary. "waited": a narrative has been tried for it. */
  answering?: "begun" | "waited";
  /** Nobody has asked for more work: the session has only been opened, or its run was stopped or is being handed off. */
  halted: boolean;
  /** The user is writing the next prompt. */
  typing?: boolean;
  /** How many replies this process has had. */
  replies: number;
  settledAt: number;
  /** The pauses between runs that were too short for a narrative, since one was long enough. In milliseconds. */
  shortPauses: number[];
  /** The agent's request has yet to get through since ours gave way. */
  yielded?: boolean;
  /** Another process has carried the session on, so what we have written is held back. */
  holding?: boolean;
  /** How often in a row the agent's request has got through only once ours had given way. */
  collisions: number;
  /** The latest compaction used another extension's summary in place of ours. */
  outranked?: boolean;
  /** In this run, Pi did not compact between turns when it was asked to. */
  ignoredMidRun: boolean;
  closed: boolean;
}

export type Event =
  | JournalEvent
  | { event: "started"; writing: "draft" | "catch-up" }
  | { event: "stopped"; paidFor: boolean }
  | { event: "asked"; moment: Moment; trigger: Trigger }
  | { event: "settled" | "cut-short"; at: number }
  | { event: "ignored" | "collided" | "shared" | "replied" | keyof typeof SWITCHES };

/** The events that only set something. */
const SWITCHES = {
  answering: { answering: "begun" },
  waited: { answering: "waited" },
  ended: { asked: undefined, answering: undefined },
  typing: { halted: false, typing: true },
  prompted: { halted: false, typing: false },
  halted: { halted: true },
  yielded: { yielded: true },
  held: { holding: true },
  flushed: { holding: false },
  closed: { closed: true },
} satisfies Record<string, Partial<State>>;

export const FRESH: State = {
  session: { rules: [] },
  skips: { off: 0, excluded: 0 },
  paid: { draft: 0, "catch-up": 0 },
  halted: true,
  replies: 0,
  settledAt: 0,
  shortPauses: [],
  collisions: 0,
  ignoredMidRun: false,
  closed: false,
};

const AFRESH = { setback: undefined, paid: FRESH.paid };

export function nextState(state: State, event: Event): State {
  const { session } = state;
  switch (event.event) {
    case "enabled":
      return { ...state, ...AFRESH, session: { ...session, enabled: event.enabled, undone: false } };
    case "window":
      return { ...state, window: event };
    case "undone":
      return { ...state, session: { ...session, undone: true } };
    case "threshold":
      return { ...state, session: { ...session, threshold: event.threshold } };
    case "rule": {
      const rules = [...session.rules.filter((rule) => !samePattern(rule, event.rule)), event.rule];
      return { ...state, session: { ...session, rules } };
    }
    case "skipped":
      return { ...state, skips: { ...state.skips, [event.reason]: state.skips[event.reason] + 1 } };
    case "compacted": {
      const setback = state.setback?.kind === "interrupted" ? state.setback : undefined;
      // Whoever compacts after an undo wanted a better summary, not none.
      const undone = session.undone && event.trigger !== "manual";
      const fresh = { setback, paid: FRESH.paid, outranked: event.outranked, session: { ...session, undone } };
      return { ...state, ...fresh, last: event };
    }
    case "failed": {
      const { kind = "summary", cause, model, at } = event;
      return { ...state, last: event, setback: { kind, cause, model, at, count: (state.setback?.count ?? 0) + 1 } };
    }
    case "recovered":
      return { ...state, ...AFRESH, session: event.resume ? { ...session, undone: false } : session };
    case "started":
      return { ...state, writing: event.writing };
    case "stopped": {
      const { writing, paid } = state;
      return {
        ...state,
        writing: undefined,
        shortPauses: event.paidFor && !state.answering ? [] : state.shortPauses,
        paid: writing && event.paidFor ? { ...paid, [writing]: paid[writing] + 1 } : paid,
      };
    }
    case "asked":
      return { ...state, asked: { moment: event.moment, trigger: event.trigger } };
    case "ignored":
      return { ...state, asked: undefined, ignoredMidRun: true };
    case "settled":
      return { ...state, ignoredMidRun: false, settledAt: event.at };
    case "cut-short":
      return { ...state, shortPauses: [...state.shortPauses, event.at - (state.settledAt || event.at)] };
    case "replied":
      return { ...state, replies: state.replies + 1, yielded: false };
    case "collided":
      return { ...state, collisions: state.collisions + 1 };
    case "shared":
      return { ...state, collisions: 0 };
    default:
      return { ...state, ...SWITCHES[event.event] };
  }
}

/**
 * When the cooldown ends: 2 minutes after a failure, doubling up to 30. The first interruption has none. Another model
 * may well succeed, and so may a provider that has come back from an outage.
 */
export function cooldownEnd({ setback }: State, model: string, recoveredAt: number): number {
  if (!setback || setback.model !== model) return 0;
  if ((setback.kind === "summary" || setback.kind === "interrupted") && recoveredAt > setback.at) return 0;
  const failures = setback.count - Number(setback.kind === "interrupted");
  return failures && setback.at + Math.min(2 ** failures, 30) * 60_000;
}

/** After the user has twice come back before a narrative was done, the next waits for a pause twice as long as those. */
export function pauseEnd({ settledAt, shortPauses }: State): number {
  return shortPauses.length > 1 ? settledAt + 2 * Math.max(...shortPauses) : 0;
}

/** Whether the provider serves one request at a time. A single collision is what any passing error looks like. */
export function isSerial({ collisions }: State): boolean {
  return collisions >= 2;
}
