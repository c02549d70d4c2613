import { withoutEscapes } from "../../../host/user-text.ts";
import { type Mask, shorten } from "../format.ts";

/** A line or a sentence. The higher its score, the sooner it is shown. Below `WORTHWHILE` it needs room to spare. */
export interface Piece {
  text: string;
  score: number;
}

/** A text on one line in about `size` characters. */
export type Gist = (size: number) => string;

const WINDOW = 25_000;
/** Key material and inline data. A line of it cannot be recognized as secret once it is apart from the rest. */
const BLOB = /^[+-]?[A-Za-z\d+/]{60,}={0,2}$/;

const WORTHWHILE = 4.5;
/** From this score on, a piece is never taken for a repetition. */
export const INDISPENSABLE = 10;

/**
 * Shortens a text by keeping its best pieces in their order. Nothing is read or masked until it is asked for.
 *
 * @param known What the reader has just been told, such as the command before its output.
 */
export function createGist(read: () => Piece[], mask: Mask, known = ""): Gist {
  let ranked: (Piece & { index: number; masked?: string })[] | undefined;
  return (size) => {
    ranked ??= rank(read(), known);
    const chosen: { index: number; text: string }[] = [];
    let used = 0;
    for (const piece of ranked) {
      const room = size * Math.min(1, piece.score / WORTHWHILE) ** 1.5 - used;
      // The first pieces may run over, since a few words or half a sentence say little.
      const left = used === 0 || (used < 30 && piece.score > 2) ? Math.max(size * 1.3, 110) : room;
      if (left < Math.min(piece.text.length, 100)) break;
      piece.masked ??= mask(piece.text.slice(0, WINDOW));
      const text = shorten(piece.masked, ranked.length > 3 ? Math.min(left, Math.max(240, size * 0.7)) : left);
      chosen.push({ index: piece.index, text });
      used += text.length + 2;
    }
    return join(
      chosen.sort((a, b) => a.index - b.index),
      ranked.length,
    );
  };
}

/** Best first. A piece loses rank by the share of its words that better ones already have. */
function rank(pieces: Piece[], known: string) {
  const byScore = (a: Piece, b: Piece) => b.score - a.score;
  const wordsOf = (text: string) => text.slice(0, 600).match(/[\p{L}\p{N}_]{3,}|\d+/gu) ?? [];
  const told = new Set(wordsOf(known));
  const ranked = pieces
    .filter(({ text }) => !BLOB.test(text))
    .map((piece, index) => ({ ...piece, index }))
    .sort(byScore);
  for (const piece of ranked.slice(0, 100)) {
    const words = wordsOf(piece.text);
    const fresh = words.filter((word) => !told.has(word)).length / (words.length || 1);
    if (piece.score < INDISPENSABLE) piece.score *= Math.min(1, 0.45 + fresh * 1.4);
    for (const word of words) told.add(word);
  }
  return ranked.sort(byScore);
}

function join(pieces: { index: number; text: string }[], total: number): string {
  let joined = "";
  let next = 0;
  for (const { index, text } of pieces) {
    if (index > next) joined = joined.replace(/[.…]?$/, "… ");
    else if (joined) joined += /[.:;,!?{(&|…]$/.test(joined) ? " " : "; ";
    joined += text;
    next = index + 1;
  }
  return next < total && !joined.endsWith("…") ? `${joined}…` : joined;
}

/** The lines of a text that say something, from both ends if it is very long. */
export function linesOf(text: string): string[] {
  const tail = text.length > WINDOW * 2 ? text.indexOf("\n", text.length - WINDOW) : WINDOW;
  const head = text.lastIndexOf("\n", WINDOW);
  const window = tail === WINDOW ? text : text.slice(0, head > 0 ? head : WINDOW) + (tail < 0 ? "" : text.slice(tail));
  return withoutEscapes(window)
    .replace(/[^\S\r\n]{2,}|\t/g, " ")
    .replace(/([-=_*#~─━═⎯])\1{3,}/g, "$1$1")
    .split(/[\r\n]+/)
    .filter((line) => /[\p{L}\p{N}]/u.test(line))
    .map((line) => line.trim());
}

/** The same for texts that start alike but for their numbers. */
export function likeness(text: string): string {
  return text
    .slice(0, 200)
    .replace(/[\da-f]*\d[\da-f]*/g, "0")
    .slice(0, 48);
}
