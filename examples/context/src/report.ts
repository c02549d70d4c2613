import type { ModelCost } from "@earendil-works/pi-ai";
import {
  type ExtensionAPI,
  type ExtensionCommandContext,
  getLastAssistantUsage,
} from "@earendil-works/pi-coding-agent";
import type { Limits } from "@pi-compact-kit/core/context";
import { formatTokens, modelName } from "@pi-compact-kit/core/host";
import { type Item, readFixedItems } from "./items.ts";
import { type Amount, type Spending, savedByCompacting, spentOnSummaries } from "./money.ts";
import { PARTS, type Part } from "./parts.ts";
import { shareOut, sumTokens } from "./share-out.ts";
import { readSize } from "./size.ts";

/** Everything that the screen shows, as plain data. */
export interface Report {
  model: string;
  /** 0 when unknown. */
  window: number;
  tokens: number;
  /** The provider's last count, or why there is none for this context. */
  count: number | "no reply" | "changed";
  parts: { part: Part; tokens: number }[];
  marks: { threshold?: number; limit?: number };
  largest: Item[];
  next: string;
  spent: Spending;
  saved: Amount;
  /** Until then, a draft has had no chance to save anything. */
  hasCompacted: boolean;
}

const LARGEST = 10;

export async function readReport(pi: ExtensionAPI, ctx: ExtensionCommandContext): Promise<Report> {
  const { tokens, count, schedule, limits } = await readSize(pi, ctx);
  const { window, limit } = schedule ?? limits;
  const branch = ctx.sessionManager.getBranch();
  const { items, since } = shareOut(branch, readFixedItems(pi, ctx), tokens, count);

  const sizes: Partial<Record<Part, number>> = { since: sumTokens(since), free: Math.max(0, window - tokens) };
  for (const item of items) sizes[item.part] = (sizes[item.part] ?? 0) + item.tokens;

  const prices = new Map<string, ModelCost | undefined>();
  const pricesOf = (provider: string, id: string) => {
    const name = modelName({ provider, id });
    if (!prices.has(name)) prices.set(name, ctx.modelRegistry.find(provider, id)?.cost);
    return prices.get(name);
  };

  return {
    model: ctx.model ? modelName(ctx.model) : "no model",
    window,
    tokens,
    count: count ?? (getLastAssistantUsage(branch) ? "changed" : "no reply"),
    parts: (Object.keys(PARTS) as Part[]).map((part) => ({ part, tokens: sizes[part] ?? 0 })),
    marks: {
      threshold: schedule && schedule.threshold < limit ? schedule.threshold : undefined,
      limit: window > 0 ? limit : undefined,
    },
    largest: [...items, ...since]
      .filter((item) => item.tokens > 0)
      .sort((a, b) => b.tokens - a.tokens)
      .slice(0, LARGEST),
    next: schedule?.next ?? whatPiDoes(limits, tokens),
    spent: spentOnSummaries(ctx.sessionManager.getEntries()),
    saved: savedByCompacting(branch, limit, pricesOf),
    hasCompacted: branch.some(({ type }) => type === "compaction"),
  };
}

function whatPiDoes({ enabled, window, limit }: Limits, tokens: number): string {
  if (!enabled) return "Nothing compacts by itself, because Pi's compaction is off. /compact does it now.";
  if (window <= 0) return "Pi compacts only after an overflow, because this model's window is unknown.";
  if (tokens > limit) return `Pi compacts next, because the context is over its limit of ${formatTokens(limit)}.`;
  return `Pi compacts at its limit of ${formatTokens(limit)}, in ${formatTokens(limit - tokens)} more tokens.`;
}
