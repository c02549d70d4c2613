import { findAssigned } from "./assigned.ts";
import type { Masker } from "./index.ts";
import { findKnownFormats } from "./known-formats.ts";
import { cannotBeName } from "./looks.ts";
import { findNear } from "./near.ts";
import { findPlaced } from "./places.ts";
import { findWords, type Span } from "./words.ts";

const MASK = "[secret]";
/** Bounds the work for each character of text. */
const MAX_KNOWN = 500;

/** What a masker has learned. */
export interface Known {
  /** Masked wherever one is a whole token. Oldest first. */
  values: Set<string>;
  /** Masked only where one is a whole line. */
  answers: Set<string>;
}

export function remember({ values }: Known, value: string): void {
  values.delete(value);
  values.add(value);
  // A mark at its end may have been the sentence's.
  if (value.endsWith("!") && cannotBeName(value.slice(0, -1))) values.add(value.slice(0, -1));
  for (const oldest of values) {
    if (values.size <= MAX_KNOWN) break;
    values.delete(oldest);
  }
}

/** Finds the credentials that a text names, and remembers those that cannot be anything else. */
export function learnText(known: Known, text: string): Span[] {
  const spans = findPlaced(text);
  for (const word of findWords(text)) {
    // A credential may have such a word in it by chance.
    const [start = 0, end = 0] = spans.at(-1) ?? [];
    if (word.start < start || word.start >= end) spans.push(...findNear(text, word), ...findAssigned(text, word));
  }
  for (const span of spans) if (cannotBeName(text.slice(...span))) remember(known, text.slice(...span));
  return spans;
}

export function createMasker(known: Known): Masker {
  return (text) =>
    replace(text, [
      ...findKnownFormats(text),
      ...learnText(known, text),
      ...occurrences(text, known.values).filter((span) => isWholeToken(text, span)),
      ...occurrences(text, known.answers).filter((span) => isWholeLine(text, span)),
    ]);
}

function occurrences(text: string, values: Set<string>): Span[] {
  const spans: Span[] = [];
  for (const value of values) {
    for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + value.length)) {
      spans.push([at, at + value.length]);
    }
  }
  return spans;
}

function isWholeLine(text: string, [start, end]: Span): boolean {
  return /^[\r\n]*$/.test(text.charAt(start - 1) + text.charAt(end));
}

function isWholeToken(text: string, [start, end]: Span): boolean {
  const [before, after] = [text.slice(Math.max(0, start - 40), start), text.slice(end, end + 2)];
  if (/\w$/.test(before.replace(/(?:\\[nrt]|%[\dA-F]{2}| -[a-z])$/, "")) || /^\w/.test(after)) return false;
  // A short value could also be what a folder, a file or a service is called.
  const couldBeName = /^[\w-]{0,15}$/.test(text.slice(start, end));
  return !couldBeName || !(/\w-$|\/[\w.-]*\/$/.test(before) || /^(?:\/|[.-][a-z])/.test(after));
}

function replace(text: string, spans: Span[]): string {
  let masked = "";
  let done = 0;
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    if (start >= done) masked += text.slice(done, start) + MASK;
    done = Math.max(done, end);
  }
  return masked + text.slice(done);
}
