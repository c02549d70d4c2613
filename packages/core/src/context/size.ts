import {
  buildSessionProjection,
  type ExtensionContext,
  estimateTokens,
  getLatestCompactionEntry,
  type ProjectedSessionEntry,
  type SessionEntry,
} from "@earendil-works/pi-coding-agent";
import { countTokens } from "../transcript/text.ts";
import type { Limits } from "./limits.ts";

/** The context as it stands. */
export interface ContextSize {
  tokens: number;
  branch: SessionEntry[];
  /** What follows the latest summary. */
  entries: ProjectedSessionEntry[];
  /** The provider's tokens to one of Pi's estimate, as far as the text explains them. At least 1. */
  scale: number;
  /** What no compaction frees. */
  fixedTokens: number;
  /** Like `scale`, for judging what a compaction would free. */
  gainScale: number;
}

/** Tokenizers count up to this much more than `countTokens` does. */
const TOKENIZER_SPREAD = 1.5;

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
  const reported = Math.max(1, (tokens - fixedTokens) / Math.max(1, estimate));
  const scale = reported > TOKENIZER_SPREAD ? Math.min(reported, density(all) * TOKENIZER_SPREAD) : reported;
  // The rest may be hidden reasoning, which a compaction frees, or what a hook or a gateway adds to every request.
  // It is taken for the first, until it has outlasted a compaction.
  return {
    tokens,
    branch,
    entries: latest ? all.slice(1) : all,
    scale,
    fixedTokens: latest ? fixedTokens + (reported - scale) * estimate : fixedTokens,
    gainScale: latest ? scale : reported,
  };
}

/** How far Pi's estimate is too low for the script that the text is in: about 4 for Korean or Chinese. */
function density(entries: readonly ProjectedSessionEntry[]): number {
  const skipImages = (key: string, value: unknown) => (key === "data" || key === "details" ? undefined : value);
  const text = JSON.stringify(
    entries.flatMap(({ messages }) => messages.filter(({ role }) => role !== "system")),
    skipImages,
  );
  return countTokens(text) / (text.length / 4);
}

/** Pi's estimate of the entries' messages. System messages are counted among the fixed tokens instead. */
export function estimateEntries(entries: readonly ProjectedSessionEntry[]): number {
  let tokens = 0;
  for (const { messages } of entries) {
    for (const message of messages) if (message.role !== "system") tokens += estimateTokens(message);
  }
  return tokens;
}
