import type { ModelThinkingLevel } from "@earendil-works/pi-ai";
import { storedEntry } from "@pi-compact-kit/core/host";

export interface Goal {
  goal: string;
  /** The agent wrote it, so it must never pass for the user's words. */
  byAgent: boolean;
}

export interface HandoffDraft extends Goal {
  /** As the model wrote it. */
  briefing: string;
  /** As the user left it, if they changed it. */
  edited?: string;
  /** The newest entry of the conversation that the briefing covers. */
  upTo: string;
  /** The file of that conversation, when it is not this session's. */
  from?: string;
  /** Set on a version 1 draft, whose one text holds the record and the goal as well. */
  wholePrompt?: true;
}

// Kept in the old session, because Pi writes no file for the new one until its first prompt is sent.
export const savedDraft = storedEntry<HandoffDraft>("compact-kit:handoff-draft", {
  version: 2,
  upgrade: ({ goal, text, upTo }: { goal: string; text: string; upTo: string }) => ({
    goal,
    byAgent: false,
    briefing: text,
    upTo,
    wholePrompt: true,
  }),
});

export interface Tools {
  on: string[];
  off: string[];
}

export interface Opening {
  prompt: string;
  model?: string;
  thinking: ModelThinkingLevel;
  tools?: Tools;
  /** The tools that a new session would have had, and this one has not. The new copy adds it, in a second entry. */
  held?: string[];
}

// The old session's `pi` stops working at the switch, so this is how the new copy of the extension learns what to do.
export const opening = storedEntry<Opening>("compact-kit:handoff-opening");

// Records leave out messages with this prefix, and build on the carried data instead.
export const BRIEFING_MESSAGE = "compact-kit:handoff-briefing";
export const GOAL_MESSAGE = "compact-kit:handoff-goal";
