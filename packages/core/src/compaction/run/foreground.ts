/** The narratives that a compaction waits for. */
import { once } from "node:events";
import type { Usage } from "@earendil-works/pi-ai";
import type { ExtensionContext, SessionBeforeCompactEvent } from "@earendil-works/pi-coding-agent";
import { matchesKey } from "@earendil-works/pi-tui";
import type { SummaryFailure } from "../../summarizer/types.ts";
import { storedDraft } from "../stored/draft.ts";
import type { Strategy } from "../summary/strategy.ts";
import type { View } from "../when/decision.ts";
import type { Moment } from "../when/facts.ts";
import type { Scheduler } from "./scheduler.ts";
import { loadSummary, type Writing } from "./writing.ts";

/**
 * Decides on a compaction that is under way, after waiting for a narrative if the decision asks for that.
 *
 * @param signal Pi has none to give just before a run settles.
 * @returns Undefined if the user has cancelled.
 */
export async function assessAfterWaiting(
  ctx: ExtensionContext,
  { moment, signal }: { moment: Moment; signal?: AbortSignal },
  { scheduler, writing }: { scheduler: Scheduler; writing: Writing },
): Promise<View | undefined> {
  const waits = ({ decision }: View) => decision.action === "compact" && decision.waits;
  let view = await scheduler.assess(ctx, moment);
  if (!waits(view)) return view;

  const escaped = new AbortController();
  const cancelled = signal ?? escaped.signal;
  const unwatch = ctx.ui.onTerminalInput((key) => void (matchesKey(key, "escape") && escaped.abort()));
  const aborted = once(cancelled, "abort");
  // One that is in flight already may be enough.
  while (waits(view) && !cancelled.aborted) {
    const isLast = !writing.flight();
    writing.start(ctx, view);
    await Promise.race([writing.flight()?.done, aborted]);
    if (isLast) scheduler.send({ event: "waited" });
    view = await scheduler.assess(ctx, moment);
  }
  unwatch();
  if (!cancelled.aborted) return view;
  await writing.stop();
  return undefined;
}

/**
 * Makes sure that `/compact` has a draft to use.
 *
 * @returns The usage that is not in the session's totals yet, or why there is no narrative.
 */
export async function writeForManual(
  ctx: ExtensionContext,
  { signal, customInstructions }: SessionBeforeCompactEvent,
  { scheduler, writing, strategy }: { scheduler: Scheduler; writing: Writing; strategy: Strategy },
): Promise<{ usage?: Usage; failure?: SummaryFailure }> {
  const instructions = customInstructions?.trim();
  if (instructions) await writing.stop();
  if (!signal.aborted) await Promise.race([writing.flight()?.done, once(signal, "abort")]);

  const view = await scheduler.assess(ctx, "manual");
  const { facts, decision, config } = view;
  if (config.compaction.narrative === "unknown") {
    const message = "compact-kit.json has an error, and it may rule out a narrative. Fix the file first.";
    return { failure: { kind: "no-model", message } };
  }
  const cut = Math.min(decision.plan.cut, facts.turns.length - 1);
  const before = facts.turns[cut]?.id;
  const covered = !instructions && (facts.compactor?.drafted ?? 0) >= Math.max(1, cut);
  if (covered || !config.compaction.narrative || !before) return {};

  const outcome = await (await loadSummary()).writeNarrative(ctx, strategy, view, {
    before,
    instructions,
    signal,
    countUsage: "on-result",
    onProgress: (progress) => scheduler.footer.showProgress(ctx, "summarizing", progress),
  });
  if ("kind" in outcome) return { failure: outcome };
  const { usage, ...draft } = outcome;
  scheduler.pi.appendEntry(storedDraft.type, storedDraft.data(draft));
  return { usage };
}
