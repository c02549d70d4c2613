import type { CompactionEntry, SessionEntry } from "@earendil-works/pi-coding-agent";
import { storedEntry } from "../host/stored-entry.ts";
import { type Hidden, hiddenSince } from "./hidden.ts";
import { narrativeOf } from "./summary-format.ts";
import { countTokens } from "./text.ts";

/** In tokens. An extension that leaves the history with a provider stores only a sentence or two that say so. */
const SHORTEST_ACCOUNT = 200;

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
  /** The compacted entries of the request in hand, which the model still gets whole. `tokens` is Pi's estimate. */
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
  /** Another extension wrote it, and it is too short to stand for the history, which is then read from the file. */
  isStub: boolean;
  /** Set when it may quote something that has been hidden since. It is then revised before the next request. */
  outdated?: Hidden;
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
  const hidden = details && hiddenSince(branch, { before: entry.firstKeptEntryId, at: source.id });
  return {
    text: stored.summary,
    details,
    entry,
    source,
    isStub: Boolean(entry.fromHook) && !details && countTokens(narrativeOf(stored.summary)) < SHORTEST_ACCOUNT,
    outdated: hidden?.said || hidden?.output.length ? hidden : undefined,
  };
}

/** The narrative that stands for the compacted history: none while it may repeat something that was said and then hidden. */
export function currentNarrative(summary: CurrentSummary | undefined): string {
  return !summary || summary.outdated?.said ? "" : (summary.details?.narrative ?? narrativeOf(summary.text));
}
