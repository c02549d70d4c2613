import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { notify, storedEntry } from "@pi-compact-kit/core/host";
import { hiddenSince, newestEntry } from "./conversation.ts";

export interface Goal {
  goal: string;
  /** The agent wrote it, so it must never pass for the user's words. */
  byAgent: boolean;
}

export interface Draft extends Goal {
  /** As the model wrote it. */
  briefing: string;
  /** As the user left it, if they changed it. */
  edited?: string;
  /** The newest entry of the conversation that the briefing covers. */
  upTo: string;
  /** Set on a version 1 draft, whose one text holds the record and the goal as well. */
  wholePrompt?: true;
}

// Kept in the old session, because Pi writes no file for the new one until its first prompt is sent.
export const savedDraft = storedEntry<Draft>("compact-kit:handoff-draft", {
  version: 2,
  upgrade: ({ goal, text, upTo }: { goal: string; text: string; upTo: string }) => ({
    goal,
    byAgent: false,
    briefing: text,
    upTo,
    wholePrompt: true,
  }),
});

export function saveDraft(pi: ExtensionAPI, draft: Draft): Draft {
  pi.appendEntry(savedDraft.type, savedDraft.data(draft));
  return draft;
}

export function lastGoal(ctx: ExtensionContext): Goal | undefined {
  const draft = savedDraft.all(ctx.sessionManager.getBranch()).at(-1);
  return draft && { goal: draft.goal, byAgent: draft.byAgent };
}

/**
 * The newest draft for a goal, so that it is paid for once. The user is told that it is being reused.
 *
 * @param evenIfOld Also one that the conversation has moved on from, unless it may quote something hidden since.
 */
export function findDraft(ctx: ExtensionContext, goal: Goal, { evenIfOld }: { evenIfOld: boolean }): Draft | undefined {
  const now = newestEntry(ctx);
  const draft = savedDraft
    .all(ctx.sessionManager.getBranch())
    .findLast((one) => one.goal === goal.goal && (evenIfOld ? !hiddenSince(ctx, one.upTo) : one.upTo === now));
  if (!draft) return undefined;
  if (draft.upTo === now) notify(ctx, "Using the saved draft. /handoff --fresh writes a new one.");
  else notify(ctx, "The session has changed since this draft. /handoff --fresh writes a new one.", "warning");
  return { ...draft, ...goal };
}
