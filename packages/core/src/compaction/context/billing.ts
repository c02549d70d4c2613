import { type Api, getPromptCacheTtlMs, type Model } from "@earendil-works/pi-ai";
import type { SessionEntry } from "@earendil-works/pi-coding-agent";

export type Cost = Model<Api>["cost"];

/** What the context has been costing. */
export interface Billing {
  cost?: Cost;
  /** Each request since the latest compaction: its input, and how much of the one before the cache failed to supply. */
  requests: { tokens: number; missed: number }[];
  /** What those requests cost, in dollars. */
  spent: number;
  /** When the provider forgets the context, so that the next request pays for all of it again. */
  coldAt: number;
}

/** Few models declare a lifetime, and some caches last for hours. */
const UNDECLARED_LIFETIME_MS = 60 * 60_000;

export function readBilling(branch: readonly SessionEntry[], model: Model<Api> | undefined): Billing {
  const requests: Billing["requests"] = [];
  let spent = 0;
  let usedAt = 0;
  for (const entry of branch.slice(branch.findLastIndex(({ type }) => type === "compaction") + 1)) {
    if (entry.type === "usage" && entry.kind === "cache_warm") usedAt = Date.parse(entry.timestamp);
    if (entry.type !== "message" || entry.message.role !== "assistant") continue;
    const { usage, provider, model: id } = entry.message;
    const tokens = usage ? usage.input + usage.cacheRead + usage.cacheWrite : 0;
    if (!tokens) continue;
    requests.push({ tokens, missed: Math.max(0, (requests.at(-1)?.tokens ?? 0) - usage.cacheRead) });
    spent += usage.cost?.total ?? 0;
    usedAt = provider === model?.provider && id === model.id ? Date.parse(entry.timestamp) : 0;
  }
  const lifetime = (model && getPromptCacheTtlMs(model, {})) ?? UNDECLARED_LIFETIME_MS;
  return { cost: model?.cost, requests, spent, coldAt: usedAt && usedAt + lifetime };
}

/** Dollars per token for a request of this size. A price tier reprices the whole request. */
export function ratesAt(cost: Cost | undefined, tokens: number) {
  const tiers = cost?.tiers?.filter(({ inputTokensAbove }) => tokens > inputTokensAbove) ?? [];
  const rates = tiers.toSorted((a, b) => b.inputTokensAbove - a.inputTokensAbove)[0] ?? cost;
  const { input = 0, output = 0, cacheRead = 0, cacheWrite = 0 } = rates ?? {};
  return { input: input / 1e6, output: output / 1e6, read: cacheRead / 1e6, write: (cacheWrite || input) / 1e6 };
}
