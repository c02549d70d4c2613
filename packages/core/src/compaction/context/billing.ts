import type { Api, Model } from "@earendil-works/pi-ai";
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { cacheLifetimeMs, isLocalModel } from "../../host/models.ts";

export type Cost = Model<Api>["cost"];

/** What the context has been costing. */
export interface Billing {
  /** From {@link pricesOf}. */
  cost?: Cost;
  /** Each request since the latest compaction: its input, and how much of the one before the cache failed to supply. */
  requests: { tokens: number; missed: number }[];
  /** What those requests cost, at those prices. */
  spent: number;
  /** When the provider forgets the context, so that the next request pays for all of it again. */
  coldAt: number;
}

/** What hosted models mostly charge, in proportion. */
const USUAL_PRICES: Cost = { input: 1, output: 5, cacheRead: 0.1, cacheWrite: 1 };

/** The prices to decide by, and not to show. A subscription lists none, but its allowance is used up in the same way. */
export function pricesOf(model: Model<Api>): Cost {
  return model.cost.input || model.cost.output || isLocalModel(model) ? model.cost : USUAL_PRICES;
}

export function readBilling(branch: readonly SessionEntry[], model: Model<Api> | undefined): Billing {
  const requests: Billing["requests"] = [];
  const cost = model && pricesOf(model);
  let spent = 0;
  let usedAt = 0;
  for (const entry of branch.slice(branch.findLastIndex(({ type }) => type === "compaction") + 1)) {
    if (entry.type === "usage" && entry.kind === "cache_warm") usedAt = Date.parse(entry.timestamp);
    if (entry.type !== "message" || entry.message.role !== "assistant") continue;
    const { usage, provider, model: id } = entry.message;
    const tokens = usage ? usage.input + usage.cacheRead + usage.cacheWrite : 0;
    if (!tokens) continue;
    requests.push({ tokens, missed: Math.max(0, (requests.at(-1)?.tokens ?? 0) - usage.cacheRead) });
    const { read, write, output } = ratesAt(cost, tokens);
    spent += usage.cost?.total || usage.cacheRead * read + (tokens - usage.cacheRead) * write + usage.output * output;
    usedAt = provider === model?.provider && id === model.id ? Date.parse(entry.timestamp) : 0;
  }
  return { cost, requests, spent, coldAt: model && usedAt ? usedAt + cacheLifetimeMs(model) : 0 };
}

/** Dollars per token for a request of this size. A price tier reprices the whole request. */
export function ratesAt(cost: Cost | undefined, tokens: number) {
  const tiers = cost?.tiers?.filter(({ inputTokensAbove }) => tokens > inputTokensAbove) ?? [];
  const rates = tiers.toSorted((a, b) => b.inputTokensAbove - a.inputTokensAbove)[0] ?? cost;
  const { input = 0, output = 0, cacheRead = 0, cacheWrite = 0 } = rates ?? {};
  // A lower price for writing is a fee for storage, or means that the provider caches unasked.
  const write = Math.max(cacheWrite, input);
  return { input: input / 1e6, output: output / 1e6, read: cacheRead / 1e6, write: write / 1e6 };
}
