import { changedLines } from "../collect/arguments.ts";
import { definedName, definedNames } from "../collect/definitions.ts";
import type { CallStep } from "../history.ts";
import { linesOf, type Piece } from "./gist.ts";
import { prosePieces } from "./prose.ts";

const BOILERPLATE =
  /^(?:import|from|use|package|#include|#!|\} from)\b|^#!|^(?:\} )?(?:else|try|return;|break|fi$|done$|then$|do$|EOF$)/;
const COMMENT = /^(?:\/\/|#|\/?\*+|"""|--) ?\W{0,4}\p{L}.{12}/u;
/** A setting, a limit or a default. */
const LITERAL =
  /^(?:export |const |let |static )*["']?[\w.-]{4,}["']?(?:: \w+)? ?[:=] ?(?:\d[\d_.* ]*\w{0,3}|["'][^"'$]{1,60}["']|true|false)[,;]?$/i;

export function commandPieces(command: string): Piece[] {
  const lines = linesOf(command.replace(/\\\n/g, " ").replace(/ 2>(?:&1|\/dev\/null)/g, ""));

  const parts = lines.flatMap((line) => line.split(/(?<= &&|;) /));
  const script =
    command.includes("<<") && !/\bcommit\b|\bgh /.test(lines[0] ?? "")
      ? parts.findIndex((part) => part.includes("<<"))
      : -1;
  return parts.map((text, index) => {
    if (script >= 0 && index > script) return { text, score: codeScore(text) };
    const scaffolding = /^(?:echo|printf|set|sleep|mkdir|git add|import|do|done|fi|EOF)\b[^>]*$/.test(text);
    const explains = /^(?:cd|#) |\bcommit\b|--title/.test(text) || /\bcommit\b.*<</.test(parts[index - 1] ?? "");
    return { text, score: (scaffolding ? 1 : explains ? 5 : 3.5) + (scaffolding ? 0.5 : 2) / (1 + index) };
  });
}

/** What a write or a run of edits put into one file, and what it took out. */
export function changePieces(calls: readonly CallStep[], isDocument: boolean): Piece[] {
  const added = new Set<string>();
  const removed = new Set<string>();
  for (const change of calls.map(({ args }) => changedLines(args))) {
    for (const line of change.removed) if (!added.delete(line)) removed.add(line);
    for (const line of change.added) if (!removed.delete(line)) added.add(line);
  }
  const [plus, minus] = [linesOf([...added].join("\n")), linesOf([...removed].join("\n"))];
  if (isDocument && plus.length > 0) {
    const written = calls.length === 1 ? calls[0]?.args.content : undefined;
    return prosePieces(typeof written === "string" ? written : plus.join("\n"), "outline");
  }

  const [defined, gone] = isDocument ? [[], []] : [definedNames(plus), definedNames(minus)];
  const listed = (verb: string, names: string[], others: string[], least: number) => {
    const own = names.filter((name) => !others.includes(name));
    return own.length >= least ? [{ text: `${verb} ${own.join(", ")}`, score: 9 }] : [];
  };
  // In a small change every line matters, and so does what it replaced.
  const small = plus.length <= 4 && minus.length <= 3;
  const shown = small || plus.length === 0 ? minus : [];
  const bare = (line: string) => line.replace(/^export |^\/?\*+ | \*\/$| ?[{;,\\]$/g, "");
  const definitions = listed("defines", defined, gone, 3);
  // Once its name is given, a definition adds only its parameters.
  const isListed = (line: string) => definitions.length > 0 && definedName(line) !== undefined && !LITERAL.test(line);
  return [
    ...listed("removes", gone, defined, 1),
    ...definitions,
    ...shown.map((line) => ({ text: `-${bare(line)}`, score: Math.min(3, codeScore(line) + Number(small)) })),
    ...plus.map((line, index) => ({
      text: (shown.length > 0 ? "+" : "") + bare(line),
      score: (isListed(line) ? (/\([^)]/.test(line) ? 3.4 : 1) : codeScore(line)) + (small ? 2 : 0) + 1 / (2 + index),
    })),
  ];
}

function codeScore(line: string): number {
  if (BOILERPLATE.test(line)) return 0.3;
  if (definedName(line) || /^(?:it|test|describe)\(/.test(line)) return 5;
  if (COMMENT.test(line)) return 4;
  if (line.length < 200 && LITERAL.test(line)) return /[A-Z]_[A-Z]|[1-9]\d|[2-9]/.test(line) ? 4.5 : 3;
  return /["'\d]/.test(line) ? 2.3 : 1.8;
}
