import type { Settings } from "../../config/settings.ts";

type Setting = Settings["compaction"]["recordTokens"];

const USUAL_TOKENS = 9000;
/** The record's tags and headings, which leave the rest to the user's words. */
export const FRAME_TOKENS = 120;
/** For `[2025-01-06]` and its line break. */
export const DAY_TOKENS = 4;

/** The record's usual size: `recordTokens`, and at most 5% of the window. A window of 0 is unknown. */
export function recordBudget(recordTokens: Setting, contextWindow: number): number {
  return Math.floor(Math.min(recordTokens === "auto" ? USUAL_TOKENS : recordTokens, (contextWindow || Infinity) / 20));
}

/** The most that the record grows to: the user's words get a tenth of the window, unless `recordTokens` is a number. */
export function recordLimit(recordTokens: Setting, contextWindow: number): number {
  const usual = recordBudget(recordTokens, contextWindow);
  const grown = grownBudget(usual, (contextWindow || usual * 20) / 10);
  return Math.floor(Math.min(grown, recordTokens === "auto" ? Infinity : recordTokens));
}

/** The usual size has room for what most users type in a session. What they type beyond that is added to it. */
export function grownBudget(usual: number, wordTokens: number): number {
  return usual + Math.max(0, wordTokens - Math.min(3300, usual * 0.7));
}
