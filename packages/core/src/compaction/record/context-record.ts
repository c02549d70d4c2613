import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { currentSummary } from "../../transcript/current-summary.ts";
import type { TranscriptItem } from "../../transcript/item.ts";
import { RECORD_TAG } from "../../transcript/summary-format.ts";
import { countTokens } from "../../transcript/text.ts";
import { build } from "./build.ts";

export async function readContextRecord(branch: SessionEntry[], cwd: string): Promise<TranscriptItem[]> {
  const summary = currentSummary(branch);
  const start = summary?.text.indexOf(`<${RECORD_TAG}>\n`) ?? -1;
  if (!summary || start < 0) return [];
  const { id, firstKeptEntryId: before } = summary.entry;
  const budgetTokens = countTokens(summary.text.slice(start));
  // The work in hand follows the summary, and here it has to fit in.
  const maxTokens = budgetTokens + (summary.details?.carried?.tokens ?? 0) * 4;
  const { text } = await build({ branch, before, budgetTokens, maxTokens, cwd, recall: false });
  return [{ entryId: id, kind: "narrative", text }];
}
