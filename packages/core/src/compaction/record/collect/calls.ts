import type { Call, NestedCall } from "../../../transcript/item.ts";
import { isAnswer } from "../../../transcript/question.ts";
import type { CallStep } from "../history.ts";
import { argumentText } from "./arguments.ts";
import { shellFiles, toolFiles } from "./file-access.ts";
import { parseShell, type SimpleCommand } from "./shell.ts";

// Any extension can add tools, so they are told apart by the words that tools commonly use for themselves.
const PLAN_TOOL = /todo|(?:^|[^a-z])plan|Plan|checklist|task_?(?:list|create|update)|tasks/i;
const REPORT_TOOL = /agent|^task$|delegate|oracle|review|research|consult/i;
const LOOK_TOOL = /^(?:read|view|cat|ls|find|glob|grep|search|list_(?:dir|files)\w*|read_?file)$/i;
const LOOK_PROGRAM =
  /^(?:cd|pwd|ls|tree|cat|head|tail|nl|sed|awk|grep|rg|find|fd|wc|sort|uniq|cut|tr|which|echo|printf|true|set|sleep|mkdir|get-content|get-childitem|select-string|git (?:diff|show|status|log))$/i;

export function startCall(call: Call, id: string, cwd: string): CallStep {
  const tool = String(call.tool);
  const args = typeof call.args === "object" ? call.args : { input: call.args };
  const named = toolFiles({ tool, args }, cwd);
  const command = named.length === 0 ? commandLine(args) : undefined;
  const commands = command ? parseShell(command, cwd, tool) : [];
  const files = command ? shellFiles(commands, cwd) : named;
  const changes = files.some(({ action }) => action !== "read");
  const shellPurpose = !changes && commands.every(onlyLooks) ? "look" : "run";
  const purpose = command ? shellPurpose : changes ? "change" : toolPurpose(tool);
  return { kind: "call", id, tool, args, command, purpose, files, text: "", outcome: "unknown" };
}

export function finishCall(call: CallStep, result: { entryId: string; text: string; isError: boolean }): void {
  call.id = String(result.entryId);
  call.text = result.text;
  call.outcome = result.isError ? "failed" : "ok";
}

/** The calls that a script made. Pi drops arguments over 8 KB, so the path of a large write is taken from the script. */
export function nestedSteps(parent: CallStep, nested: readonly NestedCall[], cwd: string): CallStep[] {
  if (nested.length === 0) return [];
  const known = new Set(nested.map(({ tool, args }) => `${tool} ${args.path}`));
  const scripted = String(parent.args.code ?? "")
    .split(/\btools\.(?=\w+\()/)
    .map((code) => ({ tool: code.split("(", 1)[0], path: /\bpath["']?: *["'`]([^"'`$\n]+)["'`]/.exec(code)?.[1] }))
    .filter(({ tool, path }) => path && !known.has(`${tool} ${path}`));

  return nested.map(({ tool, args, error }) => {
    const index = Object.keys(args).length === 0 ? scripted.findIndex((one) => one.tool === tool) : -1;
    const call = startCall(
      { tool, args: index < 0 ? args : { path: scripted.splice(index, 1)[0]?.path } },
      parent.id,
      cwd,
    );
    finishCall(call, { entryId: parent.id, text: error ?? "", isError: error !== undefined });
    return call;
  });
}

/** What a call asked, if it put a question to the user and its result is the answer. */
export function questionOf(call: CallStep): string | undefined {
  return call.outcome === "ok" && !call.command && isAnswer(call, call.text) ? argumentText(call.args) : undefined;
}

function toolPurpose(tool: string): CallStep["purpose"] {
  if (LOOK_TOOL.test(tool)) return "look";
  if (PLAN_TOOL.test(tool)) return "plan";
  return REPORT_TOOL.test(tool) ? "report" : "other";
}

function onlyLooks({ program, args }: SimpleCommand): boolean {
  // A log is the output of a run, and may be gone or overwritten by now.
  if (args.some((arg) => /\.(?:log|out|err)$/.test(arg))) return false;
  if (args.some((arg) => /^(?:-i|-delete$|-exec$)/.test(arg)) && /^(?:sed|find)$/.test(program)) return false;
  return LOOK_PROGRAM.test(program === "git" ? `git ${args[0]}` : program);
}

function commandLine({ command, cmd }: Call["args"]): string | undefined {
  const line = command ?? cmd;
  if (Array.isArray(line)) return /^-l?c$/.test(line[1]) ? String(line[2]) : line.join(" ");
  return typeof line === "string" ? line : undefined;
}
