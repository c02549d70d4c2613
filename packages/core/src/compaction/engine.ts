import {
  type BoundaryResult,
  type BoundaryState,
  type ExtensionAPI,
  type ExtensionContext,
  getLatestCompactionEntry,
  type SessionBeforeCompactEvent,
  type TurnEndEvent,
} from "@earendil-works/pi-coding-agent";
import type { Config } from "../config/load.ts";
import { emit, type Trigger } from "../host/events.ts";
import { storedEntry } from "../host/stored-entry.ts";
import type { Summarize } from "../summarizer/summarizer.ts";
import type { Compaction } from "./assemble.ts";
import { compactionCard } from "./card.ts";
import { latestDetails } from "./details.ts";
import { createDrafts } from "./drafts.ts";
import { type Attempt, createLadder } from "./ladder.ts";
import { createNarrator } from "./narrative.ts";
import { isDraftDue, isWorthIt, planCut, withUsefulCeiling } from "./plan.ts";
import { createReporter } from "./reporter.ts";
import { readSituation, type Situation } from "./situation.ts";

export type Engine = ReturnType<typeof createEngine>;

export interface EngineOptions {
  prompt(words: number): string;
  summarize: Summarize;
  loadConfig(ctx: ExtensionContext): Promise<Config>;
}

/** `session_before_compact` must name a first kept entry even when nothing is kept. */
const emptyTail = storedEntry<object>("compact-kit:empty-tail");

/** What happens at each point where a compaction can be prepared or committed. */
export function createEngine(pi: ExtensionAPI, { prompt, summarize, loadConfig }: EngineOptions) {
  const reporter = createReporter(pi);
  const narrate = createNarrator(summarize, prompt);
  const drafts = createDrafts(pi, narrate, reporter);
  const climb = createLadder(pi, narrate, drafts, reporter);
  /** Handed to Pi but not yet seen on the branch: another extension can still replace or cancel it. */
  let offered: (Compaction & { trigger: Trigger; midRun: boolean; waitedMs: number }) | undefined;

  const look = async (ctx: ExtensionContext) => withUsefulCeiling(readSituation(pi, ctx, await loadConfig(ctx)));
  /** With `midRun: false`, the ceiling does not exist inside a run. */
  const inRun = (situation: Situation) => (situation.midRun ? situation : { ...situation, ceiling: Infinity });
  const worthIt = (situation: Situation) => isWorthIt(situation, planCut(situation, "now").freedTokens);

  async function offer(ctx: ExtensionContext, attempt: Attempt, midRun: boolean) {
    const started = performance.now();
    const compaction = await climb(ctx, attempt);
    offered = compaction && {
      ...compaction,
      trigger: attempt.trigger,
      midRun,
      waitedMs: Math.round(performance.now() - started),
    };
    if (!compaction) return undefined;
    const { summary, firstKeptEntryId, details, usage } = compaction;
    return { summary, firstKeptEntryId, details, usage };
  }

  async function offerAtBoundary(event: BoundaryState, ctx: ExtensionContext, situation: Situation, trigger: Trigger) {
    // Another extension is changing the context at this very boundary, and the branch does not show it yet.
    if (event.entries.some(({ type }) => type === "compaction" || type === "context_edit")) return undefined;
    const { signal } = ctx;
    const compaction = await offer(ctx, { situation, trigger, signal, atOnce: trigger === "overflow" }, true);
    if (!compaction && signal?.aborted) emit(pi, "summary-failed", { ctx, trigger, cause: "Compaction cancelled" });
    return compaction && { entries: [...event.entries, { type: "compaction" as const, ...compaction }] };
  }

  /** Settles the books once Pi has taken or dropped what was offered. */
  function confirm(ctx: ExtensionContext): void {
    if (!offered) return;
    const { details, usage, card, skipped, trigger, midRun, waitedMs } = offered;
    offered = undefined;
    const branch = ctx.sessionManager.getBranch();
    const entry = getLatestCompactionEntry(branch);
    if (!entry || latestDetails(branch)?.id !== details.id) {
      const [provider = "", ...id] = card.model?.split("/") ?? [];
      if (usage) pi.appendUsage({ kind: "compaction", provider, model: id.join("/"), usage });
      return;
    }
    const { tokensBefore } = entry;
    drafts.send(ctx, { type: "compacted" });
    pi.appendEntry(compactionCard.type, compactionCard.data({ ...card, trigger, midRun, waitedMs, tokensBefore }));
    if (midRun) emit(pi, "compacted", { ctx, entryId: entry.id, trigger, tokensBefore });
    if (card.model && !card.failure) reporter.written(ctx, card.model, skipped);
    if (card.failure) reporter.fellBack(ctx, card.failure);
  }

  return {
    confirm,
    send: drafts.send,

    async beforeCompact(event: SessionBeforeCompactEvent, ctx: ExtensionContext, trigger: Trigger) {
      confirm(ctx);
      const situation = await look(ctx);
      // In a cramped window Pi asks after every turn.
      if (trigger === "threshold" && situation.cramped && situation.tokens <= situation.limit && !worthIt(situation)) {
        emit(pi, "compaction-declined", {});
        return { cancel: true };
      }
      const attempt = { situation, trigger, signal: event.signal, instructions: event.customInstructions };
      const compaction = await offer(ctx, attempt, false);
      if (!compaction) return { cancel: true };
      if (!compaction.firstKeptEntryId) pi.appendEntry(emptyTail.type, emptyTail.data({}));
      const firstKeptEntryId = compaction.firstKeptEntryId ?? (ctx.sessionManager.getLeafId() as string);
      return { compaction: { ...compaction, firstKeptEntryId, tokensBefore: event.preparation.tokensBefore } };
    },

    async turnStart(ctx: ExtensionContext): Promise<void> {
      drafts.advance(ctx, inRun(await look(ctx)));
    },

    async turnEnd(event: TurnEndEvent, ctx: ExtensionContext): Promise<BoundaryResult | undefined> {
      // A compaction on top of an overflow or a length stop would switch off Pi's compact-and-retry.
      const cutShort = event.message.role === "assistant" && event.message.stopReason === "length";
      if (event.outcome !== "completed" || cutShort || ctx.signal?.aborted) return undefined;
      const situation = inRun(await look(ctx));
      if (!situation.enabled) return undefined;
      if (situation.tokens > situation.limit) {
        // Unless the window is cramped, Pi compacts next, and that takes the draft.
        return situation.cramped && worthIt(situation)
          ? offerAtBoundary(event, ctx, situation, "threshold")
          : undefined;
      }
      const phase = drafts.advance(ctx, situation);
      // After a final answer, auto-compact decides when the run has settled.
      if (event.toolResults.length === 0 || situation.tokens <= situation.ceiling) return undefined;
      const due = phase === "ready" || (!situation.drafting && worthIt(situation));
      return due ? offerAtBoundary(event, ctx, situation, "auto-compact") : undefined;
    },

    /** Pi cannot recover from an overflow while the whole history is smaller than its tail. */
    async recover(event: BoundaryState, ctx: ExtensionContext): Promise<BoundaryResult | undefined> {
      const situation = await look(ctx);
      // The run can continue only if Pi set the failed reply aside in order to retry, which it does once.
      if (!event.context.canContinue || !situation.enabled) return undefined;
      if (!isWorthIt(situation, planCut(situation, "overflow").freedTokens)) return undefined;
      const result = await offerAtBoundary(event, ctx, situation, "overflow");
      return result && { ...result, continue: true };
    },

    /** Drafts ahead while the user reads and types. True when auto-compact should not wait for the result. */
    async settle(ctx: ExtensionContext): Promise<boolean> {
      const situation = await look(ctx);
      return situation.interactive && drafts.advance(ctx, situation) === "writing";
    },

    /** Drops a draft that the branch, the model or a setting has left without a purpose. */
    async review(ctx: ExtensionContext): Promise<void> {
      const situation = await look(ctx);
      drafts.check(ctx, situation);
      // The user has changed something, perhaps in order to mend a failure.
      drafts.send(ctx, { type: "wake" });
      if (!isDraftDue(ctx.isIdle() ? situation : inRun(situation))) drafts.send(ctx, { type: "unwanted" });
    },
  };
}
