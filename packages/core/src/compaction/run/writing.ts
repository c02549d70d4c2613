import { setTimeout as sleep } from "node:timers/promises";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { errorText, lazy } from "../../host/index.ts";
import type { SummaryFailure } from "../../summarizer/types.ts";
import { storedDraft } from "../stored/draft.ts";
import type { View } from "../when/decision.ts";
import type { Scheduler } from "./scheduler.ts";

export type Writing = ReturnType<typeof createWriting>;

export const loadSummary = () => lazy(() => import("../summary/write.ts"));

/** A server may take this long to notice that a request has been dropped. */
const HANG_UP_MS = 50;

/** The one narrative that is being written in the background. */
export function createWriting(scheduler: Scheduler, onLanded: (ctx: ExtensionContext) => Promise<void>) {
  const { pi, footer, lateEntries } = scheduler;
  let flight: { view: View; before: string; at: string; cancel: AbortController; done: Promise<unknown> } | undefined;
  let dropped: { provider?: string; at: number } | undefined;

  function start(ctx: ExtensionContext, view: View): void {
    const { facts, decision } = view;
    const { strategy } = scheduler.roles;
    const before =
      facts.turns[Math.min(decision.plan.cut, facts.turns.length - 1)]?.id ?? facts.summary?.entry.firstKeptEntryId;
    if (flight || !strategy || !before) return;
    const cancel = new AbortController();
    const { signal } = cancel;
    scheduler.send({ event: "started", writing: decision.reason === "catch-up" ? "catch-up" : "draft" });
    footer.show(ctx, { ...view, state: scheduler.state() });

    const write = async () => {
      const outcome = await (await loadSummary())
        .writeNarrative(ctx, strategy, view, {
          before,
          signal,
          book: (usage) => lateEntries.write(ctx, () => pi.appendUsage(usage)),
          onProgress: (progress) => signal.aborted || footer.showProgress(ctx, "drafting summary", progress),
        })
        .catch((error): SummaryFailure => ({ kind: "provider", message: errorText(error) }));
      if (signal.aborted) return;
      flight = undefined;
      scheduler.send({ event: "stopped", paidFor: !("kind" in outcome) });
      lateEntries.write(ctx, () => {
        if ("kind" in outcome)
          return scheduler.fail(ctx, outcome.kind === "rejected" ? "rejected" : "summary", outcome.message, true);
        const { usage: _booked, ...draft } = outcome;
        pi.appendEntry(storedDraft.type, storedDraft.data(draft));
        if (scheduler.state().setback) scheduler.record(ctx, { event: "recovered" });
      });
      await onLanded(ctx);
    };
    // An SDK host can dispose of a session without a shutdown event, after which `ctx` and `pi` throw.
    flight = { view, before, at: facts.branch.at(-1)?.id ?? "", cancel, done: write().catch(() => {}) };
  }

  /** @param wasted Counts it among the drafts that led to nothing. */
  async function stop(wasted = false): Promise<void> {
    if (!flight) return;
    const { cancel, done, view } = flight;
    flight = undefined;
    dropped = { provider: view.writer?.model?.provider, at: performance.now() };
    cancel.abort();
    scheduler.send({ event: "stopped", paidFor: wasted });
    await done;
  }

  return {
    start,
    stop,
    flight: () => flight,
    /** Where and when a narrative was last stopped half way. */
    dropped: () => dropped,

    /** Frees the model for the user's run. Doing that again and again to a model that charges starts the cooldown. */
    async giveWay(ctx: ExtensionContext): Promise<void> {
      const charges = flight?.view.writer?.model?.cost.input;
      if (!flight) return;
      footer.endProgress(ctx);
      await stop();
      if (charges) scheduler.fail(ctx, "interrupted", "A draft gave way to the agent's run.", false);
      await sleep(HANG_UP_MS);
    },
  };
}
