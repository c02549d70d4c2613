import { uuidv7 } from "@earendil-works/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { notify } from "../../host/index.ts";
import { currentSummary } from "../../transcript/current-summary.ts";
import { readHistory } from "../../transcript/read.ts";
import { isCorrection, type SummaryDetails } from "../../transcript/stored.ts";
import { joinSummary, RECALL_TOOL } from "../../transcript/summary-format.ts";
import { countTokens } from "../../transcript/text.ts";
import { readLimits } from "../context/limits.ts";
import { recentBranch } from "../context/snapshot.ts";
import { tokensOf } from "../context/turns.ts";
import { addedSections, buildRecord, type SessionRecord, sessionMasker } from "../record/index.ts";
import { DEFAULT_SECTIONS } from "../record/types.ts";
import type { View } from "../when/decision.ts";
import type { Plan } from "../when/plan.ts";
import { capNarrative } from "./cap.ts";
import { CORRECTED_NOTE } from "./correct.ts";
import { latestNarrative } from "./narrative.ts";
import type { Strategy } from "./strategy.ts";

export interface Summary extends Omit<SessionRecord, "text"> {
  summary: string;
  details: SummaryDetails;
  /** The size of the context with this summary. */
  tokensAfter: number;
}

interface Placement {
  plan: Plan;
  /** The first kept entry. Undefined when nothing is kept. */
  before: string | undefined;
}

const CORRECTION_CUT =
  "The window has no room for all of your corrected narrative. The next narrative is still written from all of it.";
const PROMPT_SET_ASIDE = "Your last message is too large for this model's window, so the model got a shortened copy.";

/** Puts the newest narrative and a fresh record together. It needs no model, so it can be done at any moment. */
export async function assemble(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  strategy: Strategy,
  view: View,
  { plan, before }: Placement,
): Promise<Summary> {
  const { facts, draft } = view;
  const branch = ctx.sessionManager.getBranch();
  const narrative = latestNarrative(branch, view, draft);
  // Ours are masked as they are written.
  const mask = !draft && facts.summary && !facts.summary.details ? await sessionMasker(branch) : undefined;
  if (mask) narrative.text = mask(narrative.text);
  const end = before ? branch.findIndex(({ id }) => id === before) : branch.length;
  const gap = narrative.from < end ? branch[narrative.from]?.id : undefined;
  const narratedTo = draft?.before ?? facts.summary?.details?.narratedTo;
  const coversTail = Boolean(narrative.text) && branch.findIndex(({ id }) => id === narratedTo) > end;
  const task = plan.keepsTask ? facts.task.filter(({ turn }) => turn < plan.cut) : [];
  const carried = task.flatMap(({ ids }) => ids);

  const recall = pi.getActiveTools().includes(RECALL_TOOL);
  const cramped = plan.budget.narrative < (facts.compactor?.budget.narrative ?? 0);
  const corrected = !draft && Boolean(narrative.text && facts.summary?.isCorrected);
  // The cap is for a model that ignores its limit. The user's text gives way only to the window, and leaves room to work.
  const extra = corrected && !cramped ? Math.max(0, facts.limit - plan.landing) / 2 : 0;
  const text = capNarrative(narrative.text, plan.budget.narrative + extra);
  // The log gets the room that the narrative leaves, but a short history is not to fill more than was planned.
  const unused = Math.max(0, plan.budget.narrative - countTokens(text));
  const kept = tokensOf(facts.turns.slice(plan.cut)) + tokensOf(task);
  const planned = plan.landing - facts.fixedTokens - kept - countTokens(text);
  const isCapped = view.config.compaction.recordTokens !== "auto";
  const maxTokens = plan.budget.recordMax + (isCapped ? 0 : unused);
  const { text: record, ...built } = await buildRecord({
    branch,
    before,
    budgetTokens: Math.min(maxTokens, plan.budget.record + unused, Math.max(plan.budget.record, planned)),
    maxTokens,
    cwd: ctx.cwd,
    recall,
    mask,
    sections: [...(strategy.sections ?? DEFAULT_SECTIONS), ...addedSections(pi)],
    elsewhere: carried,
  });

  // The user may have corrected the narrative while the record was being built.
  const latest = currentSummary(recentBranch(ctx));
  if (latest && latest.source !== facts.summary?.source && isCorrection(latest.source)) {
    const now = { ...view, draft: undefined, facts: { ...facts, summary: latest } };
    return assemble(pi, ctx, strategy, now, { plan, before });
  }
  if (corrected && text !== narrative.text) {
    // A revision has no card to say it.
    if (before === facts.summary?.entry.firstKeptEntryId) notify(ctx, CORRECTION_CUT, "warning");
    else built.problems.push(CORRECTION_CUT);
  }
  if (!before && facts.turns.at(-1)?.role === "user") built.problems.push(PROMPT_SET_ASIDE);

  const notes = [
    text &&
      !gap &&
      "This describes the work up to the messages that follow. Where they differ from it, they are right.",
    text && gap && "This account ends at an earlier point. Only the record after it covers the work since.",
    corrected && CORRECTED_NOTE,
    !before && setAsideNote(view, recall),
  ].filter((note): note is string => Boolean(note));
  const squeezed = cramped || gap || corrected;
  const summary = joinSummary(text, record, notes);
  return {
    summary,
    // As `measureSize` will have it until the next reply.
    tokensAfter: Math.round((readLimits(pi, ctx).fixedTokens + Math.ceil(summary.length / 4)) * facts.scale + kept),
    ...built,
    parts: [...(text ? [{ title: "narrative", tokens: countTokens(text) }] : []), ...built.parts],
    details: {
      kit: "pi-compact-kit",
      version: 1,
      id: uuidv7(),
      ...(gap && { unnarratedFrom: gap }),
      ...(coversTail && { narratedTo }),
      ...(corrected && { corrected }),
      ...(squeezed && text !== narrative.text && { narrative: narrative.text }),
      ...(carried.length > 0 && {
        carried: {
          ids: carried,
          tokens: Math.round(tokensOf(task) / facts.scale),
          imageBytes: task.reduce((sum, part) => sum + part.imageBytes, 0),
        },
      }),
    },
  };
}

function setAsideNote({ facts }: View, recall: boolean): string {
  const items = readHistory(facts.turns.at(-1)?.entries.map(({ sourceEntry }) => sourceEntry) ?? []);
  const results = items.filter(({ kind }) => kind === "result");
  const ids = (results.length > 0 ? results : items).slice(0, 10).map(({ entryId }) => entryId);
  const how = recall ? `Page through it with ${RECALL_TOOL}, id ${ids.join(", ")}.` : "Ask for it in smaller pieces.";
  return `The latest message or tool output was too large for the context window. ${how} Then carry on with the work.`;
}
