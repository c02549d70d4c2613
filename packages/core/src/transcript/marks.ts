/** What Pi does not store about a message. `trackInput` writes these, and the transcript reads them. */
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { storedEntry } from "../host/index.ts";

/** Precedes a user message whose text the user did not type. */
export const inputOrigin = storedEntry<{
  /** The message's `timestamp`. After `/tree`, another message may follow this entry. */
  at: number;
  /** The template call that Pi expanded. Without it, an extension sent the message. */
  typed?: string;
}>("compact-kit:input");

/** Precedes the result of a call that put a question to the user, where the tool's name does not say so. */
export const answeredCall = storedEntry<{ callId: string }>("compact-kit:answered");

/**
 * An entry that only holds a place on the branch.
 * - `run`: a run starts, after one that ended without a final reply. Its prompt would otherwise read as steering.
 * - `cut`: Pi wants a compaction to name a first kept entry, even when nothing is kept.
 * - `branch`: Pi reopens a session at the last entry of its file, and this is the branch to stay on.
 */
export const place = storedEntry<{ of: "run" | "cut" | "branch" }>("compact-kit:place");

/** Extension messages that a `context` hook has begun to leave out of requests, or has put back. */
export const withdrawal = storedEntry<{ out: string[]; back: string[] }>("compact-kit:withdrawn");

/** The type of the entry that opens a session after a handoff. */
export const CARRIED_RECORD = "compact-kit:carried-record";

export interface Marks {
  /** By the id of a user message. */
  origins: Map<string, { typed?: string }>;
  /** The ids of results. */
  answers: Set<string>;
  /** The ids of extension messages. */
  withdrawn: Set<string>;
}

export function readMarks(branch: readonly SessionEntry[]): Marks {
  const marks: Marks = { origins: new Map(), answers: new Set(), withdrawn: new Set() };
  let origin: ReturnType<typeof inputOrigin.read>;
  let answered: string | undefined;
  let awaitsGoal = false;
  for (const entry of branch) {
    if (entry.type === "custom") {
      origin = inputOrigin.read(entry) ?? origin;
      answered = answeredCall.read(entry)?.callId ?? answered;
      awaitsGoal ||= entry.customType === CARRIED_RECORD;
      const { out = [], back = [] } = withdrawal.read(entry) ?? {};
      for (const id of out) marks.withdrawn.add(id);
      for (const id of back) marks.withdrawn.delete(id);
    } else if (entry.type === "context_edit") {
      // A template's arguments are withheld with the message that they went into.
      if (marks.origins.has(entry.targetId)) marks.origins.set(entry.targetId, {});
    } else if (entry.type === "message" && entry.message.role !== "system") {
      const { message } = entry;
      // A handoff sends the user's goal for them.
      const isGoal = awaitsGoal && !origin?.typed;
      if (message.role === "user" && origin && origin.at === message.timestamp && !isGoal)
        marks.origins.set(entry.id, origin);
      if (message.role === "toolResult" && message.toolCallId === answered) marks.answers.add(entry.id);
      origin = answered = undefined;
      awaitsGoal = false;
    }
  }
  return marks;
}
