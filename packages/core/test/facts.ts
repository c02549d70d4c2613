import { toLimits } from "../src/compaction/context/limits.ts";
import { summaryBudget } from "../src/compaction/when/plan.ts";

export const PRICES = { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 };
export const NOW = 10_000_000;

const turn = (tokens, index) => ({
  id: `t${index}`,
  role: "assistant",
  tokens,
  summarizerTokens: tokens / 2,
  entries: ["a", "b"].map((part) => ({ sourceEntry: { id: `t${index}${part}` }, messages: [] })),
});

/** A session of `tokens` in turns of 2K, on a warm cache, with both extensions unless `compactor` is false. */
export function facts({
  tokens,
  window = 200_000,
  fixedTokens = 2000,
  sizes,
  compactor,
  requests = [],
  spent = 10,
  cold,
  ...rest
}) {
  const turns = (sizes ?? Array(Math.round((tokens - fixedTokens) / 2000)).fill(2000)).map(turn);
  const limits = toLimits({ window, enabled: true, reserveTokens: 16_384, keepTokens: 20_000, fixedTokens });
  const snapshot = {
    ...limits,
    now: NOW,
    tokens: tokens ?? sizes.reduce((sum, size) => sum + size, fixedTokens),
    turns,
    summaryTokens: 0,
    piCut: Math.max(0, turns.length - 10),
    task: [],
    carriedTask: [],
    words: { typed: 0, relayed: 0, byEntry: new Map() },
    billing: { cost: PRICES, requests, spent, coldAt: cold ? 0 : NOW + 300_000 },
    refetched: 0,
    recoveredAt: 0,
    model: "a/main",
    interactive: true,
    ...rest,
  };
  const own = { writes: "ahead", budget: summaryBudget(snapshot, "auto"), cost: PRICES, drafted: 0, owed: false };
  return { ...snapshot, compactor: compactor === false ? undefined : { ...own, ...compactor } };
}
