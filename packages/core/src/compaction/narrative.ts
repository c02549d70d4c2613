import type { Usage } from "@earendil-works/pi-ai";
import { type ExtensionContext, getLatestCompactionEntry, type SessionEntry } from "@earendil-works/pi-coding-agent";
import { estimateEntries } from "../context/size.ts";
import type { Summarize } from "../summarizer/summarizer.ts";
import type { SummaryFailure, SummaryRequest } from "../summarizer/types.ts";
import type { TranscriptItem } from "../transcript/item.ts";
import { readHistory, toItems } from "../transcript/read.ts";
import { narrativeOf } from "../transcript/summary-format.ts";
import { countTokens } from "../transcript/text.ts";
import { latestDetails } from "./details.ts";
import type { Situation } from "./situation.ts";

/** What a narrative is written from. It holds for as long as the branch still agrees with this. */
export interface Basis {
  /** The last entry that it covers. */
  throughId: string;
  /** The last entry that the model was shown, kept tail included. */
  leafId: string;
  readIds: ReadonlySet<string>;
  /** The latest compaction, or edit to one of `readIds`. */
  mark: string | undefined;
  /** `compaction.instructions` at the time. */
  instructions: string;
}

export interface Narrative {
  basis: Basis;
  text: string;
  model: string;
  skipped: string[];
  /** Of the last call. */
  usage: Usage;
  /** Of all calls, when a draft was extended. */
  cost: number;
  writingMs: number;
}

export interface NarrativeJob extends Pick<SummaryRequest, "signal" | "onProgress" | "countUsage"> {
  situation: Situation;
  cutIndex: number;
  /** A draft to extend, so that what it covers is not paid for again. */
  base?: Narrative;
  /** From `/compact`. */
  instructions?: string;
}

export type Narrate = ReturnType<typeof createNarrator>;

/** The basis is known at once, so that a draft in flight can be checked against the branch. */
export function createNarrator(summarize: Summarize, prompt: (words: number) => string) {
  return (ctx: ExtensionContext, { situation, cutIndex, base, instructions, ...options }: NarrativeJob) => {
    const { entries, recent, settings } = situation;
    const items = itemsToNarrate(ctx, situation, cutIndex, base);
    const later = toItems(entries.slice(cutIndex));
    const read = [...items, ...later].map(({ entryId }) => entryId);
    const readIds = new Set([...(base?.basis.readIds ?? []), ...read]);
    const basis: Basis = {
      throughId: entries[cutIndex - 1]?.sourceEntry.id ?? "",
      leafId: read.at(-1) ?? "",
      readIds,
      mark: markOf(recent, readIds),
      instructions: settings.instructions,
    };
    const previousSummary = getLatestCompactionEntry(recent)?.summary ?? "";
    const started = performance.now();
    const written = summarize(ctx, {
      ...options,
      items,
      later,
      prompt: prompt(Math.round(situation.narrativeTokens / 20) * 10),
      instructions: [settings.instructions, instructions].filter(Boolean).join("\n"),
      replacesTokens: estimateEntries(entries.slice(0, cutIndex)) * situation.scale + countTokens(previousSummary),
      usageKind: "compaction",
    }).then((result): Narrative | SummaryFailure => {
      if (!result.ok) return result.failure;
      const writingMs = (base?.writingMs ?? 0) + performance.now() - started;
      return { ...result, basis, cost: (base?.cost ?? 0) + result.usage.cost.total, writingMs };
    });
    return { basis, written };
  };
}

/** False after a move in the tree, a compaction, an edit to something that the model read, or new instructions. */
export function stillHolds(basis: Basis, { recent, settings }: Situation): boolean {
  const onBranch = [basis.leafId, basis.throughId].every((wanted) => recent.findLast(({ id }) => id === wanted));
  return onBranch && basis.instructions === settings.instructions && basis.mark === markOf(recent, basis.readIds);
}

/** The latest entry that has changed how the given entries reach the model. */
function markOf(branch: SessionEntry[], readIds: ReadonlySet<string>): string | undefined {
  return branch.findLast(
    (entry) => entry.type === "compaction" || (entry.type === "context_edit" && readIds.has(entry.targetId)),
  )?.id;
}

/** The index of the first entry that a narrative does not cover. */
export function cutIndexOf(basis: Basis, { entries }: Situation): number {
  return entries.findIndex(({ sourceEntry }) => sourceEntry.id === basis.throughId) + 1;
}

/** The narrative in the latest summary, whoever wrote it. */
export function previousNarrative(branch: SessionEntry[]): string {
  return narrativeOf(getLatestCompactionEntry(branch)?.summary ?? "");
}

function itemsToNarrate(
  ctx: ExtensionContext,
  situation: Situation,
  cutIndex: number,
  base?: Narrative,
): TranscriptItem[] {
  const { entries, recent } = situation;
  const text = base?.text ?? previousNarrative(recent);
  const earlier: TranscriptItem[] = text ? [{ entryId: "", kind: "narrative", text }] : [];
  if (base) return [...earlier, ...toItems(entries.slice(cutIndexOf(base.basis, situation), cutIndex))];

  const from = latestDetails(recent)?.unnarratedFrom;
  if (!from) return [...earlier, ...toItems(entries.slice(0, cutIndex))];
  const branch = ctx.sessionManager.getBranch();
  const owed = new Set(branch.slice(branch.findIndex(({ id }) => id === from)).map(({ id }) => id));
  const history = readHistory(branch, entries[cutIndex]?.sourceEntry.id);
  return [...earlier, ...history.filter(({ entryId }) => owed.has(entryId))];
}
