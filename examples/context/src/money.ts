import type { ModelCost } from "@earendil-works/pi-ai";
import { calculateContextTokens, getLastAssistantUsage, type SessionEntry } from "@earendil-works/pi-coding-agent";
import { ratesAt } from "@pi-compact-kit/core/context";
import { isUndo } from "./compactions.ts";

export interface Amount {
  tokens: number;
  dollars: number;
}

export interface Spending extends Amount {
  /** Some request ended before it reported its usage. */
  estimated: boolean;
}

/** What writing summaries has used, including drafts that were thrown away. */
export function spentOnSummaries(entries: readonly SessionEntry[]): Spending {
  const spent = { tokens: 0, dollars: 0, estimated: false };
  for (const entry of entries) {
    const paid = entry.type === "compaction" || (entry.type === "usage" && entry.kind === "compaction");
    if (!paid || !entry.usage) continue;
    spent.tokens += calculateContextTokens(entry.usage);
    spent.dollars += entry.usage.cost?.total ?? 0;
    spent.estimated ||= entry.type === "usage" && entry.note === "estimated";
  }
  return spent;
}

/**
 * Estimates the input that compacting has saved, against the same session compacted only at `limit`. Tokens that were
 * not sent again are priced as cache reads, and each side pays to cache its context again after a compaction.
 */
export function savedByCompacting(
  branch: readonly SessionEntry[],
  limit: number,
  pricesOf: (provider: string, model: string) => ModelCost | undefined,
): Amount {
  const saved = { tokens: 0, dollars: 0 };
  /** How much larger the other session's context is. */
  let extra = 0;
  let previous = 0;
  let compactedSize = 0;
  let change: "compaction" | "undo" | undefined;

  for (const entry of branch) {
    if (entry.type === "compaction") {
      change = isUndo(entry) ? "undo" : "compaction";
      if (change === "compaction") previous = Math.max(previous, entry.tokensBefore || 0);
    }
    const usage = getLastAssistantUsage([entry]);
    if (!usage || entry.type !== "message" || entry.message.role !== "assistant") continue;
    const size = calculateContextTokens(usage);
    let recached = 0;
    if (change) {
      extra += previous - size;
      recached -= size;
      if (change === "compaction") compactedSize = size;
    }
    if (extra > 0 && size + extra > limit) {
      extra = compactedSize - size;
      recached += compactedSize;
    }
    previous = size;
    change = undefined;
    if (!extra && !recached) continue;

    const prices = pricesOf(entry.message.provider, entry.message.model);
    const { write } = ratesAt(prices, size);
    const reading = (tokens: number) => {
      const { read, input } = ratesAt(prices, tokens);
      return tokens * (read || input);
    };
    saved.tokens += extra;
    saved.dollars += reading(size + extra) - reading(size) + recached * write - reading(recached);
  }
  return saved;
}
