import type { ExtensionAPI, ExtensionCommandContext, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { modelName, plainText } from "@pi-compact-kit/core/host";
import { handoffLink } from "@pi-compact-kit/core/transcript";
import { newestEntry } from "./conversation.ts";
import { deliver } from "./deliver.ts";
import { moveIn } from "./move-in.ts";
import type { Packed } from "./pack.ts";
import { currentTools, heldTools, PLAN_MODE, planModeState } from "./same-tools.ts";
import type { Source } from "./source.ts";
import { opening } from "./stored.ts";

/** Switches to a linked session, and puts the goal into its editor or starts on it. */
export async function startSession(
  pi: ExtensionAPI,
  ctx: ExtensionCommandContext,
  { branch, file: parentFile, picked }: Source,
  packed: Packed,
  send: boolean,
): Promise<void> {
  const { goal, byAgent } = packed;
  const { hasUI } = ctx;
  const parentLeafId = branch.at(-1)?.id;
  const model = ctx.model && modelName(ctx.model);
  const thinking = pi.getThinkingLevel();
  const open = ctx.sessionManager.getBranch();
  const tools = currentTools(pi);
  const planMode = planModeState(open, tools);
  // Pi never saves a session with no conversation, so the briefing's cost would be lost with it.
  const unsaved = newestEntry(open) ? [] : open.filter((entry) => entry.type === "usage");
  // Pi's editor takes a leading / or ! for a command.
  const prompt = byAgent ? "Start on the goal." : plainText(goal).replace(/^\s*(?=[/!])/, "Goal: ");
  let delivered: Promise<void> | undefined;

  // Pi exits if `setup` or `withSession` throws.
  const { cancelled } = await ctx.newSession({
    parentSession: parentFile,
    async setup(session) {
      session.appendCustomEntry(opening.type, opening.data({ prompt, model, thinking, tools }));
      if (planMode) session.appendCustomEntry(PLAN_MODE, planMode);
      for (const one of unsaved) session.appendUsage(one.kind, one.provider, one.model, one.usage, one.note);
      if (parentFile && parentLeafId) {
        session.appendCustomEntry(
          handoffLink.type,
          handoffLink.data({ parentFile, parentLeafId, picked: picked && true }),
        );
      }
      moveIn(session, packed);
    },
    async withSession(next) {
      const restriction = describeRestriction(heldTools(next), planMode?.enabled);
      delivered = deliver(next, { ...packed, prompt, model, restriction, send });
      delivered.catch(() => {});
    },
  });
  if (cancelled) throw new Error("Another extension stopped the new session. /handoff reopens the draft.");
  if (!delivered) throw new Error("The program that runs Pi here does not start new sessions.");
  // Sending takes the whole run. Only print and JSON modes, which exit afterwards, need to wait for it.
  if (!hasUI) await delivered;
}

function describeRestriction(held: string[], planning = false): string {
  if (planning) return "Plan mode is still on, and /plan ends it.";
  if (held.length === 0) return "";
  return `These tools stay off, as they were: ${held.join(", ")}. Any other limit that an extension had set may be gone. /handoff --tools turns them on.`;
}

/** Puts the goal that this session was started for back into the editor. False if no handoff started it. */
export function restoreGoal(ctx: ExtensionContext): boolean {
  const [stored] = opening.all(ctx.sessionManager.getBranch());
  if (stored) ctx.ui.setEditorText(stored.prompt);
  return stored !== undefined;
}
