import { argumentText } from "../collect/arguments.ts";
import { definedNames, isDocument } from "../collect/definitions.ts";
import { handlesSecrets } from "../collect/secrets.ts";
import { type Mask, shorten } from "../format.ts";
import type { CallStep } from "../history.ts";
import { changePieces, commandPieces } from "./code.ts";
import { createGist, INDISPENSABLE, linesOf, type Piece } from "./gist.ts";
import { outputPieces } from "./output.ts";
import { prosePieces } from "./prose.ts";

export interface Surroundings {
  cwd: string;
  mask: Mask;
  isRoutine(line: string): boolean;
}

/** @param name Gives a path as the log writes it at this point. */
export type Describe = (size: number, name: (path: string) => string) => string;

/** One line for a call, or for a run of like calls. The last of them gives the outcome. */
export function describeCalls(calls: readonly CallStep[], call: CallStep, around: Surroundings): Describe {
  const { cwd, mask } = around;
  const hidden = calls.some(handlesSecrets);
  const failed = call.outcome === "failed";
  const foundNothing = call.purpose === "look" && /^\(no output\)\s+Command exited with code 1$/.test(call.text);
  const status = foundNothing ? "nothing found" : failed ? "FAILED" : call.outcome === "unknown" ? "no result" : "";
  const times = calls.length > 1 ? ` (x${calls.length})` : "";
  const output = createGist(
    () => (hidden ? [] : resultPieces(call, around)),
    mask,
    call.purpose === "other" ? argumentText(call.args) : "",
  );
  const result = (size: number, otherwise = "") => {
    const text = [status, output(size)].filter(Boolean).join(" ") || otherwise;
    return text && ` => ${text}`;
  };

  if (call.command) {
    const [, place = "", whole = ""] = /^(cd \S{1,200} && )?(.*)/s.exec(withoutCwd(call.command, cwd)) ?? [];
    const command = createGist(() => commandPieces(hidden ? whole.replace(/\n.*/s, " …") : whole), mask);
    return (size) => {
      const shown = command(Math.max(90, size * 0.5, size - call.text.length));
      // A piped command succeeds whatever its first part does, so only its output says how it went.
      const quiet = whole.includes("|") || hidden ? "" : "ok";
      // One line out of a long listing would only mislead.
      const outcome =
        call.purpose === "look" && !status && call.text.length > Math.max(250, size * 4) && size < 250
          ? ""
          : result(Math.max(80, size - shown.length), quiet);
      // Git repeats the subject of a commit.
      const subject = /commit.* -m ["']([^"']+)["']/.exec(shown)?.[1];
      return `${call.byUser ? "User ran " : ""}$ ${mask(place)}${shown}${times}${outcome.replace(`] ${subject}`, "]")}`;
    };
  }

  const paths = [...new Set(calls.flatMap(({ files }) => files.map(({ path }) => path)))];
  if (paths.length > 0) {
    const shows = call.purpose === "change" && !failed && !hidden;
    const change = createGist(() => (shows ? changePieces(calls, paths.every(isDocument)) : []), mask);
    return (size, name) => {
      const head = `${call.tool} ${shorten(paths.slice(0, 40).map(name).join(", "), Math.max(200, size))}`;
      if (status) return head + result(Math.min(size, 200));
      if (call.purpose !== "change") return head + (paths.length === 1 && size > 100 ? result(size - 40) : "");
      const text = size > 55 ? change(size - 15) : "";
      return `${head}${times}${text && `: ${text}`}`;
    };
  }

  const given = withoutCwd(argumentText(call.args), cwd);
  const args = createGist(() => (call.purpose === "plan" ? planPieces(given) : argumentPieces(given)), mask);
  return (size) => {
    // A todo tool's result usually repeats the list that it was given.
    const isEchoed = call.purpose === "plan" && !status && Object.values(call.args).some(Array.isArray);
    if (isEchoed && call.text.length < given.length * 1.5) return `${call.tool} ${args(size)}`;
    const shown = args(Math.max(80, size * (call.purpose === "report" ? 0.2 : 0.45), size - call.text.length));
    return `${call.tool} ${shown}${times}${result(Math.max(80, size - shown.length))}`;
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
  const pieces = prosePieces(text).filter((piece) => !around.isRoutine(piece.text));
  return purpose === "report" ? pieces.map((piece) => ({ ...piece, score: piece.score + 2 })) : pieces;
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

/** Paths become relative only while the command stays in the working directory, or they would name other files. */
function withoutCwd(command: string, cwd: string): string {
  if (cwd.length < 2) return command;
  const idle = [`cd ${cwd} && `, `cd "${cwd}" && `, `cd ${cwd}; `, `cd ${cwd}\n`].find((one) =>
    command.startsWith(one),
  );
  const rest = command.slice(idle?.length);
  return /\bcd /.test(rest)
    ? rest.replace(`cd ${cwd}/`, (cd, at) => (at === 0 ? "cd " : cd))
    : rest.replaceAll(`${cwd}/`, "");
}
