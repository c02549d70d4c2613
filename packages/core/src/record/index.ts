import { lazy } from "../host/lazy.ts";
import type { RecordOptions, SessionRecord } from "./types.ts";

export { applyKeep, pinnedNotes, readNotes } from "./notes.ts";
export type { RecordOptions, SessionRecord };

/**
 * Builds the verbatim record of a branch: pinned notes, the user's messages, open failures and the working set.
 * The builder loads on the first call. Later calls do no I/O.
 *
 * @example
 * const { text } = await buildRecord({ branch, before: firstKeptEntryId, budgetTokens: 6000, cwd, recall: true });
 */
export async function buildRecord(options: RecordOptions): Promise<SessionRecord> {
  return (await lazy(() => import("./build.ts"))).build(options);
}

/** The record's budget: `recordTokens`, and at most 5% of the window. A window of 0 is unknown. */
export function recordBudget(recordTokens: number, contextWindow: number): number {
  return contextWindow > 0 ? Math.min(recordTokens, Math.floor(contextWindow * 0.05)) : recordTokens;
}
