import { isContextOverflow } from "@earendil-works/pi-ai";
import {
  calculateContextTokens,
  type ExtensionAPI,
  type ExtensionContext,
  estimateTokens,
} from "@earendil-works/pi-coding-agent";
import { createConfigLoader } from "../config/load.ts";
import { readLimits } from "../context/limits.ts";
import { emit, listen } from "../host/events.ts";
import { lazy } from "../host/lazy.ts";
import { createSummarizer } from "../summarizer/summarizer.ts";
import type { Engine } from "./engine.ts";
import { draftPoint } from "./lead.ts";

export interface CompactorOptions {
  /** What the narrative should say, given the most words that it may take. */
  prompt(words: number): string;
}

/**
 * Takes over how the session is compacted: a narrative from `prompt` plus the record, drafted in the background and
 * committed in `session_before_compact` or between tool calls. Call it in the extension's factory.
 *
 * @example
 * registerCompactor(pi, { prompt: (words) => `List the goal, the decisions and the next step in ${words} words.` });
 */
export function registerCompactor(pi: ExtensionAPI, { prompt }: CompactorOptions): void {
  const loadConfig = createConfigLoader(pi);
  const summarize = createSummarizer(pi);

  // Most sessions never come near a compaction, so the engine loads when one does.
  let engine: Engine | undefined;
  const load = async () => {
    if (engine) return engine;
    const { createEngine } = await lazy(() => import("./engine.ts"));
    engine ??= createEngine(pi, { prompt, summarize, loadConfig });
    return engine;
  };

  /** A running estimate of the context, the earliest size at which a draft could start, and a commit be ours to make. */
  let tokens: number | undefined;
  let draftAt = 0;
  let commitAt = 0;
  const isPast = (size: number) => (tokens ?? Number.MAX_VALUE) > size;
  let autoCompactAsked = false;

  // While any handler listens to a boundary, Pi builds previews of the whole session there. These listen only when needed.
  const watchTurns = toggle(() => pi.on("turn_end", async (event, ctx) => (await load()).turnEnd(event, ctx)));
  const watchOverflow = toggle(() =>
    pi.on("agent_before_settle", async (event, ctx) => {
      watchOverflow(false);
      return (await load()).recover(event, ctx);
    }),
  );

  pi.on("session_start", async (_event, ctx) => void (await loadConfig(ctx)));

  pi.on("message_end", ({ message }, ctx) => {
    const reply = message.role === "assistant" ? message : undefined;
    const reported = reply && reply.stopReason !== "error" && calculateContextTokens(reply.usage);
    if (reported) tokens = reported;
    else if (tokens !== undefined) tokens += estimateTokens(message);
    if (reply) {
      const { tokens: ceiling = Infinity, midRun } = emit(pi, "ceiling", { ctx });
      const { limit, cramped } = readLimits(pi, ctx);
      const goesOn = reply.content.some(({ type }) => type === "toolCall");
      draftAt = draftPoint({ ceiling, limit, cramped }, Infinity);
      commitAt = Math.min(midRun && goesOn ? ceiling : Infinity, cramped ? limit : Infinity);
      watchOverflow(reply.stopReason === "length" || isContextOverflow(reply));
    }
    watchTurns(isPast(commitAt));
  });

  pi.on("agent_settled", async ({ aborted }, ctx) => {
    // /compact aborts the run, and its instructions would rule a draft out.
    if (!aborted && isPast(draftAt)) await (await load()).settle(ctx);
  });

  listen(pi, "compactor", (query) => {
    query.present = true;
  });

  listen(pi, "compaction-due", (due) => {
    due.postponed = load()
      .then((loaded) => loaded.settle(due.ctx))
      .then((postponed) => {
        autoCompactAsked = !postponed;
        return postponed;
      });
  });

  pi.on("session_before_compact", async (event, ctx) => {
    watchOverflow(false);
    const trigger = event.reason === "manual" && autoCompactAsked ? "auto-compact" : event.reason;
    autoCompactAsked = false;
    return (await load()).beforeCompact(event, ctx, trigger);
  });

  pi.on("session_compact", (_event, ctx) => {
    engine?.confirm(ctx);
    engine?.send(ctx, { type: "compacted" });
  });

  pi.on("session_compact_failed", (_event, ctx) => {
    autoCompactAsked = false;
    engine?.confirm(ctx);
  });

  // One of these two follows a compaction that was committed at a boundary.
  pi.on("turn_start", async ({ turnIndex }, ctx) => {
    engine?.confirm(ctx);
    if (turnIndex > 0 && isPast(draftAt)) await (await load()).turnStart(ctx);
  });
  pi.on("agent_end", (_event, ctx) => engine?.confirm(ctx));

  const review = (ctx: ExtensionContext) => engine?.review(ctx);
  pi.on("session_tree", (_event, ctx) => review(ctx));
  pi.on("model_select", (_event, ctx) => review(ctx));
  listen(pi, "ceiling-changed", ({ ctx }) => review(ctx));

  pi.on("session_shutdown", (_event, ctx) => {
    engine?.confirm(ctx);
    engine?.send(ctx, { type: "shutdown" });
  });
}

/** Turns a subscription on and off. */
function toggle(subscribe: () => () => void): (on: boolean) => void {
  let unsubscribe: (() => void) | undefined;
  return (on) => {
    if (!on) unsubscribe?.();
    unsubscribe = on ? (unsubscribe ?? subscribe()) : undefined;
  };
}
