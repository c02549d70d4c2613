import type { Settings } from "../../config/settings.ts";

type Setting = Settings["compaction"]["recordTokens"];

const USUAL_TOKENS = 9000;

/** The record's usual size: `recordTokens`, and at most 5% of the window. A window of 0 is unknown. */
export function recordBudget(recordTokens: Setting, contextWindow: number): number {
  return Math.floor(Math.min(recordTokens === "auto" ? USUAL_TOKENS : recordTokens, (contextWindow || Infinity) / 20));
}
