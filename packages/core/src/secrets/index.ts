import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { lazy } from "../host/lazy.ts";
import type { TranscriptItem } from "../transcript/item.ts";
import { readHistory } from "../transcript/read.ts";

export interface Masker {
  (text: string): string;
  /** Masks only the values found so far, in text that was masked before they were. It never makes the text longer. */
  again(text: string): string;
  /** Remembers the values in a text where any may be a credential whatever its name, such as a `.env` file. */
  learnValues(text: string): void;
}

/**
 * Gives a function that replaces credentials with `[secret]`. The rules load on the first call.
 *
 * Mask before clipping: half a key is no longer recognized.
 *
 * @param items The credentials in these are masked wherever they turn up again, with or without their names.
 * @example
 * const mask = await loadMasker();
 * mask("PGPASSWORD=hunter2 psql"); // "PGPASSWORD=[secret] psql"
 */
export async function loadMasker(items: readonly TranscriptItem[] = []): Promise<Masker> {
  return (await lazy(() => import("./learn.ts"))).learnFrom(items);
}

/** A masker that has read the branch, compacted or not, and so knows a credential that a text repeats without naming it. */
export function sessionMasker(branch: SessionEntry[]): Promise<Masker> {
  return loadMasker(readHistory(branch));
}
