import { basename } from "node:path";
import { contentText, isContextOverflow } from "@earendil-works/pi-ai";
import type { ProjectedSessionEntry, SessionEntry } from "@earendil-works/pi-coding-agent";
import { place } from "../../transcript/marks.ts";
import type { GivesInstructions } from "./instructions.ts";
import type { Tally } from "./tally.ts";
import { type Estimate, imageBytes, type Turn } from "./turns.ts";

/** A part of the work in hand, which follows the summary whole. */
export interface TaskPart {
  ids: string[];
  tokens: number;
  imageBytes: number;
  /** The index of its turn, or -1 if an earlier compaction has already cut it and carries it. */
  turn: number;
  /** Any summary can stand in for it: a short message, or the answer before the run. */
  minor?: boolean;
}

interface TaskInput {
  turns: readonly Turn[];
  branch: readonly SessionEntry[];
  /** What the latest compaction carries. */
  carried: readonly TaskPart[];
  words: Tally;
  estimate: Estimate;
  givesInstructions: GivesInstructions;
}

const SHORT_TOKENS = 250;

/**
 * The work in hand: the answer before the current run, the messages that opened it, the user's steering, and the
 * instructions and the user's images that were read in it. Between runs there is none.
 */
export function findTask({ turns, branch, carried, words, estimate, givesInstructions }: TaskInput): TaskPart[] {
  const start = startOfRun(turns, branch);
  const parts = new Map<string, TaskPart>();
  const partOf = (entry: ProjectedSessionEntry, turn: number): TaskPart => {
    const tokens = entry.messages.reduce((sum, message) => sum + estimate(message), 0);
    return { ids: [entry.sourceEntry.id], tokens, imageBytes: imageBytes({ entries: [entry] }), turn };
  };
  let said = "";
  let opening = true;

  for (const [index, { role, entries }] of turns.entries()) {
    const [first] = entries;
    const message = first?.messages[0];
    if (index < start || !first || !message) continue;
    if (message.role === "assistant") {
      opening = false;
      const calls = entries.length > 1 ? message.content.filter((block) => block.type === "toolCall") : [];
      for (const entry of entries) {
        const [result] = entry.messages;
        if (result?.role !== "toolResult" || result.isError) continue;
        const args = calls.find(({ id }) => id === result.toolCallId)?.arguments;
        const path = args?.path;
        if (typeof path !== "string") continue;
        const part = partOf(entry, index);
        // Pi's editor pastes an image as its path, which the agent then reads. Later readings may show the work.
        if (part.imageBytes > 0 && said.includes(basename(path)) && !parts.has(path)) parts.set(path, part);
        else if (givesInstructions(path, result)) parts.set(JSON.stringify(args), part);
      }
    } else if (message.role === "user" || message.role === "custom") {
      const { id } = first.sourceEntry;
      const belongs = opening ? !isKitMessage(message) : role === "user" && words.byEntry.get(id)?.typed;
      if (!belongs) continue;
      const part = partOf(first, index);
      parts.set(id, { ...part, minor: part.tokens <= SHORT_TOKENS && part.imageBytes === 0 });
      said += contentText(message.content);
    }
  }

  if (start === 0) return [...carried, ...parts.values()];
  // "Yes" or "2" means nothing without it.
  const at = turns.slice(0, start).findLastIndex(({ role }) => role === "assistant");
  const answer = turns[at]?.entries[0];
  const reply = answer?.messages[0];
  const isAnswer = answer && parts.size > 0 && reply?.role === "assistant" && reply.stopReason === "stop";
  const tokens = isAnswer ? contentText(reply.content).length / 4 : 0;
  return [...(isAnswer ? [{ ...partOf(answer, at), tokens, minor: true }] : []), ...parts.values()];
}

/** The index of the current run's first turn: 0 if it began before these turns, and past the end if it is over. */
function startOfRun(turns: readonly Turn[], branch: readonly SessionEntry[]): number {
  const ended = turns.findLastIndex(({ entries: [first, result] }, index) => {
    const reply = first?.messages[0];
    if (reply?.role !== "assistant" || result || reply.stopReason === "toolUse") return false;
    const next = turns[index + 1];
    if (next) return next.role !== "assistant";
    // Pi takes out a failed reply before it tries again, but compacts first after one that did not fit.
    return reply.stopReason !== "length" && !isContextOverflow(reply);
  });
  const marked = branch.findLastIndex((entry) => place.read(entry)?.of === "run");
  const before = new Set(branch.slice(0, Math.max(0, marked)).map(({ id }) => id));
  return (
    Math.max(
      ended,
      turns.findLastIndex(({ id }) => before.has(id)),
    ) + 1
  );
}

/** The record holds the notes and what a handoff brought. The goal that an agent wrote is only in its message. */
function isKitMessage(message: { role: string; customType?: string }): boolean {
  return Boolean(message.customType?.startsWith("compact-kit:") && !message.customType.endsWith("-goal"));
}
