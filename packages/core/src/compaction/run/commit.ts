import type { Usage } from "@earendil-works/pi-ai";
import {
  type BoundaryResult,
  type BoundaryState,
  type ExtensionContext,
  getLatestCompactionEntry,
  type SessionBeforeCompactEvent,
} from "@earendil-works/pi-coding-agent";
import type { KitEvents, Trigger } from "../../host/events.ts";
import { notify } from "../../host/index.ts";
import { currentNarrative, currentSummary } from "../../transcript/current-summary.ts";
import { place } from "../../transcript/marks.ts";
import { countRecoveries } from "../context/overflow.ts";
import { recentBranch } from "../context/snapshot.ts";
import { type CompactionCard, compactionCard } from "../stored/card.ts";
import { hasGap } from "../stored/draft.ts";
import type { Summary } from "../summary/assemble.ts";
import type { Strategy } from "../summary/strategy.ts";
import type { View } from "../when/decision.ts";
import { assessAfterWaiting, writeForManual } from "./foreground.ts";
import { revise } from "./revision.ts";
import type { Scheduler } from "./scheduler.ts";
import { loadSummary, type Writing } from "./writing.ts";

const OUTRANKED =
  "Another extension replaced this summary with its own, so no more are drafted ahead. See `pi config`.";

/** How we answered a compaction that is under way. Another extension can still replace or cancel it. */
interface Answer {
  by: "us" | "pi" | "nobody";
  view: View;
  startedAt: number;
  ours?: Summary;
  /** Not in the session's totals until the compaction is saved. */
  usage?: Usage;
  /** Why we have no narrative. */
  failure?: string;
  /** Committed at a boundary, where Pi fires no compaction events. */
  silent?: Trigger;
}

function needsRescue({ decision: { action, reason, plan }, facts }: View): boolean {
  const forced = action === "compact" && (reason === "limit" || reason === "overflow");
  const piIsStuck = facts.piCut === 0 || countRecoveries(facts.branch) > 0;
  return forced && piIsStuck && facts.enabled && plan.frees > 0;
}

/** Makes the compactions that Pi asks for, and settles the books once Pi has taken or dropped them. */
export function createCommit(scheduler: Scheduler, writing: Writing) {
  const { pi } = scheduler;
  let answer: Answer | undefined;

  async function assemble(ctx: ExtensionContext, strategy: Strategy, view: View): Promise<Summary> {
    const { plan } = view.decision;
    return (await loadSummary()).assemble(pi, ctx, strategy, view, { plan, before: view.facts.turns[plan.cut]?.id });
  }

  async function addCard(ctx: ExtensionContext, given: Answer, trigger: Trigger) {
    const { view, by, startedAt } = given;
    const { facts, draft, decision, state } = view;
    const { strategy } = scheduler.roles;
    const entry = getLatestCompactionEntry(recentBranch(ctx));
    const task = facts.task.flatMap((part) => (part.turn < facts.piCut ? { ...part, turn: -1 } : []));
    const summary = given.ours ?? (strategy && (await revise(ctx, scheduler, strategy, task)));
    if (!summary) return;
    const catchingUp = Boolean(summary.details.unnarratedFrom) && facts.compactor?.writes !== "never";
    const held =
      state.setback?.kind === "summary" || state.setback?.kind === "rejected" ? state.setback.cause : undefined;
    const waitedMs = Math.round(performance.now() - startedAt);
    const written =
      by === "pi"
        ? { model: `Pi's summarizer, ${facts.model}`, cost: entry?.usage?.cost.total ?? 0, writingMs: waitedMs }
        : { model: draft?.model || undefined, cost: draft?.cost ?? 0, writingMs: Math.round(draft?.writingMs ?? 0) };
    const card: CompactionCard = {
      trigger,
      ...written,
      // Pi's figure is unscaled when no reply has reported a size since the context changed.
      tokensBefore: Math.round(facts.tokens),
      paid: decision.reason === "pays",
      midRun: view.moment === "turn" || given.silent !== undefined,
      tokensAfter: summary.tokensAfter,
      problems: [...(draft?.skipped ?? []).map((cause) => `Passed over ${cause}`), ...summary.problems],
      catchingUp,
      failure: given.failure ?? (catchingUp || by === "pi" ? held : undefined),
      waitedMs,
      holds: summary.holds,
      parts: summary.parts,
    };
    pi.appendEntry(compactionCard.type, compactionCard.data(card));
    // The terminal shows it on the card, and redraws the chat over any notice.
    if (card.problems.length > 0 && ctx.mode !== "tui")
      notify(
        ctx,
        [card.model && `The summary was written by ${card.model}.`, ...card.problems].filter(Boolean).join("\n"),
        "warning",
      );
  }

  function bookUnused({ usage, view }: Answer): void {
    const [provider = "", ...id] = view.draft?.model.split("/") ?? [];
    if (usage) pi.appendUsage({ kind: "compaction", provider, model: id.join("/"), usage });
  }

  async function saved(ctx: ExtensionContext, trigger: Trigger, fromExtension: boolean): Promise<void> {
    const given = answer;
    answer = undefined;
    // The event's own entry can be an older one with the same summary.
    const summary = currentSummary(recentBranch(ctx));
    if (!summary) return;
    const { id: entryId, tokensBefore } = summary.entry;
    const ours = given?.by === "pi" ? !fromExtension : given?.ours && summary.details?.id === given.ours.details.id;
    if (given?.silent && !ours) return;
    // A narrative in flight goes on only if it has a gap to fill.
    if (!hasGap(summary)) await writing.stop();
    const outranked = (given?.by === "us" && !ours) || undefined;
    if (outranked && !scheduler.state().outranked && trigger !== "manual") notify(ctx, OUTRANKED, "warning");
    scheduler.record(ctx, { event: "compacted", entryId, trigger, tokensBefore, at: Date.now(), outranked });
    if (given && ours) await addCard(ctx, given, trigger);
    else if (given) bookUnused(given);
    if (given?.silent)
      pi.events.emit("compact-kit:compacted", { ctx, entryId, trigger, tokensBefore } satisfies KitEvents["compacted"]);
  }

  return {
    saved,

    /** Answers `session_before_compact`. Undefined leaves the summary to Pi. */
    async answer(event: SessionBeforeCompactEvent, ctx: ExtensionContext, strategy: Strategy) {
      const startedAt = performance.now();
      const reasons = { manual: "manual", threshold: "limit", overflow: "overflow" } as const;
      const moment = scheduler.state().asked?.moment ?? reasons[event.reason];
      scheduler.send({ event: "answering" });
      const { usage, failure } =
        moment === "manual" ? await writeForManual(ctx, event, { scheduler, writing, strategy }) : {};
      const decided = await assessAfterWaiting(ctx, { moment, signal: event.signal }, { scheduler, writing });
      const view = decided ?? (await scheduler.assess(ctx, moment));
      const { decision, facts } = view;

      if (failure?.kind === "rejected" || (decided && decision.action === "compact" && decision.byPi)) {
        answer = { by: "pi", view, startedAt, failure: failure?.message };
        // Pi would read the summary as it was first stored. The record helps it only where the narrative has a gap.
        const whole = hasGap(facts.summary) && !facts.summary?.outdated;
        event.preparation.previousSummary =
          (whole ? facts.summary?.text : currentNarrative(facts.summary)) || undefined;
        return undefined;
      }
      if (failure || !decided || decision.action !== "compact") {
        answer = { by: "nobody", view, startedAt, failure: event.signal.aborted ? undefined : failure?.message };
        return { cancel: true };
      }
      const ours = await assemble(ctx, strategy, view);
      answer = { by: "us", view, startedAt, usage, ours };
      const { summary, details } = ours;
      const kept = facts.turns[decision.plan.cut]?.id;
      if (!kept) pi.appendEntry(place.type, place.data({ of: "cut" }));
      const firstKeptEntryId = kept ?? (ctx.sessionManager.getLeafId() as string);
      return {
        compaction: { summary, details, usage, firstKeptEntryId, tokensBefore: event.preparation.tokensBefore },
      };
    },

    /** Compacts a full window where Pi will not: the history is smaller than its tail, or its one recovery is used up. */
    async rescue(
      event: BoundaryState,
      ctx: ExtensionContext,
      moment: "turn" | "overflow",
    ): Promise<BoundaryResult | undefined> {
      const { strategy } = scheduler.roles;
      // Another extension is changing the context at this very boundary, and the branch does not show it yet.
      if (!strategy || event.entries.some(({ type }) => type === "compaction" || type === "context_edit"))
        return undefined;
      const startedAt = performance.now();
      if (!needsRescue(await scheduler.assess(ctx, moment))) return undefined;
      scheduler.send({ event: "answering" });
      const view = await assessAfterWaiting(ctx, { moment, signal: ctx.signal }, { scheduler, writing }).finally(() =>
        scheduler.send({ event: "ended" }),
      );
      if (!view || !needsRescue(view)) return undefined;
      const { decision, facts } = view;
      const ours = await assemble(ctx, strategy, view);
      answer = { by: "us", view, startedAt, ours, silent: moment === "overflow" ? "overflow" : "threshold" };
      const firstKeptEntryId = facts.turns[decision.plan.cut]?.id ?? null;
      const { summary, details } = ours;
      return { entries: [...event.entries, { type: "compaction", summary, details, firstKeptEntryId }] };
    },

    /** Pi does not say whether a rescue was saved, so the branch is asked at the next event. */
    async confirmRescue(ctx: ExtensionContext): Promise<boolean> {
      const trigger = answer?.silent;
      if (trigger) await saved(ctx, trigger, true);
      return trigger !== undefined;
    },

    /** @returns Whether it was we who cancelled, and why if a narrative failed. */
    dropped(): { declined: boolean; failure?: string } {
      const given = answer;
      answer = undefined;
      if (given) bookUnused(given);
      return { declined: given?.by === "nobody", failure: given?.failure };
    },
  };
}
