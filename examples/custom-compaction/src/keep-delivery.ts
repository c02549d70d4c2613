import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { claim, followGrowth } from "@pi-compact-kit/core/host";
import { findNews, type News, newsMessage } from "./keep-news.ts";

/**
 * Tells the model of changed notes in a message at the end of the context, which leaves the cached prefix alone.
 *
 * The message waits until a request is about to follow. Added after a final reply, it would stop Pi's cache warming
 * and leave print mode with nothing to print. A `turn_end` handler would stop the warming too.
 *
 * @returns What to call when the notes have changed.
 */
export function registerNoteDelivery(pi: ExtensionAPI): (ctx: ExtensionContext) => void {
  let ours = false;
  let queued: News[] = [];
  let allTold = false;
  const onlyGrew = followGrowth();
  let runningCalls = 0;
  let betweenTurns = false;

  const send = (ctx: ExtensionContext, options: Parameters<ExtensionAPI["sendMessage"]>[1]) => {
    // Once the model knows all, further messages change nothing.
    const onlyMessages = onlyGrew(ctx);
    if (!ours || (onlyMessages && allTold)) return;
    const news = findNews(ctx.sessionManager.getBranch(), queued);
    allTold = !news && queued.length === 0;
    if (!news) return;
    queued.push(news);
    pi.sendMessage(newsMessage(news), options);
  };
  // Pi holds this until the run starts or the turn ends.
  const append = (ctx: ExtensionContext) => send(ctx, { triggerTurn: false });
  // Past those points only steering reaches the next request. Behind another queued message it would cost a turn.
  const steer = (ctx: ExtensionContext) => {
    if (!ctx.hasPendingMessages()) send(ctx, { deliverAs: "steer" });
  };
  const steerBetweenTurns = (ctx: ExtensionContext) => {
    if (betweenTurns) steer(ctx);
  };

  // A renamed copy of this extension shares the notes, and one message is enough.
  pi.on("session_start", () => {
    ours ||= claim(pi, "note-delivery");
  });
  pi.on("before_agent_start", (_event, ctx) => {
    queued = [];
    append(ctx);
  });
  // A retry starts the agent again, without `before_agent_start`.
  pi.on("agent_start", (_event, ctx) => steer(ctx));
  pi.on("message_end", ({ message }, ctx) => {
    if (message.role === "assistant") {
      queued = [];
      runningCalls = message.content.filter(({ type }) => type === "toolCall").length;
      if (runningCalls === 0 && ctx.hasPendingMessages()) append(ctx);
    } else if (message.role === "toolResult" && --runningCalls === 0) {
      append(ctx);
      betweenTurns = true;
    }
  });
  pi.on("session_compact", (_event, ctx) => steerBetweenTurns(ctx));
  pi.on("turn_start", () => {
    betweenTurns = false;
  });
  pi.on("agent_end", () => {
    betweenTurns = false;
  });
  return steerBetweenTurns;
}
