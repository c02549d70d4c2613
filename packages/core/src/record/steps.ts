import type { Call, TranscriptItem } from "../transcript/item.ts";
import { RECALL_TOOL } from "../transcript/summary-format.ts";
import { type FileAccess, shellFiles, toolFiles } from "./file-access.ts";
import { parseShell, type SimpleCommand } from "./shell.ts";

/** A tool call or a `!` command, together with what came of it. */
export interface Action extends Call {
  kind: "action";
  entryId: string;
  /** The command line, or the tool's name and main argument. */
  label: string;
  /** Empty unless it ran in a shell. */
  commands: SimpleCommand[];
  files: FileAccess[];
  output: string;
  /** "unknown" when the result is missing or withheld. */
  outcome: "ok" | "failed" | "unknown";
}

export type Step = Action | Exclude<TranscriptItem, { kind: "call" | "result" | "shell" }>;

const MAIN_ARGUMENT = /^(?:ur[li]|query|pattern|question|title|.*path|file)$/i;

/** Joins each call to its result. Recall is left out: it copies older history, which may since have been withheld. */
export function toSteps(items: readonly TranscriptItem[], cwd: string): Step[] {
  const steps: Step[] = [];
  const waiting = new Map<string, Action>();
  const start = (call: Call, entryId: string) => {
    const action = toAction(call, entryId, cwd);
    if (call.tool !== RECALL_TOOL) steps.push(action);
    return action;
  };
  for (const item of items) {
    if (item.kind === "call") waiting.set(item.callId, start(item, item.entryId));
    else if (item.kind === "result" || item.kind === "shell") {
      const { entryId, isError } = item;
      const nested = item.kind === "result" ? item.nestedCalls : [];
      const action =
        item.kind === "shell"
          ? start({ tool: "bash", args: { command: item.command } }, entryId)
          : (waiting.get(item.callId) ?? start({ tool: item.tool, args: {} }, entryId));
      if (item.kind === "result") waiting.delete(item.callId);
      action.entryId = entryId;
      action.outcome = isError ? "failed" : "ok";
      // When `sed -i … && npm test` fails, the file has most likely been changed all the same.
      if (isError && action.commands.length > 0)
        action.files = shellFiles(action.commands.slice(0, -1), cwd).filter((file) => file.action !== "read");
      action.output = nested.some(({ tool }) => tool === RECALL_TOOL) ? "" : item.text;
      for (const call of nested) start(call, entryId).outcome = call.error ? "failed" : "ok";
    } else steps.push(item);
  }
  return steps;
}

function toAction(call: Call, entryId: string, cwd: string): Action {
  const { args } = call;
  const tool = String(call.tool);
  const named = toolFiles({ tool, args }, cwd);
  const line = named.length === 0 ? commandLine(args) : undefined;
  const commands = line ? parseShell(line, cwd) : [];
  const label = line ? `$ ${withoutIdleCd(line, cwd)}` : `${tool} ${named[0]?.path ?? mainArgument(args)}`.trim();
  const files = line ? shellFiles(commands, cwd) : named;
  return { kind: "action", entryId, tool, args, label, commands, files, output: "", outcome: "unknown" };
}

function commandLine({ command, cmd }: Call["args"]): string | undefined {
  const line = command ?? cmd;
  if (Array.isArray(line)) return /^-l?c$/.test(line[1]) ? String(line[2]) : line.join(" ");
  return typeof line === "string" ? line : undefined;
}

function withoutIdleCd(line: string, cwd: string): string {
  const prefix = `cd ${cwd} && `;
  return line.startsWith(prefix) ? line.slice(prefix.length) : line;
}

function mainArgument(args: Call["args"]): string {
  const texts = Object.entries(args).filter(([, value]) => typeof value === "string");
  return String((texts.find(([key]) => MAIN_ARGUMENT.test(key)) ?? texts[0])?.[1] ?? "");
}
