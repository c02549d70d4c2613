import type { ExtensionAPI, ExtensionCommandContext, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { errorText, modelName, notify, plainText } from "@pi-compact-kit/core/host";
import { handoffLink } from "@pi-compact-kit/core/transcript";
import { goalMessage, moveIn } from "./move-in.ts";
import type { Packed } from "./pack.ts";
import { opening } from "./stored.ts";

/** Switches to a linked session, and puts the goal into its editor or starts on it. */
export async function startSession(
  pi: ExtensionAPI,
  ctx: ExtensionCommandContext,
  packed: Packed,
  send: boolean,
): Promise<void> {
  const { goal, byAgent } = packed;
  const { hasUI } = ctx;
  const parentFile = ctx.sessionManager.getSessionFile();
  const parentLeafId = ctx.sessionManager.getLeafId();
  const model = ctx.model && modelName(ctx.model);
  const thinking = pi.getThinkingLevel();
  // Pi's editor takes a leading / or ! for a command.
  const prompt = plainText(goal).replace(/^\s*(?=[/!])/, "Goal: ");
  let delivered: Promise<void> | undefined;

  // Pi exits if `setup` or `withSession` throws.
  const { cancelled } = await ctx.newSession({
    parentSession: parentFile,
    async setup(session) {
      session.appendCustomEntry(opening.type, opening.data({ prompt, model, thinking }));
      if (parentFile && parentLeafId) {
        session.appendCustomEntry(handoffLink.type, handoffLink.data({ parentFile, parentLeafId }));
      }
      moveIn(session, packed);
    },
    async withSession(next) {
      const leaveUnsent = (problem: string) => {
        if (!next.hasUI) throw new Error(`The goal was not sent. ${problem}`);
        next.ui.setEditorText(prompt);
        notify(next, `The goal is in the editor, unsent. ${problem}`.trim(), problem ? "warning" : "info");
      };
      const deliver = async () => {
        // A provider that the user did not choose must not get the conversation.
        if (model !== (next.model && modelName(next.model))) return leaveUnsent(`${model} is no longer available.`);
        if (!send) return leaveUnsent("");
        const run = byAgent ? next.sendMessage(goalMessage(goal), { triggerTurn: true }) : next.sendUserMessage(prompt);
        await run.catch((error) => leaveUnsent(errorText(error)));
      };
      delivered = deliver();
      delivered.catch(() => {});
    },
  });
  if (cancelled) throw new Error("Another extension stopped the new session. /handoff reopens the draft.");
  if (!delivered) throw new Error("The program that runs Pi here does not start new sessions.");
  // Sending takes the whole run. Only print and JSON modes, which exit afterwards, need to wait for it.
  if (!hasUI) await delivered;
}

/** Puts the goal that this session was started for back into the editor. False if no handoff started it. */
export function restoreGoal(ctx: ExtensionContext): boolean {
  const [stored] = opening.all(ctx.sessionManager.getBranch());
  if (stored) ctx.ui.setEditorText(stored.prompt);
  return stored !== undefined;
}
