import { type Document, type Hit, imagesOf, sourceOf } from "./document.ts";
import type { Excerpt } from "./request.ts";

const MAX_OUTPUT_IDS = 8;
/** Where to cut, best first: after a line, a sentence, a word, or a piece of text that has no spaces. */
const BOUNDARIES = [/\n/g, /[.!?]["')]?\s|[。！？]/g, /\s/g, /[,;:)\]}、，]/g];

/** The match with what leads up to it and follows it, in about `size` characters. */
export function passage({ document, text, span }: Hit, size: number): Excerpt {
  const lead = Math.floor(Math.max(0, size - (span.end - span.start)) / 3);
  const earliest = text.length <= size ? 0 : Math.max(0, span.start - lead);
  const start = earliest && (boundaries(text, earliest - 1, span.start)[0] ?? earliest);
  const found = excerpt(document, text, start, endNear(text, start, size, span.end));
  return { ...found, match: span.start - found.offset };
}

/** Where to end at most `size` characters that begin at `start`, and if possible not before `atLeast`. */
export function endNear(text: string, start: number, size: number, atLeast = 0): number {
  const limit = start + size;
  if (limit >= text.length) return text.length;
  return boundaries(text, Math.max(atLeast, Math.floor(start + size * 0.6)), limit).at(-1) ?? limit;
}

/** The places between `from` and `to` that are the best kind of boundary there. */
function boundaries(text: string, from: number, to: number): number[] {
  const stretch = text.slice(from, to);
  for (const pattern of BOUNDARIES) {
    const found = Array.from(stretch.matchAll(pattern), (match) => from + match.index + match[0].length);
    if (found.length > 0) return found;
  }
  return [];
}

export function excerpt(document: Document, text: string, start: number, end: number): Excerpt {
  // Providers refuse half a surrogate pair.
  const whole = (at: number) => ((text.codePointAt(at - 1) ?? 0) > 0xffff ? at - 1 : at);
  const { id, inContext, items, session } = document;
  const offset = whole(start);
  const time = items[0]?.timestamp;
  const imageCount = imagesOf(document).length;
  return {
    id,
    source: sourceOf(document),
    outputIds: document.outputIds.slice(0, MAX_OUTPUT_IDS),
    inContext,
    text: text.slice(offset, whole(end)),
    offset,
    length: text.length,
    ...(time && { time }),
    ...(session && { session }),
    ...(imageCount > 0 && { imageCount }),
  };
}
