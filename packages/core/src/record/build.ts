import { readHistory } from "../transcript/read.ts";
import { RECALL_TOOL, RECORD_TAG } from "../transcript/summary-format.ts";
import { countTokens } from "../transcript/text.ts";
import { openFailures, renderFailures } from "./failures.ts";
import { PRECEDENCE, renderNotes } from "./format.ts";
import { readNotes } from "./notes.ts";
import { toSteps } from "./steps.ts";
import type { RecordOptions, SessionRecord } from "./types.ts";
import { renderMessages, userMessages } from "./user-messages.ts";
import { collectWorkingSet, renderWorkingSet } from "./working-set.ts";

const RECALL_HINT = `${RECALL_TOOL} searches everything before this point, and reads an entry by its id.`;

/** Shares of the room that the notes leave. What one part does not need goes to the others. */
const SHARE = {
  failures: 0.12,
  /** The working set yields to the user's messages in three stages: see `MessageBudget`. */
  workingSet: { comfortable: 0.6, crowded: 0.4, limit: 0.08 },
};

export function build({ branch, before, budgetTokens, cwd, recall }: RecordOptions): SessionRecord {
  // Reading once and splitting takes half the time of reading up to `before` and then again past it.
  const history = readHistory(branch);
  const cut = branch.findIndex(({ id }) => id === before);
  const keptIds = new Set(cut < 0 ? [] : branch.slice(cut).map(({ id }) => id));
  const covered = history.findLastIndex(({ entryId }) => !keptIds.has(entryId)) + 1;
  const steps = toSteps(history.slice(0, covered), cwd);
  const kept = toSteps(history.slice(covered), cwd);
  const notes = readNotes(branch);

  const head = `<${RECORD_TAG}>\n${renderNotes(notes)}`;
  const foot = `${recall ? `${RECALL_HINT} ` : ""}${PRECEDENCE}\n</${RECORD_TAG}>`;
  const room = Math.max(0, budgetTokens - countTokens(head + foot));

  const workingSet = collectWorkingSet(steps, kept, cwd);
  const open = openFailures(steps, kept);
  const failureRoom = Math.max(room * SHARE.failures, Math.min(room / 3, 120));
  const forFailures = countTokens(renderFailures(open, failureRoom).text);
  const forWorkingSet = countTokens(renderWorkingSet(workingSet, room).text);
  const besides = (share: number) => room - Math.min(forWorkingSet, room * share);
  const messages = renderMessages(userMessages(steps), {
    comfortable: besides(SHARE.workingSet.comfortable) - forFailures,
    crowded: besides(SHARE.workingSet.crowded) - forFailures,
    limit: besides(SHARE.workingSet.limit),
  });

  const left = room - countTokens(messages.text);
  const failures = renderFailures(open, Math.min(left, failureRoom));
  const work = renderWorkingSet(workingSet, left - countTokens(failures.text));
  return {
    text: head + messages.text + failures.text + work.text + foot,
    holds: {
      notes: notes.length,
      userMessages: messages.count,
      omittedUserMessages: messages.omitted,
      failures: failures.count,
      files: work.files,
      names: work.names,
    },
  };
}
