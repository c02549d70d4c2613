import type { Usage } from "@earendil-works/pi-ai";
import type { ExtensionContext, SessionEntry } from "@earendil-works/pi-coding-agent";
import type { SummaryFailure, SummaryRequest } from "../../summarizer/types.ts";
import { sumUsage } from "../../summarizer/usage.ts";
import { currentNarrative, hiddenSince } from "../../transcript/current-summary.ts";
import type { TranscriptItem } from "../../transcript/item.ts";
import { readHistory } from "../../transcript/read.ts";
import { countTokens } from "../../transcript/text.ts";
import { tokensOf } from "../context/turns.ts";
import { FRAME_TOKENS } from "../record/budget.ts";
import type { Draft } from "../stored/draft.ts";
import type { View } from "../when/decision.ts";
import { isSerial } from "../when/machine.ts";
import { wordsToCarry } from "./at-risk.ts";
import { correctionsToCarry } from "./corrected-lines.ts";
import { splitAtRequest } from "./split.ts";
import type { Strategy } from "./strategy.ts";
import { withoutQuotes } from "./unquote.ts";

interface NarrativeRequest extends Pick<SummaryRequest, "signal" | "onProgress" | "countUsage" | "book"> {
  /** The first entry that the narrative leaves out. */
  before: string;
  /** From `/compact`. */
  instructions?: string;
}

/** Names, paths and figures take more tokens than prose, and a model overshoots its limit. */
const TOKENS_PER_WORD = 1.8;

/** The newest narrative on the branch, and the index of the first entry that it does not cover. */
export function latestNarrative(branch: SessionEntry[], { facts: { summary } }: View, draft: Draft | undefined) {
  const position = (id: string | undefined) => branch.findIndex((entry) => entry.id === id);
  if (draft)
    return { text: withoutQuotes(draft.text, hiddenSince(branch, draft).output, branch), from: position(draft.before) };
  const text = withoutQuotes(currentNarrative(summary), summary?.outdated?.output ?? [], branch);
  if (!summary || !text || summary.isStub) return { text, from: 0 };
  const from = position(summary.details?.unnarratedFrom ?? summary.entry.firstKeptEntryId);
  return { text, from: from < 0 ? position(summary.entry.id) : from };
}

/** Writes a narrative from the newest one and everything since, whether that is still in the context or not. */
export async function writeNarrative(
  ctx: ExtensionContext,
  strategy: Strategy,
  view: View,
  { before, instructions, ...options }: NarrativeRequest,
): Promise<(Draft & { usage: Usage }) | SummaryFailure> {
  const { facts, config, decision } = view;
  // As it was at the decision. A prompt that has come since would tie the narrative to that wording.
  const branch = ctx.sessionManager.getBranch(facts.branch.at(-1)?.id);
  // The user's instructions apply to what a draft has already covered, too.
  const base = latestNarrative(branch, view, instructions ? undefined : view.draft);
  const end = branch.findIndex(({ id }) => id === before);
  const items = end > base.from ? readHistory(branch.slice(base.from), before) : [];
  const written = { before, at: branch.at(-1)?.id ?? "", instructions: config.compaction.instructions };
  if (items.length === 0 && !(instructions && base.text)) {
    return { ...written, text: base.text, model: "", skipped: [], cost: 0, writingMs: 0, usage: sumUsage([]) };
  }

  const earlier: TranscriptItem[] = base.text ? [{ entryId: "", kind: "narrative", text: base.text }] : [];
  const budget = facts.compactor?.budget.narrative ?? decision.plan.budget.narrative;
  const cut = Math.max(
    0,
    facts.turns.findIndex(({ id }) => id === before),
  );
  const { record: budgetTokens, recordMax: maxTokens } = decision.plan.budget;
  const mayLoseWords = facts.words.typed + FRAME_TOKENS > maxTokens;
  const from = branch[base.from]?.id;
  const promptFor = async (before: string) =>
    strategy.prompt(Math.round(budget / TOKENS_PER_WORD / 10) * 10) +
    (!base.text && facts.summary?.details ? correctionsToCarry(branch) : "") +
    (mayLoseWords ? await wordsToCarry({ branch, from, before, budgetTokens, maxTokens }) : "");
  const started = performance.now();
  const result = await strategy.summarize(ctx, {
    ...options,
    items: [...earlier, ...items],
    later: readHistory(branch.slice(end)),
    prompt: await promptFor(before),
    async continueFrom(leafId) {
      const split = splitAtRequest(branch, leafId, end);
      return split && { ...split, prompt: await promptFor(split.before), replyTokens: budget };
    },
    instructions: [written.instructions, instructions].filter(Boolean).join("\n"),
    replacesTokens: Math.max(
      countTokens(base.text) + tokensOf(facts.turns.slice(0, cut)),
      facts.summary ? facts.summary.entry.tokensBefore : 0,
    ),
    serial: isSerial(view.state),
    usageKind: "compaction",
  });
  if (!result.ok) return result.failure;
  const { text, model, skipped, usage, continuation } = result;
  written.before = continuation?.before ?? before;
  return { ...written, text, model, skipped, usage, cost: usage.cost.total, writingMs: performance.now() - started };
}
