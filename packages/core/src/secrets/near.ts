import { isHexKey, isId, isReference, looksRandom } from "./looks.ts";
import type { Span, Word } from "./words.ts";

/** About a sentence, in characters. */
const REACH = 100;
const LONGEST = 200;
const ROWS = 30;
/** The next line that says anything, or the list that a colon opens. */
const BELOW = /^(?:[^\n]*[:：][*\s]*(?:\n[ \t]*(?:[-*•]|\d+\.) [^\n]*)+|[^\n]*(?:\n[^\w\n]*(?=\n)|\n```\w*)*\n[^\n]*)/;
/** Nearly every random-looking value has one of these, and few other runs do. */
const PROMISING = /\d[A-Za-z]|[A-Za-z]\d|[A-Za-z]{12}|[a-z][A-Z][a-z]?[A-Z]|\w[!@#$%^&*+?~]+\w/;
/** Chinese and Korean put no space around a value. */
const RUN = /[^\s"'`|\x80-\uffff]{8,}/g;
/** A run without its markup, its punctuation and a name or user before it. */
const BARE =
  /^[*_([{<:=]*(?:[A-Za-z][a-z_-]{1,30}[:=,](?=.{8})|[A-Z_]{2,40}=|[a-z]{2,30}\/(?=[^/]*[!$%^&*]))?(.*?)[*_)\]}>.,;:?\\]*$/d;
const PIECE = /(?:\\[nrt])?((?:[\w+/!#$%^*@-]|(?<=\w)&(?=\w)){8,}={0,2}(?![\w$(]))/dg;
/** The value has a name of its own, which says that it is something else. */
const OTHER_NAME =
  /(?:(?:\b|_)(?:u?u?id|ID|pod)|[a-z]I[dD]|[Hh]ash|HASH|sha\d*|SHA\d*|[Cc]ommit|checksum|digest|integrity|[Ff]ingerprint|(?:[Pp]ublic|PUBLIC|[Cc]ache|CACHE|[Ii]dempotency)[ _-]?(?:[Kk]ey|KEY))s?\W{1,5}$/;

/** Random-looking values in the same sentence as a word for a secret, on the line below it, or in its column. */
export function findNear(text: string, word: Word): Span[] {
  const head = text.slice(Math.max(0, word.start - REACH), word.start);
  const before = head.slice(head.lastIndexOf("\n") + 1);
  const tail = text.slice(word.end, word.end + REACH + LONGEST);
  const line = tail.split("\n", 1)[0] ?? "";
  // Unless the line is a whole setting or statement, its value may still be to come.
  const isOpen = !/[:=]\s*[^\s*|>]|[;{}]\s*$/.test(line) || /[:：][*\s]*$/.test(line);
  const after = isOpen ? (BELOW.exec(tail)?.[0] ?? line) : line;
  const from = word.start - before.length;
  if (!before.startsWith("|")) return randomValues(text, [from, word.end + after.length], word);
  const cells: Span[] = [[from, word.end + line.length], ...cellsBelow(text, word, before)];
  return cells.flatMap((cell) => randomValues(text, cell, word));
}

function cellsBelow(text: string, { end }: Word, before: string): Span[] {
  const column = before.split("|").length - 1;
  const [header = "", ...rows] = text.slice(end, end + 10 * LONGEST).split("\n", ROWS);
  const cells: Span[] = [];
  let at = end + header.length + 1;
  for (const row of rows) {
    if (!row.startsWith("|")) break;
    const parts = row.split("|");
    const start = at + parts.slice(0, column).join("|").length + 1;
    cells.push([start, start + (parts[column]?.length ?? 0)]);
    at += row.length + 1;
  }
  return cells;
}

function randomValues(text: string, [from, to]: Span, word: Word): Span[] {
  const isSecret = (span: Span) => isCredential(text, span, word);
  const spans: Span[] = [];
  for (const { index, 0: run } of text.slice(from, to).matchAll(RUN)) {
    const at = from + index;
    const isCut = (edge: number) => /[\w+/\p{Script=Latin}-]/u.test(text.charAt(edge));
    if (!PROMISING.test(run) || isCut(at - 1) || isCut(at + run.length) || run.includes("://")) continue;
    const within = (span: Span = [0, 0]): Span => [at + span[0], at + span[1]];
    const whole = within(BARE.exec(run)?.indices?.[1]);
    const value = text.slice(...whole);
    // Brackets and the like mean code, except in what a password generator makes.
    const isCode = /[()[\]{}<>,;:\\]|=[^=]|&&|\.[a-z]{3}/.test(value);
    const isGenerated = word.isPassword && /^(?!\w{8,}\()(?=.*[A-Z]).*[\d!#%^@~]/.test(value);
    if ((!isCode || isGenerated) && isSecret(whole)) spans.push(whole);
    else if (isCode && !isReference(value))
      spans.push(...[...run.matchAll(PIECE)].map(({ indices }) => within(indices?.[1])).filter(isSecret));
  }
  return spans;
}

function isCredential(text: string, [start, end]: Span, word: Word): boolean {
  const value = text.slice(start, end);
  const holdsWord = start < word.end && end > word.start;
  const isShortForKey = !word.isPassword && /^[\w-]{0,11}$/.test(value);
  if (holdsWord || isShortForKey || !(looksRandom(value) || isHexKey(value))) return false;
  if (OTHER_NAME.test(text.slice(Math.max(0, start - 24), start))) return false;
  if (!isId(value)) return true;
  // What could be a checksum counts only with at most one word between it and the name.
  return isHexKey(value) && start > word.end && /^\W*(?:\w+\W+)?$/.test(text.slice(word.end, start));
}
