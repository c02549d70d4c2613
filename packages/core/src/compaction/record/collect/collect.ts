import type { TranscriptItem } from "../../../transcript/item.ts";
import { readHistory } from "../../../transcript/read.ts";
import { RECALL_TOOL } from "../../../transcript/summary-format.ts";
import { carriedRecord } from "../carried.ts";
import type { CallStep, History, Step } from "../history.ts";
import { readNotes } from "../notes.ts";
import type { RecordOptions } from "../types.ts";
import { finishCall, nestedSteps, questionOf, startCall } from "./calls.ts";
import { collectFiles } from "./files.ts";
import { collectGit } from "./git.ts";
import { createUserReader } from "./user-messages.ts";

export function collectHistory({
  branch,
  from,
  before,
  cwd,
}: Pick<RecordOptions, "branch" | "from" | "before" | "cwd">): History {
  const indexOf = (id?: string) => branch.findIndex((entry) => entry.id === id);
  const cut = indexOf(before) < 0 ? branch.length : indexOf(before);
  const covered = branch.slice(Math.max(0, indexOf(from)), cut);
  const coveredIds = new Set(covered.map(({ id }) => id));
  const items = readHistory(branch);
  const end = items.findLastIndex(({ entryId }) => coveredIds.has(entryId)) + 1;

  const carried = carriedRecord.all(covered).at(-1);
  const users = createUserReader(branch, cwd);
  const all: Step[] = [
    ...(carried?.steps ?? []).map((step) => ({ ...step, earlier: true })),
    ...toSteps(
      items.filter(({ entryId }) => coveredIds.has(entryId)),
      users.read,
      cwd,
    ),
  ];
  const isBriefing = (step: Step) => step.kind === "notice" && step.source === "briefing";
  const briefing = all.findLast(isBriefing);
  const steps = all.filter((step) => step === briefing || !isBriefing(step));

  const calls = steps.filter((step) => step.kind === "call");
  const files = collectFiles([...(carried?.files ?? []), ...users.files], calls, cwd);
  const skillFiles = files.filter(({ path, state }) => state === "read" && path.endsWith("/SKILL.md"));
  const last = steps.findLast((step) => step.kind === "user" || (step.kind === "call" && step.purpose !== "look"));
  const goesOn = items.slice(end).some(({ kind }) => kind !== "agent");
  return {
    cwd,
    notes: readNotes(branch),
    steps,
    files: files.filter((file) => !skillFiles.includes(file)),
    skills: [...new Set([...(carried?.skills ?? []), ...users.skills, ...skillFiles.map(({ path }) => path)])],
    ...collectGit(calls, cwd, carried),
    openFailure: !goesOn && last?.kind === "call" && last.command && last.outcome === "failed" ? last : undefined,
  };
}

/** Joins each call to its result. Recall is left out: it copies older history, which may since have been withheld. */
function toSteps(items: TranscriptItem[], readUser: (id: string, text: string) => Step[], cwd: string): Step[] {
  const steps: Step[] = [];
  const waiting = new Map<string, CallStep>();
  const add = (call: CallStep) => {
    steps.push(call);
    return call;
  };
  for (const item of items) {
    const id = String(item.entryId);
    switch (item.kind) {
      case "user":
        steps.push(...readUser(id, item.text));
        break;
      case "agent":
        steps.push({ kind: "reply", id, text: item.text });
        break;
      case "extension":
        if (String(item.customType).startsWith("compact-kit:")) break;
        steps.push({ kind: "notice", source: "extension", id, text: item.text });
        break;
      case "branch-summary":
        steps.push({ kind: "notice", source: "branch", id, text: item.text });
        break;
      case "shell": {
        const call = add(startCall({ tool: "bash", args: { command: item.command } }, id, cwd));
        call.byUser = true;
        finishCall(call, item);
        break;
      }
      case "call":
        waiting.set(item.callId, add(startCall(item, id, cwd)));
        break;
      case "result": {
        const call = waiting.get(item.callId) ?? add(startCall({ tool: item.tool, args: {} }, id, cwd));
        waiting.delete(item.callId);
        finishCall(call, item);
        if (item.nestedCalls.some(({ tool }) => tool === RECALL_TOOL)) call.text = "";
        steps.push(...nestedSteps(call, item.nestedCalls, cwd));
        break;
      }
    }
  }
  return steps
    .filter((step) => step.kind !== "call" || step.tool !== RECALL_TOOL)
    .map((step) => {
      const question = step.kind === "call" ? questionOf(step) : undefined;
      return question === undefined ? step : { kind: "user", id: step.id, text: step.text, question };
    });
}
