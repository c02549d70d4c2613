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
import type { Draft, Goal } from "./stored.ts";

const OPENING = "This continues an earlier session. Its record and a briefing come first, then your goal.";

/** All that moves to the new session. */
export interface Packed extends Goal {
  /** What its model reads before the goal. */
  message: string;
  briefing: string;
  /** The lines of the briefing that the user wrote. */
  corrections: string;
  notes: string[];
  /** This session's record as data, from which every later record there is built. */
  carried: CarriedRecord;
}

/** @param linked Whether the new session will know that this one is its parent. */
export async function pack(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  draft: Draft,
  { recordTokens, linked }: { recordTokens: number | "auto"; linked: boolean },
): Promise<Packed> {
  const { goal, byAgent } = draft;
  const { cwd } = ctx;
  const branch = ctx.sessionManager.getBranch();
  const mask = await sessionMasker(branch);
  const notes = readNotes(branch).map(mask);
  const reviewed = mask(draft.edited ?? draft.briefing);
  const window = ctx.model?.contextWindow ?? 0;
  const maxTokens = recordLimit(recordTokens, window);
  const carried = await carryRecord({ branch, cwd, maxTokens });

  const record = await buildRecord({
    branch,
    cwd,
    handedOff: true,
    sections: [pinnedNotesSection, logSection, standingSection, ...addedSections(pi)],
    budgetTokens: recordBudget(recordTokens, window),
    maxTokens,
    recall: linked && pi.getActiveTools().includes(RECALL_TOOL) && ctx.sessionManager.getSessionFile() !== undefined,
  });
  for (const problem of record.problems) notify(ctx, problem, "warning");

  // Escaped, so that no part of it can pass for the record.
  const briefing = joinSummary(reviewed, "", []);
  const parts = [OPENING, record.text, briefing];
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
