import type { Masker } from "./index.ts";
import { findKnownFormats } from "./known-formats.ts";
import { findNamedSecrets, type Span } from "./named.ts";
import { findUnnamedValues } from "./unnamed.ts";

const MASK = "[secret]";
/** Bounds the work for each character of text. */
const MAX_REMEMBERED = 300;
/** A password such as `postgres` is also a word, and masking it everywhere would ruin the text. */
const PLAIN_WORD = /^(?:[A-Z]?[a-z]{1,13}|\d{1,7})$/;

export function createMasker(): Masker {
  const remembered = new Set<string>();

  const findRemembered = (text: string) => {
    const spans: Span[] = [];
    for (const value of remembered) {
      for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + value.length)) {
        spans.push([at, at + value.length]);
      }
    }
    return spans;
  };

  const remember = (text: string, spans: Span[]) => {
    for (const [start, end] of spans) {
      const value = text.slice(start, end);
      if (value.length >= 6 && !PLAIN_WORD.test(value)) remembered.add(value);
    }
    for (const oldest of remembered) if (remembered.size > MAX_REMEMBERED) remembered.delete(oldest);
  };

  const mask = (text: string) => {
    const spans = [...findNamedSecrets(text), ...findKnownFormats(text)];
    remember(text, spans);
    return replaceSpans(text, [...spans, ...findRemembered(text)], () => MASK);
  };

  const again = (text: string) =>
    replaceSpans(text, findRemembered(text), (length) => (length < MASK.length ? "***" : MASK));
  const learnValues = (text: string) => {
    mask(text);
    remember(text, findUnnamedValues(text));
  };
  return Object.assign(mask, { again, learnValues });
}

function replaceSpans(text: string, spans: Span[], maskFor: (length: number) => string): string {
  let masked = "";
  let done = 0;
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    if (start >= done) masked += text.slice(done, start) + maskFor(end - start);
    done = Math.max(done, end);
  }
  return masked + text.slice(done);
}
