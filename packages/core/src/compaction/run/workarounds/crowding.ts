import { setTimeout as sleep } from "node:timers/promises";
import { type AssistantMessage, isRetryableAssistantError } from "@earendil-works/pi-ai";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Scheduler } from "../scheduler.ts";
import type { Writing } from "../writing.ts";

/** A request that waits this long, and far longer than any before it, is taken to be queued behind ours. */
const QUEUED_MS = 10_000;
/** A provider may have to read the whole context before its first byte, which this much a token allows for. */
const READING_MS = 1 / 20;
/** An error that names the cause counts as one more collision. */
const SAYS_SO = /concurren|simultaneous|parallel|at a time|\bslots?\b/i;
/** A provider may go on with a request that we have dropped, or count it against a limit per minute, for this long. */
const LINGER_MS = 60_000;
/** Each pause is three times the last, so that minute takes six tries. */
const FIRST_PAUSE_MS = 250;

/**
 * Nothing says that a provider serves one request at a time. When the agent's request hangs beside ours, or fails
 * beside it (twice, if ours has been paid for), ours gives way, and if the agent then gets through, that may have been the cause.
 */
export function createCrowding(scheduler: Scheduler, writing: Writing) {
  let waiting: { since: number; timer?: NodeJS.Timeout } | undefined;
  let slowestMs = 0;
  /** How the last reply ended, and the narrative that was in flight then. */
  let last: { failed: boolean; flight: unknown } | undefined;
  /** How many requests in a row were turned away after ours had been dropped. */
  let turnedAway = 0;
  const lingersMs = () => (writing.dropped()?.at ?? -Infinity) + LINGER_MS - performance.now();

  const sharesProvider = (ctx: ExtensionContext) => {
    const writer = writing.flight()?.view.writer?.model;
    return writer !== undefined && writer.provider === ctx.model?.provider;
  };
  const giveWay = async (ctx: ExtensionContext) => {
    if (!sharesProvider(ctx)) return;
    scheduler.send({ event: "yielded" });
    await writing.giveWay(ctx);
  };

  return {
    async beforeRequest(ctx: ExtensionContext, tokens: number): Promise<void> {
      const flight = writing.flight();
      if (flight && flight.view.facts.compactor?.writes !== "ahead") {
        scheduler.send({ event: "cut-short", at: Date.now() });
        await writing.giveWay(ctx);
      }
      const pauseMs = turnedAway && Math.min(FIRST_PAUSE_MS * 3 ** (turnedAway - 1), lingersMs());
      if (pauseMs > 0) await sleep(pauseMs, undefined, { signal: ctx.signal }).catch(() => {});
      clearTimeout(waiting?.timer);
      waiting = { since: performance.now() };
      if (!sharesProvider(ctx)) return;
      const queuedMs = Math.max(QUEUED_MS + tokens * READING_MS, slowestMs * 3);
      waiting.timer = setTimeout(() => giveWay(ctx).catch(() => {}), queuedMs).unref();
    },

    replyStarted(): void {
      if (waiting && !scheduler.state().yielded) slowestMs = Math.max(slowestMs, performance.now() - waiting.since);
      clearTimeout(waiting?.timer);
      waiting = undefined;
    },

    /** True when the reply failed beside a request of ours, or just after one was dropped, and so deserves another try. */
    async replyEnded(ctx: ExtensionContext, reply: AssistantMessage): Promise<boolean> {
      const { stopReason, errorMessage = "" } = reply;
      const failed = stopReason === "error";
      const saysSo = SAYS_SO.test(errorMessage);
      const isLimited = failed && /\b429\b/.test(errorMessage) && isRetryableAssistantError(reply);
      // Whoever turns retries off wants to hear of an error at once, unless it is surely of our making.
      const isBusy = (failed && saysSo) || (isLimited && scheduler.pi.getSettings().retry?.enabled !== false);
      const lingers = writing.dropped()?.provider === reply.provider && lingersMs() > 0;
      turnedAway = isBusy && lingers && !writing.flight() ? turnedAway + 1 : 0;
      if (turnedAway > 0) return true;
      const flight = writing.flight();
      // One that began with this request may have reached the provider only after it.
      const wasBeside = flight !== undefined && flight === last?.flight;
      const again = wasBeside && last?.failed;
      last = { failed, flight };
      if (scheduler.state().yielded && !failed && stopReason !== "aborted") scheduler.send({ event: "collided" });
      else if (wasBeside && !failed) scheduler.send({ event: "shared" });
      scheduler.send({ event: "replied" });
      // A provider that stops for a reason of its own, as a content filter does, has taken the request.
      const wasTaken = reply.rawStopReason && !isRetryableAssistantError(reply);
      if (!failed || wasTaken || !sharesProvider(ctx)) return false;
      const isFree = !flight?.view.facts.compactor?.cost?.input;
      if (again || saysSo || isFree) await giveWay(ctx);
      if (saysSo) scheduler.send({ event: "collided" });
      return true;
    },
  };
}
