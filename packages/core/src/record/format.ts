import { RECORD_TAG } from "../transcript/summary-format.ts";
import { escapeTags } from "../transcript/text.ts";

// None is a word that people put in angle brackets, as they do `<user>` or `<msg>`: escaping would alter their messages.
const INNER_TAGS = ["pinned_note", "user_said", "open_failure", "working_set"] as const;
const TAGS = [RECORD_TAG, "summary", ...INNER_TAGS];

export const PRECEDENCE = "Newer messages outrank this summary.";

/** The only way that session text enters the record, so none of it can open or close a delimiter. */
export function element(tag: (typeof INNER_TAGS)[number], text: string, attributes = ""): string {
  return `<${tag}${attributes}>${escapeTags(text, TAGS).toWellFormed()}</${tag}>\n`;
}

/** A path or command on one line, so that it cannot pass for further lines of a list. */
export function oneLine(text: string, maxLength: number): string {
  const line = text.slice(0, maxLength).replace(/[\p{Cc}\u2028\u2029]+/gu, " ");
  return text.length > maxLength ? `${line}…` : line;
}

/** An entry id as `recall_history` takes it. Session files are not validated. */
export function entryAttribute(entryId: string): string {
  return ` entry="${String(entryId).replace(/[^\w-]/g, "")}"`;
}

/** The largest whole number up to `max` that `fits`, or 0. */
export function largestFitting(max: number, fits: (size: number) => boolean): number {
  let low = 0;
  let high = Math.floor(max);
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function renderNotes(notes: readonly string[]): string {
  if (notes.length === 0) return "";
  return `Pinned by the user, and still in force:\n${notes.map((note) => element("pinned_note", note)).join("")}`;
}
