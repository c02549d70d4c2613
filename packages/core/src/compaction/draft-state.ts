import { cooldownMs } from "../context/worth.ts";
import type { Basis, Narrative } from "./narrative.ts";

/**
 * The life of a draft.
 *
 *     none ──start──▶ writing ──written──▶ ready ──compacted──▶ none
 *                     writing ◀──start──── ready                (extended, once)
 *                     writing ──failed───▶ none, resting        (or back to the draft that was being extended)
 *                     writing ──unwanted─▶ none                 (likewise)
 *     writing or ready ──stale, compacted──▶ none
 *     none, resting ──wake──▶ none
 *     any ──shutdown──▶ closed
 *
 * `setbacks` counts the drafts lost since the last compaction, so that a failing model, or an extension that keeps
 * editing the context, cannot run up a bill.
 */
export type DraftState =
  | { phase: "none"; setbacks: number; restUntil: number }
  | { phase: "writing"; setbacks: number; basis: Basis; base?: Narrative }
  | { phase: "ready"; setbacks: number; narrative: Narrative; extended: boolean }
  | { phase: "closed" };

export type DraftEvent =
  | { type: "start"; basis: Basis }
  | { type: "written"; narrative: Narrative }
  | { type: "failed" | "stale"; now: number }
  | { type: "unwanted" | "wake" | "compacted" | "shutdown" };

export const NO_DRAFT: DraftState = { phase: "none", setbacks: 0, restUntil: 0 };

/** An event that makes no sense in a state leaves it as it is. */
export function nextState(state: DraftState, event: DraftEvent): DraftState {
  if (state.phase === "closed") return state;
  const { setbacks } = state;
  switch (event.type) {
    case "shutdown":
      return { phase: "closed" };
    case "compacted":
      return NO_DRAFT;
    case "wake":
      return state.phase === "none" ? { ...state, restUntil: 0 } : state;
    case "start":
      if (state.phase === "writing") return state;
      return {
        phase: "writing",
        setbacks,
        basis: event.basis,
        base: state.phase === "ready" ? state.narrative : undefined,
      };
    case "written":
      if (state.phase !== "writing") return state;
      return { phase: "ready", setbacks, narrative: event.narrative, extended: state.base !== undefined };
    case "failed":
      if (state.phase !== "writing") return state;
      if (state.base) return { phase: "ready", setbacks, narrative: state.base, extended: true };
      return { phase: "none", setbacks: setbacks + 1, restUntil: event.now + cooldownMs(setbacks + 1) };
    case "stale":
      if (state.phase === "none") return state;
      return { phase: "none", setbacks: setbacks + 1, restUntil: setbacks > 0 ? event.now + cooldownMs(setbacks) : 0 };
    case "unwanted":
      // A finished draft is paid for, and Pi's threshold can still use it.
      if (state.phase !== "writing") return state;
      if (state.base) return { phase: "ready", setbacks, narrative: state.base, extended: false };
      return { phase: "none", setbacks, restUntil: 0 };
  }
}
