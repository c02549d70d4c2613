import type { Hit } from "./document.ts";

/** The newest of some hits that say nearly the same, and the others. */
interface Group {
  hit: Hit;
  similar: Hit[];
  /** Those of `similar` whose matching line differs, if only in a number: it may be the number that is wanted. */
  variants: Hit[];
}

/** Characters compared on each side of a match. */
const REACH = 240;
const MIN_SHARED_WORDS = 0.8;
/** Enough between two writes or readings of one file, since the later is known to replace the earlier. */
const MIN_SHARED_IN_FILE = 0.5;
const MAX_VARIANTS = 2;
const VOLATILE = /\d+:\d\d(:\d\d)?([.,]\d+)?|\d[\d.]*\s?(ms|s)\b|\b0x[\da-f]+|^\s*\d+[:\t]/g;

/** Folds the hits that rerunning a command, rereading a file or redrafting a text leaves behind. The order stays. */
export function groupSimilar(hits: readonly Hit[]): Group[] {
  const groups: [Features, ...Features[]][] = [];
  for (const one of hits.map(featuresOf)) {
    const least = one.file ? MIN_SHARED_IN_FILE : MIN_SHARED_WORDS;
    const group = groups.find(([best]) => best.kind === one.kind && overlap(best.words, one.words) >= least);
    if (group) group.push(one);
    else groups.push([one]);
  }
  return groups.map((members) => {
    const newest = members.reduce((a, b) => (b.time > a.time ? b : a));
    const others = members.filter((one) => one !== newest);
    const variants = others.filter((one) => one === [newest, ...others].find(({ line }) => line === one.line));
    return {
      hit: newest.hit,
      similar: others.map(({ hit }) => hit),
      variants: variants.slice(0, MAX_VARIANTS).map(({ hit }) => hit),
    };
  });
}

type Features = ReturnType<typeof featuresOf>;

function featuresOf(hit: Hit) {
  const { text, span, document } = hit;
  const [item] = document.items;
  const line = text
    .slice(...lineOf(hit))
    .replace(VOLATILE, "")
    .trim();
  const call = document.call ?? document.items.find((one) => one.kind === "call");
  const file = (call?.tool === "write" || call?.tool === "read") && call.args.path;
  // A draft may be reworded. In other output, another line among the same neighbours is another fact.
  const subject = typeof file === "string" ? file : item?.kind === "agent" ? "" : withoutNumbers(line);
  return {
    hit,
    line,
    file,
    kind: `${item?.kind} ${item && "isError" in item && item.isError} ${subject}`,
    words: new Set(withoutNumbers(text.slice(Math.max(0, span.start - REACH), span.end + REACH)).split(/\s+/)),
    // A copy that the model can still see would tell it nothing.
    time: document.inContext ? "" : String(item?.timestamp),
  };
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
function withoutNumbers(text: string): string {
  return text.replace(/\b[\da-f]{7,}\b|\d+/g, "0");
}

function overlap(a: Set<string>, b: Set<string>): number {
  return [...a].filter((word) => b.has(word)).length / Math.max(a.size, b.size);
}
