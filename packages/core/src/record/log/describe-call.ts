import { argumentText } from "../collect/arguments.ts";
import { definedNames, isDocument } from "../collect/definitions.ts";
import { handlesSecrets } from "../collect/secrets.ts";
import { type Mask, shorten } from "../format.ts";
import type { CallStep } from "../history.ts";
import { createGist, linesOf, type Piece } from "./gist.ts";
import { changePieces, commandPieces, outputPieces, prosePieces } from "./pieces.ts";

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
  const status = failed ? "FAILED" : call.outcome === "unknown" ? "no result" : "";
  const times = calls.length > 1 ? ` (x${calls.length})` : "";
  const output = createGist(() => (hidden ? [] : resultPieces(call, around)), mask);
  const result = (size: number, otherwise = "") => {
    const text = [status, output(size)].filter(Boolean).join(" ") || otherwise;
    return text && ` => ${text}`;
  };

  if (call.command) {
    const whole = withoutCwd(call.command, cwd);
    const command = createGist(() => commandPieces(hidden ? whole.replace(/\n.*/s, " …") : whole), mask);
    return (size) => {
      const shown = command(Math.max(70, size * 0.5, size - call.text.length));
      // A piped command succeeds whatever its first part does, so only its output says how it went.
      const quiet = whole.includes("|") || hidden ? "" : "ok";
      return `${call.byUser ? "User ran " : ""}$ ${shown}${times}${result(Math.max(60, size - shown.length), quiet)}`;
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

  const given = () => withoutCwd(argumentText(call.args), cwd);
  const args = createGist(() => (call.purpose === "plan" ? planPieces(given()) : prosePieces(given())), mask);
  return (size) => {
    const shown = args(Math.max(60, size * (call.purpose === "report" ? 0.2 : 0.4), size - call.text.length));
    return `${call.tool} ${shown}${times}${result(Math.max(60, size - shown.length))}`;
  };
}

function resultPieces({ text: raw, purpose, command, files, outcome }: CallStep, around: Surroundings): Piece[] {
  const text = around.cwd.length > 1 ? raw.replaceAll(`${around.cwd}/`, "") : raw;
  if (command || outcome === "failed") return outputPieces(text, around.isRoutine);
  if (purpose === "plan") return planPieces(text);
  if (files.length > 0 && !files.every(({ path }) => isDocument(path))) {
    const names = definedNames(linesOf(text));
    if (names.length > 1) return [{ text: `defines ${names.join(", ")}`, score: 1 }];
  }
  const isProse = purpose === "report" || /[a-z]{2}\. [A-Z]/.test(text.slice(0, 3000));
  if (!isProse) return outputPieces(text, around.isRoutine);
  return prosePieces(text).filter((piece) => !around.isRoutine(piece.text));
}

/** What is still to do comes before what is done. */
function planPieces(text: string): Piece[] {
  return linesOf(text).map((line) => ({ text: line, score: /\[x\]|\b(?:completed|done)\b|[✓✔]/i.test(line) ? 1 : 2 }));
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
