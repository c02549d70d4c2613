import { lazy } from "../host/lazy.ts";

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
 * Each masker remembers the values that it has found, and masks them wherever they turn up again, so use one for all
 * the pieces of one text. Mask before clipping: half a key is no longer recognized.
 *
 * @example
 * const mask = await loadMasker();
 * mask("PGPASSWORD=hunter2 psql"); // "PGPASSWORD=[secret] psql"
 */
export async function loadMasker(): Promise<Masker> {
  return (await lazy(() => import("./mask.ts"))).createMasker();
}
