import {
  calculateContextTokens,
  getLastAssistantUsage,
  getLatestCompactionEntry,
  type ProjectedSessionEntry,
  type SessionEntry,
} from "@earendil-works/pi-coding-agent";
import { projectContext } from "../../host/index.ts";
import { type CurrentSummary, currentSummary } from "../../transcript/current-summary.ts";
import { countTokens } from "../../transcript/text.ts";
import { createEstimate, type Estimate } from "./turns.ts";

/** The size of the context in the provider's tokens, and how to convert Pi's estimate to them. */
export interface Size {
  tokens: number;
  /** Until a reply reports on a changed context, its size is scaled as the last one was, or else guessed. */
  source: "reported" | "scaled" | "guessed";
  /** What Pi takes the size to be, at least. */
  piTokens: number;
  /** What no compaction frees. */
  fixedTokens: number;
  /** The provider's tokens to one of Pi's estimate. At least 1. */
  scale: number;
}

interface SizeInput {
  branch: SessionEntry[];
  entries: readonly ProjectedSessionEntry[];
  estimate: Estimate;
  /** The system prompt and tools. */
  fixedTokens: number;
  summary: CurrentSummary | undefined;
  /** From the last size that was reported. */
  lastScale?: number;
}

/** Tokenizers count up to this much more than `countTokens` does. */
const TOKENIZER_SPREAD = 1.5;

export function measureSize({ branch, entries, estimate, fixedTokens, summary, lastScale }: SizeInput): Size {
  // What we add to each request, beyond what Pi projects: a revision's growth, and the work in hand.
  const addedTokens = summary
    ? (summary.text.length - summary.entry.summary.length) / 4 + (summary.details?.carried?.tokens ?? 0)
    : 0;
  const sum = (some: readonly ProjectedSessionEntry[]) =>
    some.reduce((total, { messages }) => messages.reduce((own, message) => own + estimate(message), total), 0);
  const hasUsage = ({ sourceEntry, messages }: ProjectedSessionEntry) =>
    messages.length > 0 && getLastAssistantUsage([sourceEntry]);
  const estimated = sum(entries) + addedTokens;

  // `ctx.getContextUsage()` gives the same figure, but projects the whole session twice for it.
  const last = entries.findLastIndex(hasUsage);
  const newest = branch.findLast(
    (entry) => entry === entries[last]?.sourceEntry || entry.type === "compaction" || entry.type === "context_edit",
  );
  const usage = newest && getLastAssistantUsage([newest]);
  if (!usage) {
    const scale = lastScale ?? 1;
    return {
      tokens: (fixedTokens + estimated) * scale,
      piTokens: sum(entries),
      source: lastScale ? "scaled" : "guessed",
      fixedTokens: fixedTokens * scale,
      scale,
    };
  }
  const tokens = calculateContextTokens(usage) + sum(entries.slice(last + 1));
  const ratio = Math.max(1, tokens / (fixedTokens + estimated));
  const scale = ratio > TOKENIZER_SPREAD ? Math.min(ratio, density(entries) * TOKENIZER_SPREAD) : ratio;
  const size = {
    tokens,
    piTokens: calculateContextTokens(usage),
    source: "reported",
    fixedTokens: fixedTokens * scale,
    scale,
  } as const;
  const compaction = getLatestCompactionEntry(branch);
  if (!compaction) return size;

  // Tokens that the text does not explain may be hidden reasoning, which a compaction frees, or what a hook or a
  // gateway adds to every request. Those that were still there straight after the compaction are taken for the second.
  const firstReply = branch.slice(branch.indexOf(compaction)).find((entry) => getLastAssistantUsage([entry]));
  const upToReply = entries.slice(0, entries.findIndex(({ sourceEntry }) => sourceEntry === firstReply) + 1);
  const firstUsage = firstReply && getLastAssistantUsage([firstReply]);
  const outlasted = firstUsage ? calculateContextTokens(firstUsage) - (sum(upToReply) + addedTokens) * scale : 0;
  return { ...size, fixedTokens: Math.max(size.fixedTokens, Math.min(outlasted, tokens - estimated * scale)) };
}

/** How far Pi's estimate is too low for the script that the text is in, from a sample: about 4 for Korean. */
function density(entries: readonly ProjectedSessionEntry[]): number {
  const every = Math.ceil(entries.length / 40);
  const sample = entries.flatMap(({ messages }, index) => (index % every === 0 ? messages : []));
  const shorten = (key: string, value: unknown) =>
    key === "data" || key === "details" ? undefined : typeof value === "string" ? value.slice(0, 2000) : value;
  const text = JSON.stringify(
    sample.map((message) => (message.role !== "system" && "content" in message ? message.content : "")),
    shorten,
  );
  return countTokens(text) / (text.length / 4);
}

/**
 * The size of the context at the end of any branch, measured as the scheduler measures the open one.
 *
 * @param fixedTokens From `readLimits`.
 */
export function measureBranch(branch: SessionEntry[], fixedTokens: number): Size {
  const estimate = createEstimate();
  const measure = (part: SessionEntry[], lastScale?: number) => {
    const [entries, summary] = [projectContext(part), currentSummary(part)];
    return measureSize({ branch: part, entries, summary, estimate, fixedTokens, lastScale });
  };
  const size = measure(branch);
  const counted = branch.findLastIndex((entry) => getLastAssistantUsage([entry]));
  return size.source === "reported" || counted < 0
    ? size
    : measure(branch, measure(branch.slice(0, counted + 1)).scale);
}
