import type { ModelRequest, TokenUsage } from "@pi-compact-kit/testkit";
import { sum } from "../statistics.ts";
import { type Clock, createClock } from "./clock.ts";
import { play } from "./play.ts";
import type { Script } from "./script.ts";
import { PLAIN_PI, type Side } from "./sides.ts";
import { openStage, PRICES } from "./stage.ts";
import { summariesIn } from "./stand-in.ts";

export type SideResult = Awaited<ReturnType<typeof replaySide>>;

/** One script at one window. The first side is plain Pi. */
export interface Comparison {
  session: string;
  tokens: number;
  window: number;
  sides: SideResult[];
}

const KINDS = Object.keys(PRICES) as (keyof TokenUsage)[];
const tokensOf = (requests: readonly ModelRequest[], kind: keyof TokenUsage) =>
  sum(requests.map(({ usage }) => usage?.[kind] ?? 0));
const dollars = (requests: readonly ModelRequest[], kinds = KINDS) =>
  sum(kinds.map((kind) => tokensOf(requests, kind) * PRICES[kind])) / 1e6;

export async function compare(script: Script, window: number, ours: Side[]): Promise<Comparison> {
  const sides = await Promise.all([PLAIN_PI, ...ours].map((side) => replaySide(script, window, side)));
  return { session: script.name, tokens: script.tokens, window, sides };
}

async function replaySide(script: Script, window: number, side: Side) {
  await using stage = await openStage(side, window, script.tools);
  const { pi, model } = stage;
  const clock = createClock(stage);
  const { turns, ...course } = await play(script, stage, clock);
  const stats = await pi.stats();

  const total = dollars(model.requests);
  const summaries = describeSummaries(clock);
  const waits = turns.map(({ waitedMs, busyMs }) => waitedMs + busyMs);
  const spread = (sizes: number[]) => ({ mean: sum(sizes) / (sizes.length || 1), peak: Math.max(0, ...sizes) });
  const refusedAs = (requests: readonly ModelRequest[]) => requests.filter(({ refused }) => refused === "overflow");
  return {
    side: side.name,
    threshold: clock.state.threshold,
    blocked: {
      totalMs: sum(waits),
      cpuMs: sum(turns.map(({ busyMs }) => busyMs)),
      longestMs: Math.max(0, ...waits),
    },
    cost: {
      total,
      cacheRead: dollars(model.turns, ["cacheRead"]),
      cacheWrite: dollars(model.turns, ["cacheWrite", "input"]),
      output: dollars(model.turns, ["output"]),
      summarizer: dollars(model.summaries),
      discarded: sum(summaries.map(({ used, cost }) => (used ? 0 : cost))),
    },
    context: spread(turns.map(({ tokens }) => tokens)),
    contextWithoutHuge: spread(turns.map(({ tokens, hugeTokens }) => tokens - hugeTokens)),
    ...course,
    overflows: refusedAs(model.turns).length,
    summaryOverflows: refusedAs(model.summaries).length,
    malformedRequests: model.requests.filter(({ refused }) => refused && refused !== "overflow").length,
    extensionErrors: pi.errors.map(({ event, error }) => `${event}: ${error}`),
    warnings: pi.notices.filter(({ level }) => level !== "info").map(({ message }) => message),
    /** Pi's session totals are what the server billed. */
    totalsMatch:
      Math.abs(stats.cost - total) < 1e-6 &&
      KINDS.every((kind) => stats.tokens[kind] === tokensOf(model.requests, kind)),
    compactions: clock.compactions,
    summaries,
    turns,
  };
}

/** A summary is used when it is in a compaction, or when one that is was written from it. */
function describeSummaries({ summaries, compactions }: Clock) {
  const used = new Set(compactions.flatMap(({ summary }) => summariesIn(summary)));
  for (const index of used) for (const source of summaries[index]?.sources ?? []) used.add(source);
  return summaries.map(({ request, startedAt }, index) => ({
    startedAt,
    inputTokens: request.inputTokens,
    cost: dollars([request]),
    aborted: request.aborted,
    used: used.has(index),
  }));
}
