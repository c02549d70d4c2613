import { type Usage, uuidv7 } from "@earendil-works/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { estimateEntries } from "../context/size.ts";
import { buildRecord } from "../record/index.ts";
import { toItems } from "../transcript/read.ts";
import { joinSummary, RECALL_TOOL } from "../transcript/summary-format.ts";
import { clip, countTokens } from "../transcript/text.ts";
import type { CompactionCard } from "./card.ts";
import { type CompactionDetails, latestDetails } from "./details.ts";
import { cutIndexOf, type Narrative, previousNarrative } from "./narrative.ts";
import type { Situation } from "./situation.ts";

/** A compaction that is ready to hand to Pi. */
export interface Compaction {
  summary: string;
  /** Null when the last turn is too large to keep. */
  firstKeptEntryId: string | null;
  details: CompactionDetails;
  /** Set when it is not yet in the session's totals. */
  usage?: Usage;
  /** Why models ahead of the writer were passed over. */
  skipped: string[];
  card: Omit<CompactionCard, "trigger" | "midRun" | "waitedMs" | "tokensBefore">;
}

export interface Parts {
  cutIndex: number;
  /** Without one, the previous narrative is carried over. */
  narrative?: Narrative;
  /** Why no narrative reaches the cut, unless the user wants none. */
  failure?: string;
}

/** Puts the narrative and a fresh record together. */
export async function assemble(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  situation: Situation,
  { cutIndex, narrative, failure }: Parts,
): Promise<Compaction> {
  const { entries } = situation;
  const branch = ctx.sessionManager.getBranch();
  const firstKeptEntryId = entries[cutIndex]?.sourceEntry.id;
  const tailTokens = estimateEntries(entries.slice(cutIndex));
  const recall = pi.getActiveTools().includes(RECALL_TOOL);
  const record = await buildRecord({
    branch,
    before: firstKeptEntryId,
    budgetTokens: situation.recordTokens,
    cwd: ctx.cwd,
    recall,
  });

  // The previous narrative may have been written for a larger window.
  const half = Math.floor((situation.window || Infinity) * 0.3);
  const text = narrative?.text ?? clip(previousNarrative(branch), half, half);
  const covered = narrative ? cutIndexOf(narrative.basis, situation) : 0;
  const complete = narrative && covered >= cutIndex;
  const notes = [
    complete && "This describes the work up to the messages that follow. Where they differ from it, they are right.",
    !complete && text && "This account ends at an earlier point. Only the record after it covers the work since.",
    tailTokens === 0 && lastTurnNote(situation, recall),
  ].filter((note): note is string => Boolean(note));
  const summary = joinSummary(text, record.text, notes);

  const stillOwed = narrative ? undefined : latestDetails(branch)?.unnarratedFrom;
  const unnarratedFrom = stillOwed ?? (failure ? entries[covered]?.sourceEntry.id : undefined);
  return {
    summary,
    firstKeptEntryId: firstKeptEntryId ?? null,
    details: { kit: "pi-compact-kit", version: 1, id: uuidv7(), ...(unnarratedFrom && { unnarratedFrom }) },
    skipped: narrative?.skipped ?? [],
    card: {
      tokensAfter: Math.round(situation.fixedTokens + countTokens(summary) + tailTokens * situation.scale),
      model: narrative?.model,
      failure,
      cost: narrative?.cost ?? 0,
      writingMs: Math.round(narrative?.writingMs ?? 0),
      holds: record.holds,
    },
  };
}

function lastTurnNote({ entries }: Situation, recall: boolean): string {
  const items = toItems(entries);
  const last = items.slice(items.findLastIndex(({ kind }) => kind !== "result") + 1);
  const ids = (last.length > 0 ? last : items.slice(-1)).slice(0, 10).map(({ entryId }) => entryId);
  const how = recall ? `Page through it with ${RECALL_TOOL}, id ${ids.join(", ")}.` : "Ask for it in smaller pieces.";
  return `The latest message or tool output was too large for the context window. ${how} Then carry on with the work.`;
}
