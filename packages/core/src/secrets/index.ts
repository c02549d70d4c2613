import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { lazy } from "../host/lazy.ts";
import type { TranscriptItem } from "../transcript/item.ts";
import { readHistory } from "../transcript/read.ts";

export type Masker = (text: string) => string;

/**
 * Gives a function that replaces credentials with `[secret]`. The rules load on the first call.
 *
 * A known format, and a random-looking value near a word for a secret, are masked wherever they turn up. Any other
 * value that is assigned to a password, key or token is masked only there. Mask before clipping: half a key is no
 * longer recognized.
 *
 * @param items Read first, so that a text which repeats one of their credentials without its name is masked too.
 * @example
 * const mask = await loadMasker();
 * mask("PGPASSWORD=hunter2 psql"); // "PGPASSWORD=[secret] psql"
 */
export async function loadMasker(items: readonly TranscriptItem[] = []): Promise<Masker> {
  return (await lazy(() => import("./learn.ts"))).learnFrom(items);
}

/**
 * A masker that has read the branch, compacted or not, and so knows a credential that a text repeats without naming it.
 * It reads hidden entries too: a credential is often named only in the one that was hidden for holding it.
 */
export function sessionMasker(branch: SessionEntry[]): Promise<Masker> {
  return loadMasker(
    readHistory(branch.map((entry) => (entry.type === "context_edit" ? { ...entry, targetId: "" } : entry))),
  );
}
