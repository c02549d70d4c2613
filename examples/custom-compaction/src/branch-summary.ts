import type {
  ExtensionAPI,
  ExtensionContext,
  SessionBeforeTreeEvent,
  SessionEntry,
} from "@earendil-works/pi-coding-agent";
import { createConfigLoader } from "@pi-compact-kit/core/config";
import { notify } from "@pi-compact-kit/core/host";
import {
  addedSections,
  buildRecord,
  type CarryOptions,
  type CustomSection,
  carryRecord,
  logSection,
  readNotes,
  recordBudget,
  recordLimit,
  sessionMasker,
  standingSection,
} from "@pi-compact-kit/core/record";
import type { Summarize } from "@pi-compact-kit/core/summarizer";
import { capNarrative } from "@pi-compact-kit/core/summary";
import {
  branchDetails,
  countTokens,
  joinSummary,
  readContext,
  readHistory,
  type TranscriptItem,
} from "@pi-compact-kit/core/transcript";

const PROMPT = `The user has left this branch of the conversation and gone back to an earlier point. The agent will go on from there, and knows of the branch only what you write.

In terse bullets, say what was tried and how it ended, what the tools showed (exact errors, names, paths and figures), what was decided or ruled out and why, and what was left changed or unfinished. The user's messages and a list of files are kept separately, so do not repeat them.`;

const NOTE = "Requests made on that branch are not pending. Going back does not in itself undo its edits or commits.";

/** Answers `session_before_tree`. Undefined leaves the summary to Pi. */
export async function summarizeBranch(
  { preparation, signal }: SessionBeforeTreeEvent,
  ctx: ExtensionContext,
  { pi, summarize, warn }: { pi: ExtensionAPI; summarize: Summarize; warn(text: string): void },
) {
  const { entriesToSummarize: left, customInstructions, replaceInstructions } = preparation;
  // Pi's entries are raw. These have context edits applied, and no `!!` output.
  const branch = ctx.sessionManager.getBranch();
  const ids = new Set(left.map(({ id }) => id));
  const isLeft = ({ entryId }: TranscriptItem) => ids.has(entryId);
  const history = readHistory(branch).filter(isLeft);
  // An empty summary moves without one. With no answer, Pi would summarize what was hidden.
  if (history.length === 0) return { summary: { summary: "" } };

  const { compaction } = await createConfigLoader(pi)(ctx);
  const window = ctx.model?.contextWindow ?? 0;
  const budget = budgetFor(history, recordBudget(compaction.recordTokens, window));
  const maxTokens = recordLimit(compaction.recordTokens, window);
  const range = { branch, from: left[0]?.id, cwd: ctx.cwd, maxTokens, mask: await sessionMasker(branch) };
  const { text: record, problems } = await recordOf(range, left, budget.record, addedSections(pi));
  for (const problem of problems) warn(problem);
  const answer = (narrative: string) =>
    `${NOTE}\n\n${joinSummary(capNarrative(narrative, budget.narrative), record, [])}`;
  // As data, so that later records still know them for the user's words.
  const details = branchDetails(
    (await carryRecord(range)).steps.flatMap((step) => {
      if (step.kind === "user") return { text: step.text, question: step.question };
      return step.kind === "notice" && step.source === "relayed"
        ? { text: step.text, relayed: true, file: step.file }
        : [];
    }),
  );

  if (compaction.narrative === "unknown") {
    warn("It has only the record: compact-kit.json has an error, and it may rule out a narrative.");
  }
  // After a compaction on the branch, its narrative stands for what it covered.
  const items = readContext(branch).filter(isLeft);
  if (compaction.narrative !== true || items.length === 0) return { summary: { summary: answer(""), details } };

  const prompt = replaceInstructions && customInstructions ? customInstructions : PROMPT;
  const result = await summarize(ctx, {
    items,
    prompt: `${prompt}\n\nWrite at most ${Math.round(budget.narrative / 20) * 10} words.`,
    instructions: [compaction.instructions, !replaceInstructions && customInstructions].filter(Boolean).join("\n"),
    usageKind: "branch-summary",
    countUsage: "on-result",
    signal,
  });
  if (result.ok) {
    if (result.skipped.length > 0) warn(`Used ${result.model}. ${result.skipped.join("; ")}`);
    return { summary: { summary: answer(result.text), details, usage: result.usage } };
  }

  // Pi sees the abort before it makes a request, and reopens the tree.
  if (signal.aborted) return undefined;
  if (result.failure.kind === "rejected" && !hidesSomething(left)) {
    warn(`Pi wrote it, without the record. ${result.failure.message}`);
    return undefined;
  }
  notify(ctx, `The branch was not summarized, so you are still on it. ${result.failure.message}`, "error");
  return { cancel: true };
}

/** In tokens: the user's words and about a fifth of the rest. Only the words take it past a compaction's record. */
function budgetFor(history: TranscriptItem[], most: number) {
  const size = (items: TranscriptItem[]) =>
    items.reduce((sum, item) => sum + countTokens(item.kind === "call" ? JSON.stringify(item.args) : item.text), 0);
  const said = size(history.filter(({ kind }) => kind === "user"));
  const tenth = (size(history) - said) / 10;
  return {
    narrative: Math.round(Math.max(250, Math.min(tenth, most / 6))),
    record: Math.round(Math.min(400 + said * 1.2 + tenth, (most * 2) / 3)),
  };
}

function recordOf(range: CarryOptions, left: SessionEntry[], budgetTokens: number, added: CustomSection[]) {
  const { branch } = range;
  // Notes belong to a branch, so those pinned on this one stay behind with it.
  const staying = readNotes(branch.slice(0, branch.length - left.length));
  const notes = readNotes(branch).filter((note) => !staying.includes(note));
  const title = "Notes that the user pinned on that branch";
  const pinned =
    notes.length > 0
      ? [{ title, maxTokens: countTokens(title + notes.join("\n")) + 30, render: () => notes.join("\n") }]
      : [];
  // Authors' sections get at most half of the room, so the record grows by twice what they may take.
  const extra = [...pinned, ...added].reduce((sum, section) => sum + (Number(section?.maxTokens) || 500), 0);
  return buildRecord({
    ...range,
    budgetTokens: Math.min(budgetTokens + 2 * extra, range.maxTokens ?? Infinity),
    sections: [...pinned, logSection, standingSection, ...added],
    // Recall searches the current branch only.
    recall: false,
  });
}

/** Whether Pi's summarizer, which ignores context edits, would read something that one has withheld. */
function hidesSomething(entries: SessionEntry[]): boolean {
  const unedited = entries.map(
    (entry): SessionEntry => (entry.type === "context_edit" ? { ...entry, type: "custom", customType: "" } : entry),
  );
  return JSON.stringify(readHistory(entries)) !== JSON.stringify(readHistory(unedited));
}
