import {
  buildSessionProjection,
  type ExtensionAPI,
  type ExtensionContext,
  type SessionEntry,
} from "@earendil-works/pi-coding-agent";
import { type CurrentSummary, currentSummary } from "../../transcript/current-summary.ts";
import { countTokens } from "../../transcript/text.ts";
import { type Billing, readBilling } from "./billing.ts";
import { createInstructionFinder } from "./instructions.ts";
import { type Limits, readLimits, toLimits } from "./limits.ts";
import { createRefetchMeter } from "./refetch.ts";
import { measureSize, type Size } from "./size.ts";
import { createTally, type Tally } from "./tally.ts";
import { findTask, type TaskPart } from "./task.ts";
import { createEstimate, type Message, predictPiCut, type Turn, toTurns } from "./turns.ts";

/** The context as it stands, as plain data. Every size is in the provider's tokens. */
export interface Snapshot extends Limits, Size {
  now: number;
  /** The newest part of the branch: all that the context is made from. */
  branch: SessionEntry[];
  summary?: CurrentSummary;
  summaryTokens: number;
  /** What follows the summary. */
  turns: Turn[];
  /** The index of the first turn that Pi would keep. At 0 it refuses to compact. */
  piCut: number;
  /** What the summary is followed by in every request. */
  carriedTask: TaskPart[];
  /** The work in hand. */
  task: TaskPart[];
  /** What the user has typed on the branch, as a record counts it. */
  words: Tally;
  /** How much of what has been compacted the agent has fetched again since, and still works with. */
  refetched: number;
  billing: Billing;
  /** When the agent's requests last worked again after failing. */
  recoveredAt: number;
}

/** @returns A function whose `pending` is a message that Pi has announced but not yet stored. */
export function createSnapshots(pi: ExtensionAPI): (ctx: ExtensionContext, pending?: Message) => Snapshot {
  const estimate = createEstimate();
  const tally = createTally();
  const instructionsIn = createInstructionFinder();
  const measureRefetch = createRefetchMeter(estimate);
  let lastScale: number | undefined;
  return (ctx, pending) => {
    const limits = readLimits(pi, ctx);
    const branch = recentBranch(ctx);
    const summary = currentSummary(branch);
    const { entries } = buildSessionProjection(branch);
    if (pending) {
      const sourceEntry = { type: "message", id: "", parentId: null, timestamp: "", message: pending } as const;
      entries.push({ sourceEntry, messages: [pending] });
    }
    const carried = summary?.details?.carried;
    const size = measureSize({ branch, entries, estimate, fixedTokens: limits.fixedTokens, summary, lastScale });
    if (size.source === "reported") lastScale = size.scale;

    const turns = toTurns(entries, estimate);
    const piCut = predictPiCut(turns, limits.keepTokens, estimate);
    for (const turn of turns) {
      turn.tokens *= size.scale;
      turn.summarizerTokens *= size.scale;
    }
    const carriedTask = carried ? [{ ...carried, tokens: carried.tokens * size.scale, turn: -1 }] : [];
    const words = tally(ctx);
    const task = findTask({
      turns,
      branch,
      carried: carriedTask,
      words,
      estimate: (message) => estimate(message) * size.scale,
      givesInstructions: instructionsIn(ctx.cwd),
    });
    const summaryTokens = countTokens(summary?.text ?? "");
    return {
      ...toLimits(
        { ...limits, fixedTokens: size.fixedTokens, keepTokens: limits.keepTokens * size.scale },
        summaryTokens,
      ),
      ...size,
      now: Date.now(),
      branch,
      summary,
      summaryTokens,
      turns,
      piCut,
      carriedTask,
      task,
      words,
      refetched: summary ? measureRefetch(ctx, summary.entry, branch, turns) * size.scale : 0,
      billing: readBilling(branch, ctx.model),
      recoveredAt: lastRecovery(branch),
    };
  };
}

/**
 * The branch back to the first kept entry, and to whatever a later edit names. It projects to the same context as
 * `getBranch()`, in a time that does not grow with the session.
 */
export function recentBranch({ sessionManager }: ExtensionContext): SessionEntry[] {
  const recent: SessionEntry[] = [];
  const wanted = new Set<string>();
  let compacted = false;
  for (let entry = sessionManager.getLeafEntry(); entry; entry = sessionManager.getEntry(entry.parentId ?? "")) {
    recent.push(entry);
    if (!compacted && entry.type === "context_edit") wanted.add(entry.targetId);
    if (!compacted && entry.type === "compaction") wanted.add(entry.firstKeptEntryId ?? entry.id);
    compacted ||= entry.type === "compaction";
    wanted.delete(entry.id);
    if (compacted && wanted.size === 0) break;
  }
  return recent.reverse();
}

function lastRecovery(branch: readonly SessionEntry[]): number {
  let recoveredAt = 0;
  let failing = false;
  for (const entry of branch) {
    if (entry.type !== "message" || entry.message.role !== "assistant") continue;
    const failed = entry.message.stopReason === "error";
    if (failing && !failed) recoveredAt = Date.parse(entry.timestamp);
    failing = failed;
  }
  return recoveredAt;
}
