import { calculateCost, type Model } from "@earendil-works/pi-ai";
import type { Cost, TokenUsage } from "@pi-compact-kit/testkit";

export const PRICES = { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 };
export const KINDS = Object.keys(PRICES) as (keyof TokenUsage)[];
export const CACHE_LIFETIME_MS = 5 * 60_000;

export type ReplayModel = ReturnType<typeof replayModel>;

/** The stand-in model. With a `tier`, every price is `factor` times as high for a request of more than `above`. */
export function replayModel(contextWindow: number, tier?: { above: number; factor: number }) {
  const cost: Cost = { ...PRICES };
  if (tier) {
    const raised = { ...PRICES, inputTokensAbove: tier.above };
    for (const kind of KINDS) raised[kind] *= tier.factor;
    cost.tiers = [raised];
  }
  return { id: "main", contextWindow, cost, promptCache: { short: CACHE_LIFETIME_MS / 1000 } };
}

/** The dollars for each kind of token in one request, and their total, as Pi works them out. */
export function price({ cost }: ReplayModel, tokens: Partial<TokenUsage> = {}) {
  const none = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  const usage = { ...none, ...tokens, totalTokens: 0, cost: { ...none, total: 0 } };
  return calculateCost({ cost } as Model<string>, usage);
}
