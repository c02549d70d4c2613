import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { createConfigLoader } from "../config/load.ts";
import { lazy } from "../host/index.ts";
import { watchLastRequest } from "./last-request.ts";
import type { SummaryRequest, SummaryResult } from "./types.ts";

export type { Continuation, SummaryFailure, SummaryProgress, SummaryRequest, SummaryResult } from "./types.ts";

/** Writes a summary. A failure of the model or a cancellation is a result, not an exception. */
export type Summarize = (ctx: ExtensionContext, request: SummaryRequest) => Promise<SummaryResult>;

/**
 * Makes an extension's summarizer. Call it in the factory: when the session shuts down, it cancels what is in flight
 * and records the usage while `pi` still works.
 *
 * @example
 * const summarize = createSummarizer(pi);
 * pi.registerCommand("todo", {
 *   handler: async (_args, ctx) => {
 *     const items = readContext(ctx.sessionManager.getBranch());
 *     const result = await summarize(ctx, { items, prompt: "List what is left to do.", usageKind: "todo" });
 *     notify(ctx, result.ok ? result.text : result.failure.message);
 *   },
 * });
 */
export function createSummarizer(pi: ExtensionAPI): Summarize {
  const loadConfig = createConfigLoader(pi);
  const shutdown = new AbortController();
  const running = new Set<Promise<unknown>>();
  const partNotes = new Map<string, string>();
  const lastRequest = watchLastRequest(pi);

  pi.on("session_shutdown", async () => {
    shutdown.abort();
    await Promise.allSettled(running);
  });

  const run: Summarize = async (ctx, request) => {
    const signal = AbortSignal.any([shutdown.signal, ...(request.signal ? [request.signal] : [])]);
    const [{ summarizeWithFallback }, config] = await Promise.all([
      lazy(() => import("./fallback.ts")),
      loadConfig(ctx),
    ]);
    return summarizeWithFallback({ pi, ctx, settings: config.summarizer, lastRequest, partNotes, request, signal });
  };

  return (ctx, request) => {
    const job = run(ctx, request).finally(() => running.delete(job));
    running.add(job);
    return job;
  };
}
