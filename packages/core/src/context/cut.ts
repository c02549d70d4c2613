import type { ProjectedSessionEntry } from "@earendil-works/pi-coding-agent";
import { estimateEntries } from "./size.ts";

/** Sizes of the kept tail, in Pi's estimated tokens. */
export interface TailBudget {
  /** As in Pi, the message that crosses this size is still kept. */
  keep: number;
  /** The tail stays within this, unless its last turn alone is larger. */
  fit?: number;
  /** A last turn larger than this is not kept either. */
  max?: number;
}

/**
 * Splits entries into those to summarize and the tail to keep, never between a tool call and its results. With `keep`
 * alone it predicts Pi's cut: Pi's exported `findCutPoint` ignores context edits and cannot bound the tail.
 *
 * @returns The index of the first kept entry, which is `entries.length` when none is kept, and the size of each side.
 */
export function chooseCut(entries: readonly ProjectedSessionEntry[], budget: TailBudget) {
  const { keep, fit = Infinity, max = Infinity } = budget;
  let cut = { index: entries.length, tailTokens: 0 };
  let tailTokens = 0;
  let amongResults = false;
  for (let index = entries.length - 1; index >= 0; index--) {
    const entry = entries[index] as ProjectedSessionEntry;
    const role = entry.messages[0]?.role;
    if (!role || role === "system") continue;
    const newerTokens = tailTokens;
    tailTokens += estimateEntries([entry]);
    if (role === "toolResult" || role === "assistant") amongResults = role === "toolResult";
    if (amongResults) continue;
    const lastTurn = cut.index === entries.length;
    if (lastTurn ? tailTokens > max : newerTokens >= keep || tailTokens > fit) break;
    cut = { index, tailTokens };
  }
  return { ...cut, freedTokens: estimateEntries(entries.slice(0, cut.index)) };
}
