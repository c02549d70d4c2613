import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { fitOwnMessages } from "../host/index.ts";
import { createSummarizer } from "../summarizer/index.ts";
import { trackInput } from "../transcript/track-input.ts";
import { joinScheduler } from "./run/join.ts";
import type { CompactorOptions, Strategy } from "./summary/strategy.ts";

export { currentSummary } from "../transcript/current-summary.ts";
export { summaryRevision } from "../transcript/stored.ts";
export { type Cut, keepNewestTurns } from "./context/cut.ts";
export type { Turn } from "./context/turns.ts";
export { type CompactionCard, compactionCard } from "./stored/card.ts";
export type { CompactorOptions } from "./summary/strategy.ts";

/**
 * Takes over how the session is compacted: a narrative from `prompt`, written in the background, then the record's
 * `sections`, in place of everything before the `cut`. Call it in the extension's factory.
 *
 * @example
 * registerCompactor(pi, { prompt: (words) => `List the goal, the decisions and the next step in ${words} words.` });
 */
export function registerCompactor(pi: ExtensionAPI, options: CompactorOptions): void {
  // Joined first, so that at shutdown the scheduler sees a draft in flight before the summarizer cancels it.
  const strategy: Strategy = { ...options, summarize: (ctx, request) => summarize(ctx, request) };
  joinScheduler(pi, { strategy });
  const summarize = createSummarizer(pi);
  trackInput(pi);
  fitOwnMessages(pi);
}
