import type { ExtensionContext, SessionEntry } from "@earendil-works/pi-coding-agent";
import { followBranch } from "../../host/index.ts";
import { readHistory } from "../../transcript/read.ts";
import { pinnedNotes, readNotes } from "../../transcript/stored.ts";
import { countTokens, dayOf } from "../../transcript/text.ts";
import { kindOfTool } from "../../transcript/tool-kinds.ts";
import { DAY_TOKENS } from "../record/budget.ts";
import { renderNotes, unmasked } from "../record/format.ts";
import { readSteps } from "../record/steps.ts";
import { createWriter, isRelayed, isTyped, QUESTION_LENGTH } from "../record/words.ts";

/** The tokens that words take in a record. */
export interface WordCount {
  typed: number;
  /** Sent by extensions in the user's role. */
  relayed: number;
}

/** The words on the branch, compacted or not. Pinned notes count as typed. */
export interface Tally extends WordCount {
  byEntry: Map<string, WordCount>;
}

/** `[secret]` can be longer than what it stands for. */
const MASK_MARGIN = 1.01;

/** Makes a function that keeps the tally. It reads each entry once, so it can be called on every turn. */
export function createTally(): (ctx: ExtensionContext) => Tally {
  const added = followBranch();
  let count: ReturnType<typeof startCount> | undefined;
  return (ctx) => {
    const entries = added(ctx);
    const changesPast = (entry: SessionEntry) =>
      entry.type === "context_edit" && count?.tally.byEntry.has(entry.targetId);
    if (count && entries && !entries.some(changesPast)) return count.add(entries);
    count = startCount();
    return count.add(ctx.sessionManager.getBranch());
  };
}

function startCount() {
  const tally: Tally = { typed: 0, relayed: 0, byEntry: new Map() };
  const write = createWriter({ mask: unmasked });
  let day = "";
  let noteTokens = 0;

  const add = (entries: SessionEntry[]) => {
    const said = withoutWork(entries);
    if (said.some(pinnedNotes.read)) {
      tally.typed -= noteTokens;
      noteTokens = countTokens(renderNotes(readNotes(said)));
      tally.typed += noteTokens;
    }
    for (const step of readSteps(said, readHistory(said))) {
      if (!isTyped(step) && !isRelayed(step)) continue;
      const today = dayOf(step.at);
      // The call that asked is not read.
      const unseen = isTyped(step) && step.question !== undefined ? QUESTION_LENGTH / 4 : 0;
      const tokens = countTokens(write(step, Infinity).lines) * MASK_MARGIN + unseen + (today === day ? 0 : DAY_TOKENS);
      day = today;
      const own = tally.byEntry.get(step.id) ?? { typed: 0, relayed: 0 };
      tally.byEntry.set(step.id, own);
      for (const sum of [tally, own]) sum[isTyped(step) ? "typed" : "relayed"] += tokens;
    }
    return tally;
  };
  return { tally, add };
}

/** The entries without the agent's replies and the tools' output, which are nearly all of a session. */
function withoutWork(entries: SessionEntry[]): SessionEntry[] {
  return entries.filter((entry, index) => {
    if (entry.type !== "message") return true;
    const { message } = entry;
    if (message.role === "assistant") return message.stopReason === "aborted";
    if (message.role !== "toolResult") return true;
    return entries[index - 1]?.type === "custom" || kindOfTool(message.toolName ?? "") === "question";
  });
}
