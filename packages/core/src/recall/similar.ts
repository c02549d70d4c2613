import type { Hit } from "./rank.ts";

/** A hit, and the lesser ones that say nearly the same. */
export interface Group {
  hit: Hit;
  similar: Hit[];
  /** Those of `similar` whose matching line differs, if only in a number: it may be the number that is wanted. */
  variants: Hit[];
}

/** Characters compared on each side of a match. */
const REACH = 240;
const MIN_SHARED_WORDS = 0.8;
const MAX_VARIANTS = 2;
const VOLATILE = /\d+:\d\d(:\d\d)?([.,]\d+)?|\d[\d.]*\s?(ms|s)\b|\b0x[\da-f]+|^\s*\d+[:\t]/g;

/** Folds the hits that rerunning a command or rereading a file leaves behind. The order stays. */
export function groupSimilar(hits: readonly Hit[]): Group[] {
  const groups: (Group & { kind: string; words: Set<string>; lines: string[] })[] = [];
  for (const hit of hits) {
    const { text, span, document } = hit;
    const item = document.items[0];
    const line = text
      .slice(...lineOf(hit))
      .replace(VOLATILE, "")
      .trim();
    const kind = `${item?.kind} ${item && "isError" in item && item.isError} ${withoutNumbers(line)}`;
    const words = new Set(withoutNumbers(text.slice(Math.max(0, span.start - REACH), span.end + REACH)).split(/\s+/));

    const group = groups.find((one) => one.kind === kind && overlap(one.words, words) >= MIN_SHARED_WORDS);
    if (!group) {
      groups.push({ hit, similar: [], variants: [], kind, words, lines: [line] });
      continue;
    }
    group.similar.push(hit);
    if (group.lines.includes(line) || group.variants.length === MAX_VARIANTS) continue;
    group.lines.push(line);
    group.variants.push(hit);
  }
  return groups;
}

/** The line that holds the match, or the near part of a long one. */
export function lineOf({ text, span }: Hit): [start: number, end: number] {
  const lineEnd = text.indexOf("\n", span.end);
  return [
    Math.max(span.start && text.lastIndexOf("\n", span.start - 1) + 1, span.start - REACH / 2),
    Math.min(lineEnd < 0 ? text.length : lineEnd, span.end + REACH / 2),
  ];
}

/** Counters, times and hashes differ from run to run. */
export function withoutNumbers(text: string): string {
  return text.replace(/\b[\da-f]{7,}\b|\d+/g, "0");
}

function overlap(a: Set<string>, b: Set<string>): number {
  return [...a].filter((word) => b.has(word)).length / Math.max(a.size, b.size);
}
