import { findKnownFormats } from "./known-formats.ts";
import { findNamedSecrets, type Span } from "./named.ts";

const MASK = "[secret]";
/** Bounds the work for each character of text. */
const MAX_REMEMBERED = 300;
/** A password such as `postgres` is also a word, and masking it everywhere would ruin the text. */
const PLAIN_WORD = /^(?:[A-Z]?[a-z]{1,13}|\d{1,7})$/;

export function createMasker(): (text: string) => string {
  const remembered = new Set<string>();

  return (text) => {
    const spans = [...findNamedSecrets(text), ...findKnownFormats(text)];
    for (const [start, end] of spans) {
      const value = text.slice(start, end);
      if (value.length >= 6 && !PLAIN_WORD.test(value)) remembered.add(value);
    }
    for (const value of remembered) {
      if (remembered.size > MAX_REMEMBERED) remembered.delete(value);
      else
        for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + value.length)) {
          spans.push([at, at + value.length]);
        }
    }
    return replaceSpans(text, spans);
  };
}

function replaceSpans(text: string, spans: Span[]): string {
  let masked = "";
  let done = 0;
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    if (start >= done) masked += text.slice(done, start) + MASK;
    done = Math.max(done, end);
  }
  return masked + text.slice(done);
}
