import { getLatestCompactionEntry, type SessionEntry } from "@earendil-works/pi-coding-agent";

/** The `details` of our compaction entries. */
export interface CompactionDetails {
  kit: "pi-compact-kit";
  version: 1;
  /** Tells this compaction from another with the same summary. */
  id: string;
  /** The first entry that was compacted while every model was failing. The next narrative starts there. */
  unnarratedFrom?: string;
}

/** The details of the branch's latest compaction, if it is ours. */
export function latestDetails(branch: SessionEntry[]): CompactionDetails | undefined {
  const details = getLatestCompactionEntry(branch)?.details as Partial<CompactionDetails> | undefined;
  return details?.kit === "pi-compact-kit" && details.version === 1 ? (details as CompactionDetails) : undefined;
}
