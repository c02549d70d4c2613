import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { lazy } from "../../host/index.ts";
import { currentSummary } from "../../transcript/current-summary.ts";
import type { TranscriptItem } from "../../transcript/item.ts";
import { readHeld } from "../../transcript/read.ts";
import { RECORD_TAG } from "../../transcript/summary-format.ts";
import { countTokens } from "../../transcript/text.ts";

export async function readContextRecord(branch: SessionEntry[], cwd: string): Promise<TranscriptItem[]> {
  const summary = currentSummary(branch);
  const start = summary?.text.indexOf(`<${RECORD_TAG}>\n`) ?? -1;
  if (!summary || start < 0) return [];
  if (summary.details && !summary.outdated) return readHeld(branch, summary, summary.text.slice(start));
  const { id, firstKeptEntryId: before } = summary.entry;
  const budgetTokens = countTokens(summary.text.slice(start));
  // The work in hand follows the summary, and here it has to fit in.
  const maxTokens = budgetTokens + (summary.details?.carried?.tokens ?? 0) * 4;
  const { build } = await lazy(() => import("./build.ts"));
  const { text } = await build({ branch, before, budgetTokens, maxTokens, cwd, recall: false });
  return [{ entryId: id, kind: "narrative", text }];
}
