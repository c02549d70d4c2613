import { addAbortListener } from "node:events";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { emit } from "../host/events.ts";
import { errorText } from "../host/user-text.ts";
import type { SummaryFailure } from "../summarizer/types.ts";
import { type DraftEvent, NO_DRAFT, nextState } from "./draft-state.ts";
import { type Basis, cutIndexOf, type Narrate, type Narrative, stillHolds } from "./narrative.ts";
import { isBehind, isDraftDue, isWorthIt, planCut } from "./plan.ts";
import type { Reporter } from "./reporter.ts";
import type { Situation } from "./situation.ts";

export type Drafts = ReturnType<typeof createDrafts>;

/** Drives the draft's state machine: starts and aborts its request, and shows its phase. */
export function createDrafts(pi: ExtensionAPI, narrate: Narrate, reporter: Reporter) {
  let state = NO_DRAFT;
  /** Exists exactly while the phase is "writing". */
  let flight:
    | { controller: AbortController; landed: Promise<SummaryFailure | undefined>; awaited: boolean }
    | undefined;

  function send(ctx: ExtensionContext, event: DraftEvent): void {
    const before = state;
    state = nextState(state, event);
    if (state.phase !== "writing") {
      flight?.controller.abort();
      flight = undefined;
    }
    if (state.phase !== before.phase) reporter.showDraft(ctx, state.phase);
  }

  function start(ctx: ExtensionContext, situation: Situation, base?: Narrative): void {
    const cut = planCut(situation, "ahead");
    if (!isWorthIt(situation, cut.freedTokens)) return;
    const controller = new AbortController();
    const { basis, written } = narrate(ctx, {
      situation,
      cutIndex: cut.index,
      base,
      signal: controller.signal,
      onProgress: (progress) => controller.signal.aborted || reporter.showProgress(ctx, "drafting summary", progress),
    });
    const landed = written
      .catch((error): SummaryFailure => ({ kind: "provider", message: errorText(error) }))
      .then((outcome) => {
        if (flight?.controller !== controller) return undefined;
        const { awaited } = flight;
        const failure = "kind" in outcome ? outcome : undefined;
        send(ctx, "kind" in outcome ? { type: "failed", now: Date.now() } : { type: "written", narrative: outcome });
        // A compaction that is waiting for the draft takes it from here.
        if (awaited || failure?.kind === "cancelled") return failure;
        if (state.phase === "ready") emit(pi, "draft-ready", { ctx });
        else if (failure)
          reporter.failed(ctx, situation.ceiling < situation.limit ? "auto-compact" : "threshold", failure.message);
        return failure;
      })
      // An SDK host can dispose of a session without a shutdown event, after which `ctx` and `pi` throw.
      .catch(() => undefined);
    send(ctx, { type: "start", basis });
    flight = { controller, landed, awaited: false };
  }

  /** Drops a draft that the branch no longer agrees with. */
  function check(ctx: ExtensionContext, situation: Situation): void {
    const basis = state.phase === "writing" ? state.basis : state.phase === "ready" && state.narrative.basis;
    if (basis && !stillHolds(basis, situation)) send(ctx, { type: "stale", now: Date.now() });
  }

  return {
    send,
    check,

    /** Starts, replaces or extends the draft, as far as the situation calls for it. Returns the phase it is left in. */
    advance(ctx: ExtensionContext, situation: Situation) {
      check(ctx, situation);
      if (!isDraftDue(situation)) return state.phase;
      if (state.phase === "none" && Date.now() >= state.restUntil) start(ctx, situation);
      if (
        state.phase === "ready" &&
        !state.extended &&
        isBehind(situation, cutIndexOf(state.narrative.basis, situation))
      ) {
        start(ctx, situation, state.narrative);
      }
      return state.phase;
    },

    /**
     * Gives the finished draft, or why it failed, or nothing when there is none. It waits for a draft in flight only if
     * that one `serves`: waiting for it and then extending it would be two waits.
     */
    async take(ctx: ExtensionContext, situation: Situation, serves: (basis: Basis) => boolean, signal?: AbortSignal) {
      check(ctx, situation);
      if (state.phase === "writing" && !serves(state.basis)) send(ctx, { type: "unwanted" });
      let failure: SummaryFailure | undefined;
      if (flight) {
        const { controller, landed } = flight;
        flight.awaited = true;
        const listener = signal && addAbortListener(signal, () => controller.abort());
        failure = await landed;
        listener?.[Symbol.dispose]();
      }
      return state.phase === "ready" ? state.narrative : failure;
    },
  };
}
