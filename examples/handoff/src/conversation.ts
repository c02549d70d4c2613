import type { ExtensionContext, SessionEntry } from "@earendil-works/pi-coding-agent";
import { carriedRecord, pinnedNotes } from "@pi-compact-kit/core/record";
import { handoffLink, RECALL_TOOL, readHistory, type TranscriptItem } from "@pi-compact-kit/core/transcript";

/** What was said and done here, without the kit's own messages, such as the one that opens a session. */
function conversation(branch: SessionEntry[]): TranscriptItem[] {
  return readHistory(branch).filter(
    (item) => item.kind !== "extension" || !String(item.customType).startsWith("compact-kit:"),
  );
}

/** Changes when something is said, done, hidden or pinned, but not with a compaction or our own entries. */
export function newestEntry(branch: SessionEntry[]): string | undefined {
  // It is asked for several times, and a long session is slow to read whole.
  const last = (conversation(branch.slice(-100)).at(-1) ?? conversation(branch).at(-1))?.entryId;
  return (
    last &&
    branch.findLast((entry) => entry.id === last || entry.type === "context_edit" || pinnedNotes.read(entry))?.id
  );
}

/** Whether a context edit after the entry `upTo` has changed something up to it. */
export function isOutdated(branch: SessionEntry[], upTo: string): boolean {
  const end = branch.findIndex(({ id }) => id === upTo) + 1;
  // It was written on a branch that has been left.
  if (end === 0) return true;
  const covered = new Set(branch.slice(0, end).map(({ id }) => id));
  return branch.slice(end).some((entry) => entry.type === "context_edit" && covered.has(entry.targetId));
}

/** Whether a handoff started this session, and since then no tool has done anything and the user has not replied. */
export function justHandedOff(ctx: ExtensionContext): boolean {
  const branch = ctx.sessionManager.getBranch();
  if (!branch.some((entry) => carriedRecord.read(entry) ?? handoffLink.read(entry))) return false;
  const items = conversation(branch);
  const firstReply = items.findIndex(({ kind }) => kind === "agent" || kind === "call");
  return !items
    .slice(firstReply)
    .some((item) => item.kind === "user" || (item.kind === "result" && !item.isError && item.tool !== RECALL_TOOL));
}
