import { formatTokens, storedEntry } from "@pi-compact-kit/core/host";

/** What one undo did. It is stored after the undo's compaction entry, outside the model's context. */
interface UndoCard {
  tokensBefore: number;
  /** An estimate. */
  tokensAfter: number;
  /** The compactions that are still in force. */
  remaining: number;
  /** Something would have compacted early, and now waits for the limit. */
  paused: boolean;
  /** The narrative that was undone had been corrected by the user. */
  lostCorrection?: boolean;
}

export const undoCard = storedEntry<UndoCard>("compact-kit:undo");

export function describeUndo({ tokensBefore, tokensAfter, remaining, paused, lostCorrection }: UndoCard): string[] {
  return [
    `The context goes from ${formatTokens(tokensBefore)} to about ${formatTokens(tokensAfter)} tokens.`,
    remaining > 0
      ? "The model has the summary before it again. Another /context undo goes further back."
      : "The model has the whole conversation again.",
    ...(lostCorrection ? ["Your correction went with that summary, and the next one will not have it."] : []),
    ...(paused ? ["Nothing compacts early until /compact or /auto-compact on."] : []),
  ];
}
