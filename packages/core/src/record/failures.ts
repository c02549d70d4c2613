import { posix } from "node:path";
import { withoutEscapes } from "../host/user-text.ts";
import { countTokens } from "../transcript/text.ts";
import { element, entryAttribute, largestFitting, oneLine } from "./format.ts";
import type { SimpleCommand } from "./shell.ts";
import type { Action, Step } from "./steps.ts";

export interface Failure extends Action {
  /** Calls made after it. One that is long past may have been got around in another way. */
  callsSince: number;
}

const HEADING = "Failed, with no later success seen (oldest first):\n";
const MAX_FAILURES = 5;
const SCAFFOLDING = new Set(["cd", "echo", "printf", "set", "export", "sleep", "true", "for", "done", "fi"]);
/** Their exit status answers a question. It reports nothing that needs fixing. */
const PROBES = new Set(["grep", "rg", "ls", "find", "which", "test", "[", "diff", "pgrep", "pkill", "lsof"]);
const STACK_FRAME = /^\s{1,8}at \S/;
const ERROR_LINE =
  /\b(?:error|ERROR|Error)(?::| [A-Z]+\d|\[)|\b(?:FAIL|FAILED|Traceback|panic:)|\b[1-9]\d{0,5} (?:fail|error)|^not ok/m;

/** The failures among `steps` that no later step has resolved, `later` ones included. Newest first. */
export function openFailures(steps: readonly Step[], later: readonly Step[]): Failure[] {
  const succeeded = new Set<string>();
  const reported = new Set<string>();
  const open: Failure[] = [];
  let callsSince = -1;
  const all = [...steps, ...later];
  for (let index = all.length - 1; index >= 0 && open.length < MAX_FAILURES; index--) {
    const step = all[index];
    if (step?.kind !== "action") continue;
    callsSince++;
    if (step.outcome === "ok" && !hidesFailure(step)) for (const goal of goalsOf(step)) succeeded.add(goal);
    if (step.outcome !== "failed" || index >= steps.length || isHarmless(step)) continue;
    const unmet = goalsOf(step).filter((goal) => !succeeded.has(goal) && !reported.has(goal));
    if (unmet.length > 0) open.push({ ...step, callsSince });
    for (const goal of unmet) reported.add(goal);
  }
  return open;
}

/** What a step set out to do, spelled so that a second try matches in spite of a `cd`, a `| tail` or another tool. */
function goalsOf({ commands, files, label }: Action): string[] {
  if (commands.length === 0 && files.length > 0) {
    // A failed read is most often the right name in the wrong folder.
    return files.map(({ action, path }) => `${action} ${action === "read" ? posix.basename(path) : path}`);
  }
  const goals = commands.filter(isWork).map(({ folder, program, args }) => [folder, program, ...args].join(" "));
  return goals.length > 0 ? goals : [label];
}

function isWork({ program, piped }: SimpleCommand): boolean {
  return !piped && !SCAFFOLDING.has(program) && !PROBES.has(program);
}

/** After `npm test | tail` or `npm test || true` the exit status says nothing about the tests. */
function hidesFailure({ commands, output }: Action): boolean {
  const masked = commands.slice(0, -1).some((command) => isWork(command) && command.next !== "&&");
  return masked && ERROR_LINE.test(output.slice(-4000));
}

function isHarmless({ commands, output }: Action): boolean {
  const end = output.slice(-4000).trimEnd();
  if (/(?:Command|Operation) aborted$/.test(end)) return true;
  const last = commands.findLastIndex(({ piped }) => !piped);
  if (!PROBES.has(commands[last]?.program ?? "")) return false;
  // In `make && ls out` either may have failed. In `make; ls out` the status is that of `ls`.
  const chain = commands.slice(commands.findLastIndex(({ next }, index) => index < last && /[;\n]/.test(next)) + 1);
  const stopsEarly = commands.some(({ program }) => program === "set");
  return !commands.some(isWork) || !(chain.some(isWork) || stopsEarly || ERROR_LINE.test(end));
}

/** The newest failures that fit: each one's command and the end of its output. */
export function renderFailures(failures: readonly Failure[], budgetTokens: number): { text: string; count: number } {
  const render = (count: number, length: number) =>
    HEADING +
    failures
      .slice(0, count)
      .map((failure, age) => renderFailure(failure, age === 0 ? length * 2 : length))
      .reverse()
      .join("");
  const fits = (count: number, length: number) => countTokens(render(count, length)) <= budgetTokens;
  const count = largestFitting(failures.length, (size) => fits(size, size === 1 ? 40 : 200));
  if (count === 0) return { text: "", count };
  return {
    text: render(
      count,
      largestFitting(350, (length) => fits(count, length)),
    ),
    count,
  };
}

function renderFailure({ label, output, entryId, callsSince }: Failure, length: number): string {
  const lines = withoutEscapes(output.slice(-20_000))
    .split(/[\r\n]+/)
    .filter((line) => /[\p{L}\p{N}]/u.test(line))
    .filter(
      (line, index, all) =>
        !(STACK_FRAME.test(line) && STACK_FRAME.test(all[index - 1] ?? "") && index < all.length - 2),
    )
    .map((line) => line.trimEnd().replace(/([^\p{L}\p{N}])\1{7,}/gu, "$1$1$1"));
  const text = [...new Set(lines.reverse())].reverse().join("\n");
  let shown = text;
  if (text.length > length) {
    const end = text.slice(-length).replace(/^.{0,80}\n(?=.{40})/, "");
    // Runners often close with totals or a stack trace, far below the line that says what went wrong.
    const cause = ERROR_LINE.test(end) ? undefined : text.split("\n").find((line) => ERROR_LINE.test(line));
    shown = `${cause ? `${oneLine(cause, length / 2)}\n` : ""}…${end}`;
  }
  const attributes = `${entryAttribute(entryId)} calls_since="${callsSince}"`;
  return element("open_failure", `${oneLine(label, Math.min(length, 300))}\n${shown}`, attributes);
}
