import { contentText } from "@earendil-works/pi-ai";
import type { CompactionEntry, ContextEditEntry, SessionEntry } from "@earendil-works/pi-coding-agent";
import { storedEntry } from "../host/stored-entry.ts";
import { narrativeOf } from "./summary-format.ts";

/** The `details` of our compaction entries. */
export interface SummaryDetails {
  kit: "pi-compact-kit";
  version: 1;
  /** Tells this compaction from another with the same summary. */
  id: string;
  /** The first compacted entry that the narrative does not cover yet. */
  unnarratedFrom?: string;
  /** The whole narrative, when the summary had room for only a part of it. */
  narrative?: string;
  /** The compacted entries of the request in hand, which the model still gets whole. */
  carried?: { ids: string[]; tokens: number; imageBytes: number };
}

/**
 * Replaces the latest compaction's summary in every request from then on: when the narrative has caught up, when
 * something that it quotes has been hidden, or to add the record to a summary that Pi wrote.
 */
export const summaryRevision = storedEntry<{
  summary: string;
  details: SummaryDetails;
  /** Set when this brings a narrative that was written after the compaction. */
  caughtUp?: { model: string; cost: number };
}>("compact-kit:revision");

export interface CurrentSummary {
  text: string;
  /** Undefined when the summary is not ours. */
  details?: SummaryDetails;
  entry: CompactionEntry;
  /** Where `text` is stored: `entry`, or a revision of it. */
  source: SessionEntry;
  /** It may quote something that has been hidden since, so it is revised before the next request. */
  outdated: boolean;
}

/** The summary that the model gets now. Undefined before the first compaction. */
export function currentSummary(branch: readonly SessionEntry[]): CurrentSummary | undefined {
  const at = branch.findLastIndex(({ type }) => type === "compaction");
  const entry = branch[at];
  if (entry?.type !== "compaction") return undefined;
  const source = branch.slice(at).findLast(summaryRevision.read) ?? entry;
  const stored = summaryRevision.read(source) ?? entry;
  const own = stored.details as Partial<SummaryDetails> | undefined;
  const details = own?.kit === "pi-compact-kit" && own.version === 1 ? (own as SummaryDetails) : undefined;
  const read = { before: entry.firstKeptEntryId, at: source.id };
  return { text: stored.summary, details, entry, source, outdated: Boolean(details) && hiddenSince(branch, read) };
}

/** The narrative that stands for the compacted history: none while it may quote something hidden. */
export function currentNarrative(summary: CurrentSummary | undefined): string {
  return !summary || summary.outdated ? "" : (summary.details?.narrative ?? narrativeOf(summary.text));
}

/**
 * Whether a context edit has taken text out of what a summary was written from.
 *
 * @param read It covers the entries `before` one, and saw the user's later messages up to the leaf that it was written `at`.
 */
export function hiddenSince(branch: readonly SessionEntry[], read: { before: string; at: string }): boolean {
  const position = (id: string) => branch.findLastIndex((entry) => entry.id === id);
  const at = position(read.at);
  return branch.slice(at + 1).some((edit) => {
    if (edit.type !== "context_edit") return false;
    const index = position(edit.targetId);
    const target = branch[index];
    const fromUser = target?.type === "message" && target.message.role === "user";
    return (index < position(read.before) || (fromUser && index <= at)) && removesText(edit, target);
  });
}

function removesText({ replacement }: ContextEditEntry, target: SessionEntry | undefined): boolean {
  const original = target?.type === "message" ? target.message : target;
  if (!original || !("content" in original)) return false;
  // Pi itself hides a failed reply in order to retry, and no summary reads those.
  if ("stopReason" in original && original.stopReason === "error") return false;
  if (!replacement) return true;
  const calls = ({ content }: { content: unknown }) =>
    JSON.stringify(Array.isArray(content) ? content.filter(({ type }) => type === "toolCall") : []);
  const kept = contentText(replacement.content).includes(contentText(original.content ?? ""));
  return !kept || calls(original) !== calls(replacement);
}
