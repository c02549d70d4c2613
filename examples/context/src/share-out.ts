import {
  getLastAssistantUsage,
  type SessionEntry,
  sessionEntryToContextMessages,
} from "@earendil-works/pi-coding-agent";
import { projectContext } from "@pi-compact-kit/core/host";
import { currentSummary } from "@pi-compact-kit/core/transcript";
import { type Item, readItems } from "./items.ts";

/** A count that is more than this many times the text's estimate is not put down to the tokenizer. */
const MOST_EXPLAINED = 1.5;

export const sumTokens = (items: readonly Item[]) => items.reduce((sum, { tokens }) => sum + tokens, 0);

/**
 * Divides the context's size among its items, by the length of each.
 *
 * @param count How much of `tokens` the provider has counted, if any.
 * @returns `since` is what has come after that count. With `items`, it adds up to `tokens` exactly.
 */
export function shareOut(branch: SessionEntry[], fixed: readonly Item[], tokens: number, count?: number) {
  const entries = projectContext(branch);
  const summary = currentSummary(branch);
  // The kit sends the request in hand after the summary, although its entries have been compacted.
  const carried = summary?.details?.carried?.ids ?? [];
  const added = branch.filter(({ id }) => carried.includes(id));
  entries.unshift(
    ...added.map((sourceEntry) => ({ sourceEntry, messages: sessionEntryToContextMessages(sourceEntry) })),
  );
  const { items: sent, ends } = readItems(entries, summary?.text);
  if (count === undefined) return { items: scale([...fixed, ...sent], tokens), since: [] };

  const end = ends[entries.findLastIndex(({ sourceEntry }) => getLastAssistantUsage([sourceEntry]))] ?? 0;
  const counted = [...fixed, ...sent.slice(0, end)];
  const explained = Math.min(count, Math.round(sumTokens(counted) * MOST_EXPLAINED));
  const name = "Unexplained: hidden reasoning, dense text, or added on the way";
  const rest: Item = { part: "unexplained", name, tokens: count - explained };
  return { items: [...scale(counted, explained), rest], since: scale(sent.slice(end), tokens - count) };
}

function scale(items: readonly Item[], total: number): Item[] {
  const estimate = sumTokens(items) || 1;
  let seen = 0;
  let given = 0;
  // Rounding the running total, and not each item, loses no token.
  return items.map((item) => {
    seen += item.tokens;
    const tokens = Math.round((seen / estimate) * total) - given;
    given += tokens;
    return { ...item, tokens };
  });
}
