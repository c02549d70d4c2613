/** Pi's hooks for compaction, all of them. Each asks `decide` and does what it says. There is one driver per session. */
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { type AssistantMessage, isContextOverflow } from "@earendil-works/pi-ai";
import {
  type ExtensionAPI,
  type ExtensionContext,
  type ExtensionEvent,
  estimateTokens,
} from "@earendil-works/pi-coding-agent";
import type { LoadConfig } from "../../config/load.ts";
import { followGrowth, notify } from "../../host/index.ts";
import type { Message } from "../context/turns.ts";
import { draftLeftBehind, isStale, storedDraft } from "../stored/draft.ts";
import { firstOf, stillHolds, type View } from "../when/decision.ts";
import { describe } from "../when/describe.ts";
import { nextWake } from "../when/drafting.ts";
import type { Moment } from "../when/facts.ts";
import { cooldownEnd } from "../when/machine.ts";
import { createCommit } from "./commit.ts";
import { createAlarm, watchTyping } from "./idle.ts";
import { createPresenter } from "./revision.ts";
import type { Hook, Roles } from "./roles.ts";
import { createScheduler } from "./scheduler.ts";
import { createBoundaries } from "./workarounds/boundaries.ts";
import { createCrowding } from "./workarounds/crowding.ts";
import { createThinking } from "./workarounds/thinking.ts";
import { createTrueWindow, createWindow } from "./workarounds/window.ts";
import { createWriting } from "./writing.ts";

export type Driver = ReturnType<typeof createDriver>;

type Hooks = { [Name in Hook]: (event: Extract<ExtensionEvent, { type: Name }>, ctx: ExtensionContext) => unknown };

const PROMPT_START_MS = 1000;
const BACKING_OFF =
  "The agent fetched again much of what the last compaction removed, so the next one waits until the work moves on or the window is full.";

export function createDriver(pi: ExtensionAPI, roles: Roles, loadConfig: LoadConfig) {
  const scheduler = createScheduler(pi, roles, loadConfig);
  const { lateEntries } = scheduler;
  const writing = createWriting(scheduler, whileIdle);
  const commit = createCommit(scheduler, writing);
  const present = createPresenter(scheduler);
  const window = createWindow(pi);
  const trueWindow = createTrueWindow(scheduler, window);
  const alarm = createAlarm();
  const boundaries = createBoundaries(pi, commit.rescue);
  const crowding = createCrowding(scheduler, writing);
  const thinking = createThinking();
  const onlyGrew = followGrowth();
  let latest: View | undefined;
  let openCalls = 0;
  /** The compaction after which the agent was last seen to fetch much again. */
  let backedOffAfter: string | undefined;
  /** The context's size with the newest reply and the results that have come for it. */
  let size = 0;
  let stopWatching: (() => void) | undefined;
  const closed = () => scheduler.state().closed;

  async function look(ctx: ExtensionContext, moment: Moment, pending?: Message): Promise<View> {
    latest = await scheduler.assess(ctx, moment, pending);
    const flight = writing.flight();
    if (flight && isStale(latest.facts.branch, flight))
      return writing.stop(true).then(() => look(ctx, moment, pending));
    const compaction = latest.facts.summary?.entry.id;
    if (latest.decision.reason === "refetch" && backedOffAfter !== compaction) {
      backedOffAfter = compaction;
      // Before the first reply, an earlier process has said it.
      if (latest.state.replies > 0) notify(ctx, BACKING_OFF);
    }
    return latest;
  }

  async function reassess(ctx: ExtensionContext, moment: Moment): Promise<View> {
    const view = await look(ctx, moment);
    scheduler.footer.show(ctx, view);
    return view;
  }

  async function draftIfWanted(ctx: ExtensionContext, moment: Moment, pending?: Message): Promise<View> {
    const view = await look(ctx, moment, pending);
    const { facts, decision } = view;
    const wanted = facts.compactor?.owed && (decision.action === "draft" || moment === "prompt");
    const written = wanted && draftLeftBehind(facts.branch, ctx.sessionManager.getEntries());
    if (written) {
      lateEntries.write(ctx, () => pi.appendEntry(storedDraft.type, storedDraft.data(written)));
      return reassess(ctx, moment);
    }
    if (decision.action === "draft") writing.start(ctx, view);
    scheduler.footer.show(ctx, { ...view, state: scheduler.state() });
    return view;
  }

  /** Before a request, Pi compacts if it takes the window to be full. That refuses no prompt and aborts nothing. */
  async function beforeRequest(ctx: ExtensionContext, moment: "prompt" | "turn", lastResult?: Message): Promise<void> {
    const { decision, facts } = await draftIfWanted(ctx, moment, lastResult);
    if (decision.action !== "compact") return;
    if (facts.piCut === 0) return moment === "turn" ? boundaries.rescueAtTurnEnd() : undefined;
    scheduler.send({ event: "asked", moment, trigger: decision.reason === "limit" ? "threshold" : "auto-compact" });
    if (facts.piTokens <= facts.window - facts.reserveTokens) await window.lower(ctx, facts);
    // Another extension may take the prompt for itself, and then no hook follows.
    if (moment === "prompt") alarm.set(PROMPT_START_MS, async () => (ctx.isIdle() ? afterBoundary(ctx) : undefined));
  }

  /** While `agent_settled` is held open, Pi holds prompts back, and print mode does not exit. */
  async function afterRun(ctx: ExtensionContext): Promise<View | undefined> {
    const due = ({ decision }: View) => decision.action === "compact";
    const view = await draftIfWanted(ctx, "settle");
    if (!due(view)) return view;
    // Another extension may just have called ctx.compact(), which Pi shows only a moment later.
    await setImmediate();
    while (!closed() && !ctx.isIdle()) await sleep(20);
    if (!closed() && due(await reassess(ctx, "settle")) && ctx.isIdle()) {
      scheduler.send({ event: "asked", moment: "settle", trigger: "auto-compact" });
      await new Promise((done) => ctx.compact({ onComplete: done, onError: done }));
    }
    return closed() ? undefined : draftIfWanted(ctx, "settle");
  }

  /** It only drafts. Pi would refuse a prompt that arrived in the middle of a compaction, so that waits for the prompt. */
  async function whileIdle(ctx: ExtensionContext): Promise<void> {
    if (!ctx.isIdle()) return review(ctx);
    wakeLater(ctx, await draftIfWanted(ctx, "idle"));
  }

  function wakeLater(ctx: ExtensionContext, view: View): void {
    const at = nextWake(view.facts, view.state, view.decision);
    if (at) alarm.set(at - view.facts.now, () => whileIdle(ctx));
    else alarm.clear();
  }

  /** After a change that the user made. It starts nothing, since they may only be passing through. */
  async function review(ctx: ExtensionContext): Promise<void> {
    const { decision } = await reassess(ctx, ctx.isIdle() ? "settle" : "turn");
    const at = writing.flight()?.at;
    const needed = decision.action !== "wait" || decision.reason === "writing" || scheduler.state().answering;
    if (at && !(needed && ctx.sessionManager.getBranch().some(({ id }) => id === at))) await writing.stop();
    await reassess(ctx, ctx.isIdle() ? "idle" : "turn");
  }

  async function afterReply(ctx: ExtensionContext, reply: AssistantMessage): Promise<void> {
    window.restore();
    await trueWindow.learn(ctx, reply);
    size = reply.usage.totalTokens;
    openCalls = reply.content.filter(({ type }) => type === "toolCall").length;
    const full =
      openCalls === 0 && reply.stopReason === "stop" && reply.usage.totalTokens > (latest?.facts.full ?? Infinity);
    boundaries.beforeSettle(firstOf({ length: reply.stopReason === "length", full }));
    if (isContextOverflow(reply)) boundaries.recover();
    else if (thinking.corrects(reply) || (await crowding.replyEnded(ctx, reply))) boundaries.retry();
  }

  /** The request that a lowered window was meant for is about to be made, or the run has ended. */
  async function afterBoundary(ctx: ExtensionContext): Promise<void> {
    window.restore();
    const { asked } = scheduler.state();
    if (asked && asked.moment !== "settle") scheduler.send({ event: asked.moment === "turn" ? "ignored" : "ended" });
    if (await commit.confirmRescue(ctx)) await reassess(ctx, "turn");
  }

  const hooks: Hooks = {
    // The first event after every extension has started.
    resources_discover(_event, ctx) {
      const wanted = () => !scheduler.state().typing && ctx.isIdle();
      stopWatching ??= watchTyping(ctx, wanted, () => {
        scheduler.send({ event: "typing" });
        return whileIdle(ctx);
      });
      return whileIdle(ctx);
    },

    async input(_event, ctx) {
      if (!ctx.isIdle()) return;
      alarm.clear();
      scheduler.send({ event: "prompted" });
      lateEntries.flush();
      await afterBoundary(ctx);
      await trueWindow.apply(ctx);
      await beforeRequest(ctx, "prompt");
    },

    async turn_start({ turnIndex }, ctx) {
      // An extension can start a run without any input.
      if (turnIndex === 0) scheduler.send({ event: "prompted" });
      lateEntries.flush();
      await afterBoundary(ctx);
      await trueWindow.apply(ctx);
      if (latest?.facts.source !== "reported") {
        // Straight after a compaction, the narrative starts to catch up.
        const { facts } = await draftIfWanted(ctx, turnIndex > 0 ? "turn" : "prompt");
        await window.allowForEstimate(ctx, facts);
      }
      await crowding.beforeRequest(ctx, latest?.facts.tokens ?? 0);
    },

    async context_with_system(event, ctx) {
      const { messages, changedAt } = await present(ctx, event.messages);
      return { messages: thinking.prepare(messages, ctx.model, changedAt) };
    },

    message_start({ message }) {
      if (message.role === "assistant") crowding.replyStarted();
    },

    // Not `turn_end`: any handler there makes Pi copy the session twice a turn, and stops its idle cache warming.
    async message_end({ message }, ctx) {
      if (message.role === "assistant") await afterReply(ctx, message);
      if (message.role !== "toolResult") return;
      // A tool can say that it is moving the work to another session, so this one is not worth compacting.
      const leaves = (message.details as { leavesSession?: boolean } | undefined)?.leavesSession === true;
      if (leaves || ctx.signal?.aborted) scheduler.send({ event: "halted" });
      size += estimateTokens(message);
      if (--openCalls !== 0) return;
      if (!(onlyGrew(ctx) && latest && stillHolds(latest, size))) await beforeRequest(ctx, "turn", message);
    },

    agent_end: (_event, ctx) => afterBoundary(ctx),

    async agent_settled({ aborted }, ctx) {
      await afterBoundary(ctx);
      boundaries.beforeSettle(undefined);
      scheduler.send({ event: "settled", at: Date.now() });
      // After Esc the user wants the keyboard back, and /compact aborts the run in order to compact it itself.
      if (aborted) scheduler.send({ event: "halted" });
      const view = await afterRun(ctx);
      if (!view) return;
      const { facts, policy } = view;
      if ((policy?.hold === "off" || policy?.hold === "excluded") && facts.tokens > policy.threshold)
        scheduler.record(ctx, { event: "skipped", reason: policy.hold });
      wakeLater(ctx, view);
    },

    // Keeping a context warm that the next prompt will replace is money thrown away.
    cache_warming_decision: (_event, ctx) =>
      ctx.isIdle() && latest?.decision.action === "compact" ? { action: "stop" } : undefined,

    async session_before_compact(event, ctx) {
      window.restore();
      lateEntries.flush();
      return roles.strategy && commit.answer(event, ctx, roles.strategy);
    },

    async session_compact({ reason, fromExtension }, ctx) {
      // Pi calls every ctx.compact() "manual".
      const trigger = scheduler.state().asked?.trigger ?? reason;
      scheduler.send({ event: "ended" });
      boundaries.beforeSettle(undefined);
      await commit.saved(ctx, trigger, fromExtension);
      if (trigger === "manual") scheduler.send({ event: "prompted" });
      const view = await reassess(ctx, "settle");
      if (trigger === "manual") wakeLater(ctx, view);
    },

    async session_compact_failed({ reason, errorMessage }, ctx) {
      window.restore();
      boundaries.beforeSettle(undefined);
      if (closed()) return;
      const { asked } = scheduler.state();
      scheduler.send({ event: "ended" });
      const { declined, failure } = commit.dropped();
      const { facts, state } = await reassess(ctx, "idle");
      if (reason === "manual" && !asked) {
        // After Pi's own "Compaction cancelled", so that the cause is the last thing that the user reads.
        if (failure) notify(ctx, `No summary could be written, so nothing was compacted. ${failure}`, "error");
        else if (facts.compactor?.owed && errorMessage) {
          scheduler.record(ctx, { event: "recovered" });
          scheduler.send({ event: "prompted" });
          await whileIdle(ctx);
          if (writing.flight()) notify(ctx, "The narrative of the last compaction is being written in the background.");
        }
      } else if (!declined && (state.setback?.kind !== "refused" || facts.now >= cooldownEnd(state, facts.model, 0))) {
        scheduler.fail(ctx, "refused", errorMessage ?? "Compaction cancelled", asked?.trigger === "auto-compact");
        await reassess(ctx, "idle");
      }
    },

    session_tree: (_event, ctx) => review(ctx),
    model_select: (_event, ctx) => review(ctx),

    async session_shutdown(_event, ctx) {
      scheduler.send({ event: "closed" });
      alarm.clear();
      stopWatching?.();
      window.restore();
      await commit.confirmRescue(ctx);
      // A script that runs Pi again and again must not pay for the start of a narrative each time.
      await (ctx.hasUI ? writing.stop() : writing.giveWay(ctx));
    },
  };

  return {
    hooks,
    review,
    describe: async (ctx: ExtensionContext) => describe(await reassess(ctx, ctx.isIdle() ? "idle" : "turn")),
  };
}
