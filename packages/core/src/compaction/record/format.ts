import { RECORD_TAG, WORK_TAG } from "../../transcript/summary-format.ts";
import { escapeTags } from "../../transcript/text.ts";

// None is a word that people put in angle brackets, as they do `<user>` or `<msg>`: escaping would alter their messages.
const INNER_TAGS = ["pinned_note", "user_said", "extension_said", "record_section"] as const;
const TAGS = [RECORD_TAG, WORK_TAG, "summary", ...INNER_TAGS];

export type Mask = (text: string) => string;
/** For measuring. */
export const unmasked: Mask = (text) => text;

/** Session text enters the record only through this, so none of it can open or close a delimiter. */
function defuse(text: string): string {
  return escapeTags(text, TAGS).toWellFormed();
}

/** For text that may have several lines. */
export function element(tag: (typeof INNER_TAGS)[number], text: string): string {
  return `<${tag}>${defuse(text)}</${tag}>\n`;
}

/** Text on one line, so that it cannot pass for further lines of the record. */
export function line(text: string): string {
  return `${defuse(text.replace(/[\p{Cc}\u2028\u2029]+/gu, " "))}\n`;
}

export const GAP = "[…]";

/** At most about `length` characters of a text: the first 60% and the last 40%, where an outcome or a request stands. */
export function cut(text: string, length: number): string {
  if (text.length <= length + GAP.length) return text;
  const head = Math.max(0, Math.ceil(length * 0.6));
  const tail = Math.max(0, Math.floor(length - head));
  return (text.slice(0, head) + GAP + text.slice(text.length - tail)).toWellFormed();
}

/** A text with a gap for each run of lines that have been seen. The last stays, since an outcome stands there. */
export function withoutSeenLines(text: string, seen: Set<string>): string {
  const lines = text.trimEnd().split("\n");
  const kept: string[] = [];
  for (const [index, one] of lines.entries()) {
    if (!one.trim() || !seen.has(one.trim()) || index === lines.length - 1) kept.push(one);
    else if (kept.findLast((before) => before.trim()) !== GAP) kept.push(GAP);
  }
  for (const one of lines) seen.add(one.trim());
  return kept.join("\n");
}

/** How the record names an entry for `recall_history`. */
export function idOf({ id }: { id: string }): string {
  return `#${String(id).replace(/[^\w:-]/g, "")}`;
}

/** A tool's arguments without JSON's quotes and escapes, which cost tokens. */
export function argumentText(value: unknown, without: readonly string[] = []): string {
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return value.map((member) => argumentText(member, without)).join("; ");
  return Object.entries(value)
    .flatMap(([key, member]) => (without.includes(key) ? [] : `${key}=${argumentText(member, without)}`))
    .join(" ");
}

/** The largest whole number up to `max` that `fits`, or 0. It tries small numbers first, since they cost least. */
export function largestFitting(max: number, fits: (size: number) => boolean): number {
  let low = 0;
  let high = Math.floor(max);
  while (low < high) {
    const size = Math.min(low * 2 + 1, Math.ceil((low + high) / 2));
    if (fits(size)) low = size;
    else high = size - 1;
  }
  return low;
}

export function renderNotes(notes: readonly string[]): string {
  if (notes.length === 0) return "";
  return `Pinned by the user, and still in force:\n${notes.map((note) => element("pinned_note", note)).join("")}`;
}
