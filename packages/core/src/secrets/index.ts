import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { lazy } from "../host/index.ts";

export type Masker = (text: string) => string;

/**
 * Gives a function that replaces credentials with `[secret]`. It has read the branch, compacted or not, and so knows a
 * credential that a text repeats without naming it. The rules load on the first call.
 *
 * A known format, and a random-looking value near a word for a secret, are masked wherever they turn up. Any other
 * value that is assigned to a password, key or token is masked only there. Mask before clipping: half a key is no
 * longer recognized.
 *
 * @param texts Read as well, however long they are.
 * @example
 * const mask = await sessionMasker(ctx.sessionManager.getBranch());
 * mask("PGPASSWORD=hunter2 psql"); // "PGPASSWORD=[secret] psql"
 */
export async function sessionMasker(branch: SessionEntry[], texts: readonly string[] = []): Promise<Masker> {
  return (await lazy(() => import("./learn.ts"))).learnFrom(branch, texts);
}
