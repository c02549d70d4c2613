import {
  buildSessionProjection,
  type CompactionEntry,
  type ContextEditEntry,
  type ExtensionAPI,
  type ExtensionCommandContext,
  estimateTokens,
  getLastAssistantUsage,
  type SessionEntry,
  type SessionManager,
} from "@earendil-works/pi-coding-agent";
import { measureBranch } from "@pi-compact-kit/core/context";
import { formatTokens } from "@pi-compact-kit/core/host";
import { journal } from "@pi-compact-kit/core/schedule";
import { currentNarrative, currentSummary, place } from "@pi-compact-kit/core/transcript";
import type { Invocation } from "@pi-compact-kit/core/ui";
import { compactionsInForce } from "./compactions.ts";
import { readSize } from "./size.ts";
import { describeUndo, undoCard } from "./undo-card.ts";

/** Pi has no compaction entry without a summary. The tag keeps this text out of the next narrative. */
const NO_SUMMARY = "<compaction_note>\nNothing is left out: the whole conversation follows.\n</compaction_note>";

/**
 * Takes back the last compaction that is in force. Pi builds the context from the newest compaction entry alone, so a
 * new entry that repeats the earlier one brings that context back, with everything that has come since.
 */
export async function undo(pi: ExtensionAPI, { ctx, screen }: Invocation): Promise<void> {
  const { tokens: tokensBefore, limits } = await readSize(pi, ctx);
  if (!ctx.isIdle()) throw new Error("Nothing was undone: Pi is working. Wait for it, or stop it first.");
  const branch = ctx.sessionManager.getBranch();
  const inForce = compactionsInForce(branch);
  const undone = inForce.at(-1);
  if (!undone) throw new Error("There is no compaction to undo: the model has the whole conversation.");

  const before = branch.slice(0, branch.indexOf(undone));
  const entry = { ...undone, ...stateAtEndOf(before, undone), id: "undo", parentId: ctx.sessionManager.getLeafId() };
  const { limit, fixedTokens } = limits;
  const expected = expectedCount(before, [...branch, entry], fixedTokens);
  if (expected > limit) {
    const sizes = `about ${formatTokens(expected)} tokens, over this model's limit of ${formatTokens(limit)}`;
    throw new Error(`Nothing was undone: the context would be ${sizes}. A model with a larger window could take it.`);
  }

  await commit(pi, ctx, entry, editsToRepeat(before, branch));
  const { tokens: tokensAfter, schedule } = await readSize(pi, ctx);
  const paused = schedule?.policy?.hold === "undone";
  const gone = currentSummary(branch);
  const lostCorrection = gone?.isCorrected && currentNarrative(gone) !== currentNarrative(currentSummary(before));
  const card = { tokensBefore, tokensAfter, remaining: inForce.length - 1, paused, lostCorrection };
  pi.appendEntry(undoCard.type, undoCard.data(card));
  if (ctx.mode !== "tui") await screen.say(["Compaction undone.", ...describeUndo(card)].join(" "));
}

/** The fields of a compaction entry that gives the context as it was at the end of `before`. */
function stateAtEndOf(before: SessionEntry[], undone: CompactionEntry) {
  const summary = currentSummary(before);
  if (!summary) {
    const firstKeptEntryId = (before[0] ?? undone).id;
    return { summary: NO_SUMMARY, firstKeptEntryId, tokensBefore: 0, details: { undo: true }, fromHook: true };
  }
  const earlier = summary.entry;
  // Pi keeps nothing from before a compaction whose first kept id it cannot find there.
  const kept = before.slice(0, before.indexOf(earlier)).find(({ id }) => id === earlier.firstKeptEntryId) ?? earlier;
  const { tokensBefore, fromHook } = earlier;
  const details = { ...(summary.details ?? (typeof earlier.details === "object" ? earlier.details : {})), undo: true };
  return { summary: summary.text, firstKeptEntryId: kept.id, tokensBefore, details, fromHook };
}

/**
 * The earlier summary may quote text that has been hidden since. The kit revises a summary only for edits that follow
 * it, so those edits must follow the undo too.
 */
function editsToRepeat(before: SessionEntry[], branch: SessionEntry[]): ContextEditEntry[] {
  const source = currentSummary(before)?.source;
  const edits = branch.slice(source ? branch.indexOf(source) : branch.length).filter((e) => e.type === "context_edit");
  return currentSummary([...before, ...edits])?.outdated ? edits : [];
}

/** What the provider counted before the compaction, which may be far more than the text suggests, plus what has come since. */
function expectedCount(before: SessionEntry[], after: SessionEntry[], fixedTokens: number): number {
  // Up to that count only: after an overflow Pi edits the failed reply out, which would leave no count to go by.
  const counted = before.findLastIndex((entry) => entry.type === "compaction" || getLastAssistantUsage([entry]));
  const upToCount = before.slice(0, counted + 1);
  const then = measureBranch(upToCount, fixedTokens);
  const now = measureBranch(after, fixedTokens);
  const added =
    now.piTokens -
    buildSessionProjection(upToCount).messages.reduce(
      (sum, one) => sum + (one.role === "system" ? 0 : estimateTokens(one)),
      0,
    );
  return Math.max(now.tokens, then.tokens + added * then.scale);
}

async function commit(
  pi: ExtensionAPI,
  ctx: ExtensionCommandContext,
  entry: CompactionEntry,
  edits: ContextEditEntry[],
) {
  // The one step past the read-only type. `ctx.compact()` is the only public way to add a compaction while Pi is
  // idle: it refuses when it finds nothing to cut, and it would have other extensions write a summary.
  const session = ctx.sessionManager as SessionManager;
  const { summary, firstKeptEntryId, tokensBefore, details, fromHook, parentId } = entry;
  const id = session.appendCompaction(summary, firstKeptEntryId, tokensBefore, details, fromHook);
  for (const { targetId, replacement } of edits) session.appendContextEdit(targetId, replacement);
  pi.appendEntry(journal.type, journal.data({ event: "undone" }));
  const target = session.getLeafId() ?? id;
  // Pi has not noticed yet. Stepping back and navigating here makes it rebuild the context, the chat and the footer,
  // and other extensions are asked and told as for any /tree move.
  session.branch(parentId ?? id);

  const tools = pi.getActiveTools();
  try {
    const { cancelled } = await ctx.navigateTree(target);
    if (cancelled) throw new Error("Nothing was undone: another extension cancelled it.");
  } catch (error) {
    pi.appendEntry(place.type, place.data({ of: "branch" }));
    throw error;
  }
  // Navigating restores the tools of the last request, which would end a read-only mode that was switched on since.
  if (String(pi.getActiveTools()) !== String(tools)) pi.setActiveTools(tools);
}
