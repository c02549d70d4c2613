import { withoutEscapes } from "../host/user-text.ts";

const MAX_QUERY_LENGTH = 2000;
/** Each term costs a pass over the history. A query with more is nearly always pasted text, which its phrase finds. */
const MAX_TERMS = 16;

const STOP_WORDS = new Set(
  `a about an and are as at be by can could did do does for from had has have how i if in is it me my of on or our
   should that the their there this to was we were what when where which who why will with would you your`.split(/\s+/),
);
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー\\p{sc=Thai}\\p{sc=Hangul}";
const RUNS = new RegExp(`([${UNSPACED}]+)|[^\\s${UNSPACED}]+`, "gu");
const NAME_PARTS = /\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{M}]+|\p{N}+/gu;
const PARTICLE = /(?:에서|에게|으로|부터|까지|처럼|보다|[에로와과])[은는도의]?$|[은는이가을를의도만]$/;

export interface Query {
  /** The whole query, to be matched as it stands. */
  phrase: string;
  /** What was in double quotes. Where some entries hold all of it, no others match. */
  required: string[];
  /** The stem of a query that is one word. Where some entries hold it, its pieces alone match nothing. */
  word: string | undefined;
  /** Lower case. The pieces of one word share its weight. */
  terms: { text: string; weight: number }[];
}

export function parseQuery(typed: string): Query {
  if (typed.length > MAX_QUERY_LENGTH) {
    throw new Error(
      `The query has ${typed.length} characters; the limit is ${MAX_QUERY_LENGTH}. Use a distinctive part.`,
    );
  }
  const text = withoutEscapes(typed).toWellFormed().normalize().trim();
  const phrase = /^["“'`]([^"“”]+)["”'`]$/.exec(text)?.[1]?.trim() || text;
  if (!phrase) throw new Error("The query has no text to search for.");
  const quoted = Array.from(text.matchAll(/(?<!\S)["“]([^"“”]+)["”]/g), (match) => match[1]?.trim() ?? "");

  const words = Array.from(phrase.matchAll(RUNS), ([run, unspaced]) => (unspaced ? pairsOf(run) : piecesOf(run)));
  const weights = new Map<string, number>();
  for (const pieces of words) {
    for (const piece of pieces) weights.set(piece, Math.max(weights.get(piece) ?? 0, pieces.length ** -0.5));
  }
  const terms = Array.from(weights, ([term, weight]) => ({ text: term, weight }))
    .sort((a, b) => Buffer.byteLength(b.text) - Buffer.byteLength(a.text))
    .slice(0, MAX_TERMS);
  const [run, ...others] = phrase.matchAll(RUNS);
  const word = others.length === 0 && !run?.[1] ? words[0]?.[0] : undefined;
  return { phrase, required: quoted.filter(Boolean), word, terms };
}

/** `src/retryPolicy.ts` gives itself, `retrypolicy.ts`, `retrypolicy`, `src`, `retry`, `policy` and `ts`. */
function piecesOf(run: string): string[] {
  const word = /[\p{L}\p{N}](?:.*[\p{L}\p{N}\p{M}])?/u.exec(run)?.[0].replace(/['’]s$/, "") ?? "";
  const names = word.match(/[\p{L}\p{N}\p{M}_]+/gu) ?? [];
  // The letters and digits of a hash are no words.
  const parts = names.flatMap((name) => (/^[\da-f]{6,}$/i.test(name) ? [] : (name.match(NAME_PARTS) ?? [])));
  // Nor is the 15 of `mod15`, which any line number would match.
  const lettered = parts.filter((part) => !/^\d{1,3}$/.test(part));
  const pieces = [word, word.split(/[/\\]/).at(-1) ?? "", ...names, ...lettered].map((piece) =>
    stem(piece.toLowerCase()),
  );
  return [...new Set(pieces)].filter((piece) => piece.length > 1 && !STOP_WORDS.has(piece));
}

/** Terms match inside words, so `retries` as `retr` finds `retry` and `retried` too. */
function stem(word: string): string {
  return STOP_WORDS.has(word) ? word : word.replace(/(?<=^[a-z]{4,})(?:ies|ied|ing|ed|es|(?<!s)s|y|e)$/, "");
}

/** Chinese has no spaces and Korean attaches its endings, so both are matched by overlapping pairs of characters. */
function pairsOf(run: string): string[] {
  const characters = [...run.replace(PARTICLE, "")];
  // In a word of two syllables the second may be a particle (키를) or not (경로).
  if (characters.length < 2) return characters.length ? [...new Set([run, ...characters])] : [];
  return characters.slice(1).map((character, at) => characters[at] + character);
}
