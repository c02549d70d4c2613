import type { Turn } from "./turns.ts";

/**
 * Chooses where a compaction cuts.
 *
 * @param turns What follows the latest summary, oldest first.
 * @param tailTokens How much there is room to keep.
 * @returns The index of the first turn to keep. If that would leave the window full, or it throws, the default is used.
 */
export type Cut = (turns: readonly Turn[], tailTokens: number) => number;

/** The default: as many of the newest turns as fit, and always the last. */
export const keepNewestTurns: Cut = (turns, tailTokens) => {
  let index = Math.max(0, turns.length - 1);
  let kept = turns[index]?.tokens ?? 0;
  while (index > 0) {
    kept += turns[index - 1]?.tokens ?? 0;
    if (kept > tailTokens) break;
    index--;
  }
  return index;
};
