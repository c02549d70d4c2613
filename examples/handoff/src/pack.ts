import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { notify, plainText } from "@pi-compact-kit/core/host";
import {
  addedSections,
  buildRecord,
  type CarriedRecord,
  carryRecord,
  logSection,
  pinnedNotesSection,
  readNotes,
  recordBudget,
  recordLimit,
  sessionMasker,
  standingSection,
} from "@pi-compact-kit/core/record";
import { joinSummary, narrativeOf, RECALL_TOOL } from "@pi-compact-kit/core/transcript";
import { newestEntry } from "./conversation.ts";
import type { Source } from "./source.ts";
import type { Goal, HandoffDraft } from "./stored.ts";

const OPENING =
  "This is a fresh session, with a record of an earlier one and a briefing. That session is past: the user's rules still hold, but what was asked for or left to do there is your task only if the goal says so. The goal comes last.";

/**
 * Whether the old work bears on the goal is for the briefing's model to judge, so the record has only its last few
 * steps. It grows past this size to hold the user's words.
 */
const RECORD_TOKENS = 1500;

/** All that moves to the new session. */
export interface Packed extends Goal {
  /** What its model reads before the goal. */
  message: string;
  briefing: string;
  /** The lines of the briefing that the user wrote. */
  corrections: string;
  notes: string[];
  /** The old session's record as data, with far more of its steps. Every later record is built from it. */
  carried: CarriedRecord;
}

/** @param linked Whether the new session will know its parent. */
export async function pack(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  { branch, cwd, file, picked }: Source,
  draft: HandoffDraft,
  { recordTokens, linked }: { recordTokens: number | "auto"; linked: boolean },
): Promise<Packed> {
  const { goal, byAgent } = draft;
  const mask = await sessionMasker(branch);
  const open = ctx.sessionManager.getBranch();
  // What was pinned in a session with no conversation can only be meant for this work.
  const notes = [...new Set([...readNotes(branch), ...(newestEntry(open) ? [] : readNotes(open))])].map(mask);
  const reviewed = mask(draft.edited ?? draft.briefing);
  const window = ctx.model?.contextWindow ?? 0;
  const maxTokens = recordLimit(recordTokens, window);
  const carried = await carryRecord({ branch, cwd, maxTokens, mask });

  const record = await buildRecord({
    branch,
    cwd,
    mask,
    handedOff: true,
    sections: [pinnedNotesSection, logSection, standingSection, ...addedSections(pi)],
    budgetTokens: Math.min(RECORD_TOKENS, recordBudget(recordTokens, window)),
    maxTokens,
    recall: linked && pi.getActiveTools().includes(RECALL_TOOL) && file !== undefined,
  });
  for (const problem of record.problems) notify(ctx, problem, "warning");

  // Escaped, so that no part of it can pass for the record.
  const briefing = joinSummary(reviewed, "", []);
  const opening = picked ? `${OPENING}\nThe earlier one is ${picked.title}.` : OPENING;
  const parts = [opening, record.text, briefing];
  return {
    goal,
    byAgent,
    message: plainText(draft.wholePrompt ? reviewed : parts.join("\n\n")),
    briefing: narrativeOf(reviewed),
    corrections: changedLines(mask(draft.briefing), reviewed),
    notes,
    carried,
  };
}

/** Editors turn tabs into spaces and trim lines, which is no change. */
function changedLines(before: string, after: string): string {
  const bare = (line: string) => line.replace(/\s/g, "");
  const known = new Set(["", ...before.split("\n").map(bare)]);
  return after
    .split("\n")
    .filter((line) => !known.has(bare(line)))
    .join("\n");
}

/** One prompt that needs nothing else, for any agent. */
export function printedPrompt({ message, goal }: Packed): string {
  const ending = `\n\n## Goal\n${goal}`;
  return message.endsWith(ending) ? message : message + ending;
}
