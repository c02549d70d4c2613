import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { share } from "../../host/index.ts";
import { sessionMasker } from "../../secrets/index.ts";
import { type CurrentSummary, currentSummary } from "../../transcript/current-summary.ts";
import { summaryRevision } from "../../transcript/stored.ts";
import { joinSummary, RECORD_TAG } from "../../transcript/summary-format.ts";
import { escapeTags } from "../../transcript/text.ts";
import { recentBranch } from "../context/snapshot.ts";

/** The record and the kept messages may still say what was wrong. */
export const CORRECTED_NOTE =
  "The user has since read this account and corrected it, so its facts outrank earlier statements of them.";

const FILE_LISTS = ["read-files", "modified-files"];
const blocksOf = (summary: string, tags: string[]) => [
  ...summary.matchAll(new RegExp(`<(${tags.join("|")})>\\n([^]*?)\\n</\\1>`, "g")),
];

/**
 * Puts the user's narrative in the place of the summary's own, whoever wrote that. What code built stays.
 *
 * @returns Whether something in it was masked.
 */
export async function correctNarrative(pi: ExtensionAPI, ctx: ExtensionContext, narrative: string): Promise<boolean> {
  const masked = (await sessionMasker(ctx.sessionManager.getBranch()))(narrative);
  const current = currentSummary(recentBranch(ctx));
  if (!current) throw new Error("There is no summary to correct.");
  const built = blocksOf(current.text, [RECORD_TAG, ...FILE_LISTS]).map(([block]) => block);
  const notes = blocksOf(current.text, ["compaction_note"]).flatMap(([, , lines = ""]) => lines.split("\n"));
  const summary = joinSummary(escapeTags(masked, FILE_LISTS), built.join("\n\n"), [
    ...new Set([...notes, CORRECTED_NOTE]),
  ]);
  const details = current.details && { ...current.details, narrative: undefined, corrected: true as const };
  pi.appendEntry(summaryRevision.type, summaryRevision.data({ summary, details, byUser: true }));
  return masked !== narrative;
}

/**
 * The corrected summary, unless the scheduler passes it on. Pi itself knows only the summary as it was first stored.
 *
 * @param reader Who is about to read it: the agent, or Pi's summarizer.
 */
export function correctionFor(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  reader: "agent" | "summarizer",
): CurrentSummary | undefined {
  const { driver, strategy } = share<{ driver?: unknown; strategy?: unknown }>(pi, "scheduler", {});
  if (reader === "agent" ? driver : strategy) return undefined;
  const summary = currentSummary(recentBranch(ctx));
  return summary?.isCorrected ? summary : undefined;
}
