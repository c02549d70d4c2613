import type { CompactionEntry, SessionEntry } from "@earendil-works/pi-coding-agent";
import { currentSummary } from "@pi-compact-kit/core/transcript";

/** An undo is stored as a compaction entry too, one that repeats an earlier state. */
export function isUndo(entry: CompactionEntry): boolean {
  return (entry.details as { undo?: unknown } | null | undefined)?.undo === true;
}

/** The branch's compactions that have not been undone, oldest first. */
export function compactionsInForce(branch: readonly SessionEntry[]): CompactionEntry[] {
  const stack: CompactionEntry[] = [];
  for (const entry of branch) {
    if (entry.type !== "compaction") continue;
    if (isUndo(entry)) stack.pop();
    else stack.push(entry);
  }
  return stack;
}

/** The summary that the model has now. With every compaction undone, only a placeholder is left, which is none. */
export function summaryInForce(branch: readonly SessionEntry[]) {
  return compactionsInForce(branch).length > 0 ? currentSummary(branch) : undefined;
}
