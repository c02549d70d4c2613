import { argumentText } from "../collect/arguments.ts";
import { definedNames, isDocument } from "../collect/definitions.ts";
import { handlesSecrets } from "../collect/secrets.ts";
import { type Mask, shorten } from "../format.ts";
import type { CallStep } from "../history.ts";
import { changePieces, commandPieces } from "./code.ts";
import { createGist, INDISPENSABLE, linesOf, type Piece } from "./gist.ts";
import { outputPieces } from "./output.ts";
import { withoutCwd } from "./paths.ts";
import { prosePieces } from "./prose.ts";

export interface Surroundings {
  cwd: string;
  mask: Mask;
  isRoutine(line: string): boolean;
}

/** @param name Gives a path as the log writes it at this point. */
export type Describe = (size: number, name: (path: string) => string) => string;

/** What came of a call, after an arrow, in about `size` characters. `quiet` stands in when there is nothing to show. */
type Result = (size: number, quiet?: string) => string;

/** One line for a call, or for a run of like calls. The last of them gives the outcome. */
export function describeCalls(calls: readonly CallStep[], call: CallStep, around: Surroundings): Describe {
  const known = call.purpose === "other" ? argumentText(call.args) : "";
  const output = createGist(() => (handlesSecrets(call) ? [] : resultPieces(call, around)), around.mask, known);
  const result: Result = (size, quiet = "") => {
    const text = [statusOf(call), output(Math.max(80, size))].filter(Boolean).join(" ") || quiet;
    return text && ` => ${text}`;
  };
  const times = calls.length > 1 ? ` (x${calls.length})` : "";
  if (call.command) return describeCommand(call, times, result, around);
  if (call.files.length > 0) return describeFiles(calls, call, times, result, around);
  return describeTool(call, result, around);
}

function statusOf({ outcome, purpose, text }: CallStep): string {
  if (outcome !== "failed") return outcome === "ok" ? "" : "no result";
  return purpose === "look" && /^\(no output\)\s+Command exited with code 1$/.test(text) ? "nothing found" : "FAILED";
}

function describeCommand(call: CallStep, times: string, result: Result, { cwd, mask }: Surroundings): Describe {
  const { text, purpose, outcome, byUser } = call;
  const [, place = "", whole = ""] = /^(cd \S{1,200}(?: && |\n))?(.*)/s.exec(withoutCwd(call.command ?? "", cwd)) ?? [];
  const head = `${byUser ? "User ran " : ""}$ ${mask(place).replace("\n", "; ")}`;
  const hidden = handlesSecrets(call);
  const command = createGist(() => commandPieces(hidden ? whole.replace(/\n.*/s, " …") : whole), mask);
  // A piped command succeeds whatever its first part does, so only its output says how it went.
  const piped = text.length < 12 ? "no output" : "no error shown";
  const quiet = hidden ? "[not copied]" : whole.includes("|") ? piped : "ok";

  return (size) => {
    const shown = command(Math.max(90, size * 0.5, size - text.length));
    // One line out of a long listing would only mislead.
    const isListing = purpose === "look" && outcome === "ok" && size < 250 && text.length > Math.max(250, size * 4);
    const output = isListing ? "" : result(size - shown.length, quiet);
    // Git repeats the subject of a commit.
    const subject = /commit.* -m ["']([^"']+)["']/.exec(shown)?.[1];
    return head + shown + times + (subject ? output.replace(`] ${subject}`, "]") : output);
  };
}

function describeFiles(
  calls: readonly CallStep[],
  call: CallStep,
  times: string,
  result: Result,
  { mask }: Surroundings,
): Describe {
  const paths = [...new Set(calls.flatMap(({ files }) => files.map(({ path }) => path)))];
  const change = createGist(() => (handlesSecrets(call) ? [] : changePieces(calls, paths.every(isDocument))), mask);
  return (size, name) => {
    const head = `${call.tool} ${shorten(paths.slice(0, 40).map(name).join(", "), Math.max(200, size))}`;
    if (call.outcome !== "ok") return head + result(Math.min(size, 200));
    if (call.purpose !== "change") return head + (paths.length === 1 && size > 100 ? result(size - 40) : "");
    const text = change(size - 15);
    return `${head}${times}${text && `: ${text}`}`;
  };
}

function describeTool(call: CallStep, result: Result, { cwd, mask }: Surroundings): Describe {
  const { tool, purpose, outcome, text } = call;
  const given = withoutCwd(argumentText(call.args), cwd);
  const args = createGist(() => (purpose === "plan" ? planPieces(given) : argumentPieces(given)), mask);
  // A todo tool's result usually repeats the list that it was given.
  const givesList = purpose === "plan" && outcome === "ok" && Object.values(call.args).some(Array.isArray);
  if (givesList && text.length < given.length * 1.5) return (size) => `${tool} ${args(size)}`;
  return (size) => {
    const shown = args(Math.max(80, size * (purpose === "report" ? 0.2 : 0.45), size - text.length));
    return `${tool} ${shown}${result(size - shown.length)}`;
  };
}

function resultPieces({ text: raw, purpose, command, files, outcome }: CallStep, around: Surroundings): Piece[] {
  const text = around.cwd.length > 1 ? raw.replaceAll(`${around.cwd}/`, "") : raw;
  if (purpose === "look" && command)
    return linesOf(text).map((line, index) => ({ text: line, score: 4.5 + 1 / (1 + index) }));
  if (outcome === "failed") return outputPieces(text, around.isRoutine);
  if (purpose === "plan") return planPieces(text);
  if (!command && files.length > 0) {
    if (files.every(({ path }) => isDocument(path))) return prosePieces(text, "outline");
    const names = definedNames(linesOf(text));
    if (names.length > 1) return [{ text: `defines ${names.join(", ")}`, score: 1 }];
    return text.length < 400 ? outputPieces(text, around.isRoutine) : [];
  }
  const isProse =
    purpose === "report" || (!command && text.length > 600 && /[a-z]{2}\. [A-Z]/.test(text.slice(0, 3000)));
  if (!isProse) return outputPieces(text, around.isRoutine);
  const pieces = prosePieces(text.replace(/^.+$/gm, (line) => (around.isRoutine(line.trim()) ? "" : line)));
  return purpose === "report" ? pieces.map((piece) => ({ ...piece, score: piece.score + 4 })) : pieces;
}

/** The first line has the short arguments, which say what the call is for. */
function argumentPieces(text: string): Piece[] {
  return prosePieces(text, "outline").map((piece, index) => (index === 0 ? { ...piece, score: INDISPENSABLE } : piece));
}

/** What is still to do comes before what is done. */
function planPieces(text: string): Piece[] {
  return linesOf(text).map((line) => ({
    text: line,
    score: /\[x\]|\b(?:completed|done)\b|[✓✔]/i.test(line) ? INDISPENSABLE : INDISPENSABLE + 1,
  }));
}
