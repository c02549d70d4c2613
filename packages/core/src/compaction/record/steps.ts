import { parseSkillBlock, type SessionEntry } from "@earendil-works/pi-coding-agent";
import { showsCredentials } from "../../secrets/sources.ts";
import type { TranscriptItem } from "../../transcript/item.ts";
import { narrativeOf, RECALL_TOOL } from "../../transcript/summary-format.ts";
import { carriedRecord } from "./carried.ts";
import { argumentText } from "./format.ts";
import type { CallStep, Step, UserStep } from "./history.ts";
import type { RecordOptions } from "./types.ts";

export type Range = Pick<RecordOptions, "branch" | "from" | "before">;

/** The entries that a record covers. */
export function coveredBy({ branch, from, before }: Range): SessionEntry[] {
  const [start = -1, end = -1] = [from, before].map((wanted) => branch.findIndex(({ id }) => id === wanted));
  return branch.slice(Math.max(0, start), end < 0 ? undefined : end);
}

/**
 * What happened in some entries, after whatever a handoff carried into them.
 *
 * @param items The transcript of the whole branch, since a later entry may hide one of these.
 */
export function readSteps(entries: readonly SessionEntry[], items: readonly TranscriptItem[]): Step[] {
  const ids = new Set(entries.map(({ id }) => id));
  const steps: Step[] = (carriedRecord.all(entries).at(-1)?.steps ?? []).map((step) => ({ ...step, earlier: true }));
  /** Where each call that has no result yet is in `steps`. */
  const waiting = new Map<string, number>();

  for (const item of items) {
    if (!ids.has(item.entryId)) continue;
    const { entryId: id, timestamp: at } = item;
    if (item.kind === "call") {
      waiting.set(item.callId, steps.length);
      steps.push({ kind: "call", id, at, tool: item.tool, args: item.args, text: "", outcome: "unknown" });
    } else if (item.kind === "result") {
      const { tool, callId, nestedCalls } = item;
      const index = waiting.get(callId) ?? steps.length;
      waiting.delete(callId);
      const args = (steps[index] as CallStep | undefined)?.args ?? {};
      // Recall copies older history, which may since have been withheld.
      const text = nestedCalls.some((call) => call.tool === RECALL_TOOL) ? "" : item.text;
      steps[index] = item.isAnswer
        ? { kind: "user", id, at, text, question: argumentText(args) }
        : { kind: "call", id, at, tool, args, text, outcome: item.isError ? "failed" : "ok" };
      for (const { error, ...call } of nestedCalls)
        steps.push({ kind: "call", id, at, ...call, text: error ?? "", outcome: error ? "failed" : "ok" });
    } else steps.push(...messageSteps(item));
  }
  return steps.filter((step) => step.kind !== "call" || step.tool !== RECALL_TOOL);
}

function messageSteps(item: Exclude<TranscriptItem, { kind: "call" | "result" }>): Step[] {
  const base = { id: item.entryId, at: item.timestamp, text: item.text };
  switch (item.kind) {
    case "user": {
      const { origin, afterStop } = item;
      // Pi stores `/skill:name arguments` with the skill's whole text in front.
      const skill = parseSkillBlock(item.text);
      const text = skill ? `/skill:${skill.name} ${skill.userMessage ?? ""}`.trimEnd() : item.text;
      if (!origin) return withAttachments({ ...base, kind: "user", text, afterStop });
      if (!origin.typed) return [{ ...base, kind: "notice", source: "relayed", text }];
      const typed: Step = { ...base, kind: "user", text: origin.typed, afterStop };
      return skill ? [typed] : [typed, { ...base, kind: "notice", source: "template" }];
    }
    case "agent":
      return [{ ...base, kind: "reply", final: item.final }];
    case "shell": {
      const outcome = item.cancelled ? "cancelled" : item.isError ? "failed" : "ok";
      return [{ ...base, kind: "call", tool: "bash", args: { command: item.command }, byUser: true, outcome }];
    }
    case "extension": {
      // What an extension does not display is advice for the moment, such as the mode that it is in.
      const isReport = item.displayed && !String(item.customType).startsWith("compact-kit:");
      return isReport ? [{ ...base, kind: "notice", source: "extension" }] : [];
    }
    case "branch-summary":
      return [
        ...(item.words ?? []).map(
          ({ relayed, ...said }): Step => ({
            ...base,
            ...said,
            left: true,
            ...(relayed ? { kind: "notice", source: "relayed" } : { kind: "user" }),
          }),
        ),
        { ...base, kind: "notice", source: "branch", text: item.words ? narrativeOf(item.text) : item.text },
      ];
    default:
      return [];
  }
}

/** How Pi puts the files of `pi @file` into the prompt. */
const ATTACHED = /^<file name="([^"\n]+)">\n(.*?)\n<\/file>\n/gms;

function withAttachments(step: UserStep): Step[] {
  const files: Step[] = [];
  const text = step.text.replace(ATTACHED, (_block, file: string, content: string) => {
    const shown = showsCredentials({ tool: "read", args: { path: file } }) ? "[not copied]" : content;
    files.push({ kind: "notice", source: "relayed", id: step.id, at: step.at, file, text: shown });
    return `@${file} `;
  });
  return [{ ...step, text }, ...files];
}
