import {
  buildSessionProjection,
  calculateContextTokens,
  type ExtensionContext,
  estimateTokens,
  getLastAssistantUsage,
  getLatestCompactionEntry,
  type ProjectedSessionEntry,
  type SessionEntry,
} from "@earendil-works/pi-coding-agent";
import { countTokens } from "../transcript/text.ts";
import type { Limits } from "./limits.ts";

/** The context as it stands. */
export interface ContextSize {
  tokens: number;
  /** The branch from the first entry that the latest compaction kept. */
  recent: SessionEntry[];
  /** What follows the latest summary. */
  entries: ProjectedSessionEntry[];
  /** The provider's tokens to one of Pi's estimate. At least 1. */
  scale: number;
  /** What no compaction frees. */
  fixedTokens: number;
  /** Like `scale`, but before any compaction it takes all tokens that the text does not explain to be freeable. */
  gainScale: number;
}

/** Tokenizers count up to this much more than `countTokens` does. */
const TOKENIZER_SPREAD = 1.5;

export function measureContext(ctx: ExtensionContext, { fixedTokens }: Limits): ContextSize {
  const recent = recentBranch(ctx);
  const latest = getLatestCompactionEntry(recent);
  const all = buildSessionProjection(recent).entries;
  const estimate = estimateEntries(all);
  const tokens = reportedTokens(all, recent) ?? fixedTokens + estimate;
  const entries = latest ? all.slice(1) : all;
  const ratio = (fixed: number) => Math.max(1, (tokens - fixed) / Math.max(1, estimate));
  const plausible = ratio(fixedTokens) > TOKENIZER_SPREAD ? density(all) * TOKENIZER_SPREAD : TOKENIZER_SPREAD;
  const explained = Math.min(ratio(fixedTokens), plausible);
  if (!latest) return { tokens, recent, entries, fixedTokens, scale: explained, gainScale: ratio(fixedTokens) };

  // Tokens that the text does not explain may be hidden reasoning, which a compaction frees, or what a hook or a
  // gateway adds to every request. Those that were still there straight after the compaction are taken for the second.
  const firstReply = recent.slice(recent.indexOf(latest)).find((entry) => getLastAssistantUsage([entry]));
  const upToReply = all.slice(0, all.findIndex(({ sourceEntry }) => sourceEntry === firstReply) + 1);
  const usage = firstReply && getLastAssistantUsage([firstReply]);
  const outlasted = usage ? calculateContextTokens(usage) - estimateEntries(upToReply) * explained : 0;
  const fixed = Math.max(fixedTokens, Math.min(outlasted, tokens - estimate * explained));
  return { tokens, recent, entries, fixedTokens: fixed, scale: ratio(fixed), gainScale: ratio(fixed) };
}

/** It projects to the same context as `getBranch()`, in a time that does not grow with the session. */
function recentBranch({ sessionManager }: ExtensionContext): SessionEntry[] {
  const recent: SessionEntry[] = [];
  let firstKept: string | undefined;
  for (let entry = sessionManager.getLeafEntry(); entry; entry = sessionManager.getEntry(entry.parentId ?? "")) {
    recent.push(entry);
    if (entry.type === "compaction") firstKept ??= entry.firstKeptEntryId ?? entry.id;
    if (firstKept && entry.id === firstKept) break;
  }
  return recent.reverse();
}

/**
 * The last reply's usage plus an estimate of what followed it, unless a compaction or an edit has outdated that usage.
 * `ctx.getContextUsage()` gives the same figure, but projects the whole session twice for it.
 */
function reportedTokens(entries: readonly ProjectedSessionEntry[], branch: SessionEntry[]): number | undefined {
  const index = entries.findLastIndex(
    ({ sourceEntry, messages }) => messages.length > 0 && getLastAssistantUsage([sourceEntry]),
  );
  const reply = entries[index]?.sourceEntry;
  const newest = branch.findLast(
    (entry) => entry === reply || entry.type === "compaction" || entry.type === "context_edit",
  );
  const usage = newest && getLastAssistantUsage([newest]);
  return usage && calculateContextTokens(usage) + estimateEntries(entries.slice(index + 1));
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
