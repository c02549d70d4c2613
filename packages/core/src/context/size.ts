import {
  buildSessionProjection,
  type ExtensionContext,
  estimateTokens,
  getLatestCompactionEntry,
  type ProjectedSessionEntry,
  type SessionEntry,
} from "@earendil-works/pi-coding-agent";
import type { Limits } from "./limits.ts";

/** The context as it stands. */
export interface ContextSize {
  tokens: number;
  branch: SessionEntry[];
  /** What follows the latest summary. */
  entries: ProjectedSessionEntry[];
  /** The provider's tokens to one of Pi's estimate, which is far too low for Korean or Chinese. At least 1. */
  scale: number;
}

export function measureContext(ctx: ExtensionContext, { fixedTokens }: Limits): ContextSize {
  const branch = ctx.sessionManager.getBranch();
  // Projecting from the first kept entry gives the same context, in a time that does not grow with the session.
  const latest = getLatestCompactionEntry(branch);
  const start = latest
    ? branch.slice(0, branch.lastIndexOf(latest)).findLastIndex(({ id }) => id === latest.firstKeptEntryId)
    : 0;
  const all = buildSessionProjection(branch.slice(Math.max(0, start))).entries;
  const estimate = estimateEntries(all);
  // After a compaction, Pi has no figure until a reply reports usage, and some providers never report any.
  const tokens = ctx.getContextUsage()?.tokens ?? fixedTokens + estimate;
  return {
    tokens,
    branch,
    entries: all[0]?.sourceEntry.type === "compaction" ? all.slice(1) : all,
    scale: Math.max(1, (tokens - fixedTokens) / Math.max(1, estimate)),
  };
}

/** Pi's estimate of the entries' messages. System messages are counted among the fixed tokens instead. */
export function estimateEntries(entries: readonly ProjectedSessionEntry[]): number {
  let tokens = 0;
  for (const { messages } of entries) {
    for (const message of messages) if (message.role !== "system") tokens += estimateTokens(message);
  }
  return tokens;
}

/** Whether freeing this much repays a summary and the loss of the provider's prompt cache. */
export function worthFreeing(tokens: number, threshold: number): boolean {
  return tokens >= Math.min(10_000, Math.max(threshold / 10, Math.min(2000, threshold / 4)));
}
