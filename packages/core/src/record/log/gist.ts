import { withoutEscapes } from "../../host/user-text.ts";
import { type Mask, shorten } from "../format.ts";

/** A line or a sentence. The higher its score, the sooner it is shown; at 0 or less, never. */
export interface Piece {
  text: string;
  score: number;
}

/** A text on one line in about `size` characters. */
export type Gist = (size: number) => string;

const WINDOW = 25_000;
/** Key material and inline data. A line of it cannot be recognized as secret once it is apart from the rest. */
const BLOB = /^[+-]?[A-Za-z\d+/]{60,}={0,2}$/;

/** Shortens a text by keeping its best pieces in their order. Nothing is read or masked until it is asked for. */
export function createGist(read: () => Piece[], mask: Mask): Gist {
  let ranked: (Piece & { index: number; masked?: string })[] | undefined;
  return (size) => {
    ranked ??= read()
      .filter(({ text, score }) => score > 0 && !BLOB.test(text))
      .map((piece, index) => ({ ...piece, index }))
      .sort((a, b) => b.score - a.score);
    const chosen: { index: number; text: string }[] = [];
    let left = size;
    for (const piece of ranked) {
      if (chosen.length > 0 && left < Math.min(piece.text.length, 70)) break;
      piece.masked ??= mask(piece.text.slice(0, WINDOW));
      const text = shorten(piece.masked, ranked.length > 3 ? Math.min(left, Math.max(220, size / 2)) : left);
      chosen.push({ index: piece.index, text });
      left -= text.length + 2;
    }
    return join(
      chosen.sort((a, b) => a.index - b.index),
      ranked.length,
    );
  };
}

function join(pieces: { index: number; text: string }[], total: number): string {
  let joined = "";
  let next = 0;
  for (const { index, text } of pieces) {
    if (index > next) joined += joined.endsWith("…") ? " " : "… ";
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
