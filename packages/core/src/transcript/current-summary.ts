import type { CompactionEntry, SessionEntry } from "@earendil-works/pi-coding-agent";
import { type Hidden, hiddenSince } from "./hidden.ts";
import { isCorrection, type SummaryDetails, summaryRevision } from "./revision.ts";
import { narrativeOf } from "./summary-format.ts";
import { countTokens } from "./text.ts";

/** In tokens. An extension that leaves the history with a provider stores only a sentence or two that say so. */
const SHORTEST_ACCOUNT = 200;

export interface CurrentSummary {
  text: string;
  /** Undefined when the summary is not ours. */
  details?: SummaryDetails;
  entry: CompactionEntry;
  /** Where `text` is stored: `entry`, or a revision of it. */
  source: SessionEntry;
  /** Another extension wrote it, and it is too short to stand for the history, which is then read from the file. */
  isStub: boolean;
  /** Its narrative is as the user left it. */
  isCorrected: boolean;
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
  // A correction leaves the record as it was, so that is as old as the revision before.
  const built = branch.slice(at).findLast((one) => summaryRevision.read(one) && !isCorrection(one)) ?? entry;
  const hidden = details && hiddenSince(branch, { before: details.narratedTo ?? entry.firstKeptEntryId, at: built.id });
  return {
    text: stored.summary,
    details,
    entry,
    source,
    isStub: Boolean(entry.fromHook) && !details && countTokens(narrativeOf(entry.summary)) < SHORTEST_ACCOUNT,
    isCorrected: isCorrection(source) || details?.corrected === true,
    outdated: hidden?.said || hidden?.output.length ? hidden : undefined,
  };
}

/** The narrative that stands for the compacted history: none while it may repeat something that was said and then hidden. */
export function currentNarrative(summary: CurrentSummary | undefined): string {
  return !summary || summary.outdated?.said ? "" : (summary.details?.narrative ?? narrativeOf(summary.text));
}
