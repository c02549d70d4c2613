import type { Limits } from "./limits.ts";

type Floor = Pick<Limits, "fixedTokens" | "keepTokens">;

/** Whether the system prompt and tools leave no compaction room to land well under the threshold. */
export function isOutOfReach(threshold: number, { fixedTokens }: Floor): boolean {
  return fixedTokens > threshold * 0.7;
}

/**
 * Whether freeing this much repays a summary and the loss of the provider's prompt cache.
 *
 * @param floor For a compaction that could be put off. Where the threshold is out of reach the next one would be due
 * at once, so it takes more.
 */
export function worthFreeing(tokens: number, threshold: number, floor?: Floor): boolean {
  if (floor && isOutOfReach(threshold, floor))
    return tokens >= Math.min(15_000, Math.max(threshold, floor.keepTokens) / 2);
  return tokens >= Math.min(10_000, Math.max(threshold / 10, Math.min(2000, threshold / 4)));
}

/** How long to leave a summarizer alone after this many failures in a row: 2 minutes, doubling up to 30. */
export function cooldownMs(failures: number): number {
  return Math.min(2 ** failures, 30) * 60_000;
}
