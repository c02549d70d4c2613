import { setTimeout as sleep } from "node:timers/promises";
import type { AssistantMessage } from "@earendil-works/pi-ai";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Scheduler } from "../scheduler.ts";
import type { Writing } from "../writing.ts";

/** A request that waits this long, and far longer than any before it, is taken to be queued behind ours. */
const QUEUED_MS = 10_000;
/** An error that names the cause counts as one more collision. */
const SAYS_SO = /concurren|simultaneous|parallel|at a time|\bslots?\b/i;

/**
 * Nothing says that a provider serves one request at a time. When the agent's request fails or hangs beside ours, ours
 * gives way, and if the agent then gets through, that may have been the cause.
 */
export function createCrowding(scheduler: Scheduler, writing: Writing) {
  let waiting: { since: number; cancel: AbortController } | undefined;
  let slowestMs = 0;
  let gaveWay = false;
  /** The narrative that was in flight when the agent's request began. */
  let beside: unknown;

  const sharesProvider = (ctx: ExtensionContext) => {
    const writer = writing.flight()?.view.writer?.model;
    return writer !== undefined && writer.provider === ctx.model?.provider;
  };
  const giveWay = async (ctx: ExtensionContext) => {
    if (!sharesProvider(ctx)) return false;
    gaveWay = true;
    await writing.giveWay(ctx);
    return true;
  };

  return {
    /** The agent's request has yet to get through since ours gave way. */
    isRecovering: () => gaveWay,

    async beforeRequest(ctx: ExtensionContext): Promise<void> {
      if (writing.flight()?.view.facts.compactor?.writes !== "ahead") await writing.giveWay(ctx);
      beside = writing.flight();
      waiting?.cancel.abort();
      waiting = { since: performance.now(), cancel: new AbortController() };
      if (!sharesProvider(ctx)) return;
      sleep(Math.max(QUEUED_MS, slowestMs * 3), undefined, { signal: waiting.cancel.signal, ref: false })
        .then(() => giveWay(ctx))
        .catch(() => {});
    },

    replyStarted(): void {
      if (waiting && !gaveWay) slowestMs = Math.max(slowestMs, performance.now() - waiting.since);
      waiting?.cancel.abort();
      waiting = undefined;
    },

    /** True when the reply failed beside a request of ours, and so deserves another try. */
    async replyEnded(ctx: ExtensionContext, { stopReason, errorMessage = "" }: AssistantMessage): Promise<boolean> {
      if (gaveWay && stopReason !== "error" && stopReason !== "aborted") scheduler.send({ event: "collided" });
      else if (beside && beside === writing.flight() && stopReason !== "error") scheduler.send({ event: "shared" });
      gaveWay = false;
      if (stopReason !== "error" || !(await giveWay(ctx))) return false;
      if (SAYS_SO.test(errorMessage)) scheduler.send({ event: "collided" });
      return true;
    },
  };
}
