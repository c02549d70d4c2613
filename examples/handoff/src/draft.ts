import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { notify } from "@pi-compact-kit/core/host";
import { isOutdated, newestEntry } from "./conversation.ts";
import type { Source } from "./source.ts";
import { type Goal, type HandoffDraft, savedDraft } from "./stored.ts";

export function saveDraft(pi: ExtensionAPI, draft: HandoffDraft): HandoffDraft {
  pi.appendEntry(savedDraft.type, savedDraft.data(draft));
  return draft;
}

export function lastDraft(ctx: ExtensionContext): HandoffDraft | undefined {
  return savedDraft.all(ctx.sessionManager.getBranch()).at(-1);
}

/**
 * The newest draft for a goal, so that it is paid for once. The user is told that it is being reused.
 *
 * @param evenIfOld Also one that the conversation has moved on from, unless it may quote something hidden since.
 */
export function findDraft(
  ctx: ExtensionContext,
  { branch, picked }: Source,
  goal: Goal,
  { evenIfOld }: { evenIfOld: boolean },
): HandoffDraft | undefined {
  const now = newestEntry(branch);
  const draft = savedDraft
    .all(ctx.sessionManager.getBranch())
    .filter((one) => one.goal === goal.goal && one.from === picked?.file)
    .findLast((one) => (evenIfOld ? !isOutdated(branch, one.upTo) : one.upTo === now));
  if (!draft) return undefined;
  if (draft.upTo === now) notify(ctx, "Using the saved draft. /handoff --fresh writes a new one.");
  else notify(ctx, "The session has changed since this draft. /handoff --fresh writes a new one.", "warning");
  return { ...draft, ...goal };
}
