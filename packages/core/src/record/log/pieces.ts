import { changedLines } from "../collect/arguments.ts";
import { definedName, definedNames } from "../collect/definitions.ts";
import type { CallStep } from "../history.ts";
import { likeness, linesOf, type Piece } from "./gist.ts";

/** Announces the next call or flatters the user. */
const FILLER =
  /^(?:(?:now|next|first|ok(?:ay)?|good|great|perfect),? )?(?:let me|let's|i'll|i will|i need to|now i)\b|^(?:perfect|great|good|excellent|right|ok(?:ay)?|i see|you're (?:absolutely )?right|good (?:catch|point|idea))[.!]$/i;
const FINDING =
  /\b(?:because|cause[ds]?|issue|problem|bug|fix(?:ed)?|instead|decid|found|turns out|should|must|not|never|next|remain|todo)|n't\b/i;
const SPECIFIC = /`|\d|\w[./_]\w|[a-z][A-Z]/;
export const ERROR =
  /\b(?:\w*Error|error|ERROR|\w+Exception|fatal|panic)(?::| [A-Z]+\d|\[)|\b(?:FAIL|FAILED|Traceback|ERR!|CONFLICT|E[A-Z]{4,}:)|^not ok|^E |[✗✖×❌] |\b(?:not found|No such file|denied|refused|timed out|[Aa]borted|rejected\])/;
const TOTAL =
  /\b\d+ (?:tests? )?(?:pass|fail|error|warning|skipped|problem|vulnerabilit)|^\W{0,3}(?:tests?|pass(?:ed)?|fail(?:ed)?|total|coverage)\b:? +\d|\ball\b.{0,30}\bpassed|^\[\S+ [\da-f]{7,}\]|^https?:\/\/\S+$/i;
const NOISE =
  /^(?:at \S.*[:(]|> \S|npm (?:notice|warn)|\(no output\)|Command exited with code|Wall time|Output:$|\[?(?:truncated|Showing lines)|(?:create|delete) mode \d|\d+ ?[│|] )/;

export function isFiller(sentence: string): boolean {
  return FILLER.test(sentence) && !/because|instead|since|so that/.test(sentence);
}

export function sentencesOf(line: string): string[] {
  return line.split(/(?<=[^\d\s][.!?。]) (?=[^a-z])/);
}

/** @param asks It ends in a question that the user answered, so its end and its options matter most. */
export function prosePieces(text: string, asks = false): Piece[] {
  let inCode = false;
  const pieces = linesOf(text.replace(/^\s*```.*$/gm, "FENCE")).flatMap((raw) => {
    if (raw === "FENCE") inCode = !inCode;
    if (raw === "FENCE") return [];
    if (inCode) return [{ text: raw, score: definedName(raw) ? 2.5 : 1.5 }];
    const isHeading = /^#+ |^\*\*[^*]+\*\*:?$/.test(raw);
    const isOption = /^\W{0,4}(?:Option )?(?:\d{1,2}|[A-Ea-e])[.):]/.test(raw);
    const line = raw.replace(/^(?:#+|[-*•]) |\*\*|!?\[(?=[^\]]{0,200}\]\()|\]\([^)\s]{0,300}\)/g, "");
    return sentencesOf(line).map((sentence, index) => {
      const content = Number(FINDING.test(sentence)) + Number(SPECIFIC.test(sentence));
      const asked = asks && ((isOption && index === 0) || sentence.includes("?")) ? 4 : 0;
      const place = isHeading || isOption ? 0.7 : index === 0 ? 0.4 : 0;
      return { text: sentence.replaceAll("`", ""), score: asked + (isFiller(sentence) ? 0.5 : 2 + content + place) };
    });
  });
  return pieces.map(({ text, score }, index) => {
    const position = index / pieces.length;
    const ends = score < 1 ? 0 : index < 2 ? 2 : index === pieces.length - 1 ? 1 : 0;
    return { text, score: score + ends + (asks ? position : 1 - position) };
  });
}

/** @param isRoutine Whether many other outputs have the same line. */
export function outputPieces(text: string, isRoutine: (line: string) => boolean): Piece[] {
  const all = [...new Set(linesOf(text))].filter((line) => !NOISE.test(line));
  const lines = all.filter((line) => all.length === 1 || !isRoutine(line) || TOTAL.test(line) || ERROR.test(line));
  const seen = new Map<string, number>();
  let errors = 0;
  return lines.map((line, index) => {
    const start = line.slice(0, 400);
    const kind = likeness(start).slice(0, 12);
    const alike = seen.get(kind) ?? 0;
    seen.set(kind, alike + 1);
    const fromEnd = lines.length - 1 - index;
    const passes = /^\W{0,3}(?:PASS|ok|✓|✔)/.test(start);
    if (!passes && ERROR.test(start)) return { text: line, score: 4 + 5 / ++errors };
    if (TOTAL.test(start)) return { text: line, score: 5 + 3 / (1 + fromEnd) };
    const ends = Math.max(3.5 / (1 + fromEnd), 2.5 / (1 + index));
    const explains = index > 0 && ERROR.test(lines[index - 1]?.slice(0, 400) ?? "") ? 2 : 0;
    return { text: line, score: (passes ? 0.5 : 1) + ends + explains + (/\d/.test(start) ? 1.5 : 1) / (1 + alike) };
  });
}

export function commandPieces(command: string): Piece[] {
  const parts = linesOf(command.replace(/\\\n/g, " ").replace(/ 2>(?:&1|\/dev\/null)/g, "")).flatMap((line) =>
    line.split(/(?<= &&|;) /),
  );
  return parts.map((text, index) => {
    const scaffolding = /^(?:echo|printf|set|sleep|git add|import|done|fi|EOF)\b[^>]*$/.test(text);
    const explains = /^(?:cd|#) |\bcommit\b|--title/.test(text);
    return { text, score: (scaffolding ? 1 : explains ? 4 : 2) + 2 / (1 + index) };
  });
}

/** What a run of edits or a write put into one file, and what it took out. */
export function changePieces(calls: readonly CallStep[], isDocument: boolean): Piece[] {
  const added = new Set<string>();
  const removed = new Set<string>();
  for (const change of calls.map(({ args }) => changedLines(args))) {
    for (const line of change.removed) if (!added.delete(line)) removed.add(line);
    for (const line of change.added) if (!removed.delete(line)) added.add(line);
  }
  const [plus, minus] = [linesOf([...added].join("\n")), linesOf([...removed].join("\n"))];
  if (isDocument)
    return plus.length > 0 ? prosePieces(plus.join("\n")) : minus.map((line) => ({ text: `-${line}`, score: 1 }));

  const [defined, gone] = [definedNames(plus), definedNames(minus)];
  const listed = (verb: string, names: string[], others: string[], least: number) => {
    const own = names.filter((name) => !others.includes(name));
    return own.length >= least ? [{ text: `${verb} ${own.join(", ")}`, score: 9 }] : [];
  };
  const small = minus.length <= 2;
  return [
    ...listed("removes", gone, defined, 1),
    ...listed("defines", defined, gone, 3),
    ...minus
      .slice(0, 20)
      .map((line) => ({ text: `-${line}`, score: small ? codeScore(line) * 0.7 : plus.length === 0 ? 1 : 0 })),
    ...plus.map((line, index) => ({
      text: `${index === 0 || minus.length > 0 ? "+" : ""}${line.replace(/^export |^\/?\*+ | \*\/$| ?[{;,]$/g, "")}`,
      score: codeScore(line) + 1 / (2 + index),
    })),
  ];
}

export function codeScore(line: string): number {
  if (
    /^(?:import|from|use|package|#include|#!|\} from)\b|^(?:\} )?(?:else|try|return;|break|fi$|done$|then$)/.test(line)
  )
    return 0.3;
  if (definedName(line) || /^(?:it|test|describe)\(/.test(line)) return 5;
  if (/^(?:\/\/|#|\/?\*+|"""|--) ?\w.{12}/.test(line)) return 4;
  return /["'\d]/.test(line) ? 2.5 : 2;
}
