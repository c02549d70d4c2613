import {
  buildSessionProjection,
  calculateContextTokens,
  getLastAssistantUsage,
  type SessionEntry,
  sessionEntryToContextMessages,
} from "@earendil-works/pi-coding-agent";
import { currentSummary } from "@pi-compact-kit/core/transcript";
import { type Item, readItems } from "./items.ts";

export interface Measure {
  /** The provider's last count, or why there is none for this context. */
  count: number | "no reply" | "compaction" | "context_edit";
  /** With a count, these add up to it exactly. Without one, they are estimates of everything. */
  items: Item[];
  /** Estimates of what has come after the count. */
  since: Item[];
  /** Both together. */
  tokens: number;
  /** What the text alone suggests for both. */
  estimate: number;
}

/** Tokenizers count up to this much more than we estimate. The rest is hidden reasoning, or a gateway's or a hook's. */
export const TOKENIZER_SPREAD = 1.5;

export const sumTokens = (items: readonly Item[]) => items.reduce((sum, { tokens }) => sum + tokens, 0);

/** Divides the context at the end of `branch` into items. A provider reports only a total, which is shared out by size. */
export function measure(branch: SessionEntry[], fixed: readonly Item[]): Measure {
  const { entries } = buildSessionProjection(branch);
  const summary = currentSummary(branch);
  // The kit sends the request in hand after the summary, although its entries have been compacted.
  const carried = summary?.details?.carried?.ids ?? [];
  const added = branch.filter(({ id }) => carried.includes(id));
  entries.unshift(
    ...added.map((sourceEntry) => ({ sourceEntry, messages: sessionEntryToContextMessages(sourceEntry) })),
  );
  const { items: sent, ends } = readItems(entries, summary?.text);
  const all = fixed.concat(sent);
  const estimate = sumTokens(all);
  const uncounted = { items: all, since: [], tokens: estimate, estimate };

  const last = branch.findLast(
    (entry) => entry.type === "compaction" || entry.type === "context_edit" || getLastAssistantUsage([entry]),
  );
  if (last?.type === "compaction" || last?.type === "context_edit") return { ...uncounted, count: last.type };
  const usage = last && getLastAssistantUsage([last]);
  if (!usage) return { ...uncounted, count: "no reply" };

  const count = calculateContextTokens(usage);
  const since = sent.slice(ends[entries.findLastIndex(({ sourceEntry }) => sourceEntry === last)]);
  const items = shareOut(count, all.slice(0, all.length - since.length));
  return { count, items, since, tokens: count + sumTokens(since), estimate };
}

function shareOut(count: number, items: readonly Item[]): Item[] {
  const estimate = sumTokens(items);
  const explained = Math.min(count, Math.round(estimate * TOKENIZER_SPREAD));
  let seen = 0;
  let given = 0;
  // Rounding the running total, and not each item, loses no token.
  const shares = items.map(({ part, name, tokens: size }) => {
    seen += size;
    const tokens = Math.round((seen / (estimate || 1)) * explained) - given;
    given += tokens;
    return { part, name, tokens };
  });
  const name = "Unexplained: hidden reasoning, dense text, or added on the way";
  return [...shares, { part: "unexplained", name, tokens: count - given }];
}
