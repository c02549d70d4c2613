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

  /** A running estimate of the context, and the earliest size at which a draft could start. */
  let tokens: number | undefined;
  let nearAt = 0;
  const isNear = () => tokens === undefined || tokens > nearAt;
  /** Whether the end of this turn is a point to act on. After a final answer, settling is, unless the window is cramped. */
  let turnMatters = false;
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
      const { tokens: ceiling = Infinity } = emit(pi, "ceiling", { ctx });
      const { limit, cramped } = readLimits(pi, ctx);
      nearAt = draftPoint({ ceiling, limit, cramped }, Infinity);
      turnMatters = cramped || reply.content.some(({ type }) => type === "toolCall");
      watchOverflow(reply.stopReason === "length" || isContextOverflow(reply));
    }
    watchTurns(turnMatters && isNear());
  });

  pi.on("agent_settled", async ({ aborted }, ctx) => {
    // /compact aborts the run, and its instructions would rule a draft out.
    if (!aborted && isNear()) await (await load()).settle(ctx);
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

  // One of these follows a compaction that was committed at a boundary.
  pi.on("turn_start", (_event, ctx) => engine?.confirm(ctx));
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
