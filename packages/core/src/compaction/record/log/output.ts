import type { Step } from "../history.ts";
import { likeness, linesOf, type Piece } from "./gist.ts";

const ERROR =
  /\b(?:\w*Error|error|ERROR|\w+Exception|fatal|panic)(?::| [A-Z]+\d|\[)|\b(?:FAIL|FAILED|Traceback|CONFLICT|E[A-Z]{4,}:)|ERR!|^not ok|^E |[✗✖×❌⚠]|\b(?:not found|No such file|denied|refused|timed out|[Aa]borted|rejected\])/;
const PASSED = /^\W{0,3}(?:PASS|ok|✓|✔)/;
const TOTAL =
  /\b\d+ (?:tests? )?(?:pass|fail|error|warning|skipped|problem|vulnerabilit)|^\W{0,3}(?:tests?|pass(?:ed)?|fail(?:ed)?|total|coverage)\b:? +\d|\ball\b.{0,30}\bpassed|^https?:\/\/\S+$/i;
const COMMIT = /^\[\S+ [\da-f]{7,}\] /;
const NOISE =
  /^(?:at \S.*[:(]|> \S|npm (?:notice|warn)|\(no output\)|Command exited with code|Wall time|Output:$|\[(?:truncated|Showing lines|\d+ more lines)|(?:create|delete) mode \d|\d+ ?[│|] )/;

/** Only among this many of the newest steps is a failure worth more than another command. */
const OUTPUTS_READ = 1500;

/** After `npm test | tail` the exit status says nothing, and only the output shows a failure. */
export function showsError(output: string): boolean {
  const end = output.slice(-4000);
  return ERROR.test(end) && end.split("\n").some(isError);
}

function isError(line: string): boolean {
  return ERROR.test(line) && !PASSED.test(line);
}

/** Errors and totals first, then the ends of the output and the lines that are unlike the others. */
export function outputPieces(text: string, isRoutine: (line: string) => boolean): Piece[] {
  const all = [...new Set(linesOf(text))].filter((line) => !NOISE.test(line));
  const seen = new Map<string, number>();
  let errors = 0;
  const lines = text.length < 80 ? all : all.filter((line) => !isRoutine(line) || TOTAL.test(line) || isError(line));
  return lines.map((line, index) => {
    const start = line.slice(0, 400);
    const kind = likeness(start).slice(0, 12);
    const alike = seen.get(kind) ?? 0;
    seen.set(kind, alike + 1);
    const fromEnd = lines.length - 1 - index;
    if (COMMIT.test(line)) return { text: line, score: 9.5 };
    if (isError(start)) return { text: line, score: 3.5 + 5.5 / ++errors };
    if (TOTAL.test(start)) return { text: line, score: isRoutine(line) && fromEnd > 1 ? 2 : 4 + 4 / (1 + fromEnd / 2) };
    if (PASSED.test(start)) return { text: line, score: 1 + 1 / (1 + fromEnd) };
    const ends = Math.max(2.5 / (1 + fromEnd), 2.4 / (1 + index));
    const explains = isError(lines[index - 1]?.slice(0, 400) ?? "") ? 2 : 0;
    const brief = text.length < 600 ? 1.5 : 0;
    return { text: line, score: 1 + ends + explains + brief + (/\d/.test(start) ? 1.5 : 0.8) / (1 + alike) };
  });
}

/** Banners and warnings that many outputs share say nothing about any one of them. */
export function routineLines(steps: readonly Step[]): (line: string) => boolean {
  const counts = new Map<string, number>();
  const runs = steps.filter((step) => step.kind === "call" && ["run", "other", "report"].includes(step.purpose));
  for (const { text } of runs.slice(-200)) {
    for (const one of new Set(linesOf(text.slice(0, 2500)))) counts.set(one, (counts.get(one) ?? 0) + 1);
  }
  return (text) => (counts.get(text) ?? 0) >= 4;
}

/** The commands that failed, and the first to succeed after each: the next one, and the next with the same line. */
export function failuresAndFixes(steps: readonly Step[]): Set<Step> {
  const found = new Set<Step>();
  const failing = new Set<string | undefined>();
  let afterFailure = false;
  for (const step of steps.slice(-OUTPUTS_READ)) {
    if (step.kind !== "call" || step.purpose !== "run") continue;
    const failed = step.outcome !== "ok" || showsError(step.text);
    if (failed) failing.add(step.command);
    if (failed || failing.delete(step.command) || afterFailure) found.add(step);
    afterFailure = failed;
  }
  return found;
}
