import type { ModelThinkingLevel } from "@earendil-works/pi-ai";
import type { ExtensionAPI, ExtensionCommandContext, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { truncateToWidth } from "@earendil-works/pi-tui";
import { errorText, modelName, notify, plainText, storedEntry } from "@pi-compact-kit/core/host";
import { pinnedNotes, readNotes } from "@pi-compact-kit/core/record";
import { handoffLink } from "@pi-compact-kit/core/transcript";

// The old session's `pi` stops working at the switch, so this is how the new copy of the extension learns what to do.
const opening = storedEntry<{ prompt: string; model?: string; thinking: ModelThinkingLevel }>(
  "compact-kit:handoff-opening",
);

/** Switches to a named, linked session, and puts the prompt into its editor or sends it. */
export async function startSession(
  pi: ExtensionAPI,
  ctx: ExtensionCommandContext,
  { goal, prompt, send }: { goal: string; prompt: string; send: boolean },
): Promise<void> {
  const parentFile = ctx.sessionManager.getSessionFile();
  const parentLeafId = ctx.sessionManager.getLeafId();
  const notes = readNotes(ctx.sessionManager.getBranch());
  const model = ctx.model && modelName(ctx.model);
  const thinking = pi.getThinkingLevel();
  let sent: Promise<void> | undefined;

  const { cancelled } = await ctx.newSession({
    parentSession: parentFile,
    async setup(session) {
      session.appendSessionInfo(plainText(truncateToWidth(plainText(goal).replace(/\s+/g, " "), 60, "…")));
      session.appendCustomEntry(opening.type, opening.data({ prompt, model, thinking }));
      if (notes.length > 0) session.appendCustomEntry(pinnedNotes.type, pinnedNotes.data({ notes }));
      if (parentFile && parentLeafId) {
        session.appendCustomEntry(handoffLink.type, handoffLink.data({ parentFile, parentLeafId }));
      }
    },
    // Pi exits if this throws.
    async withSession(next) {
      const leaveUnsent = (problem: string) => {
        if (!next.hasUI) throw new Error(`The prompt was not sent. ${problem}`);
        next.ui.setEditorText(prompt);
        notify(next, `The prompt is in the editor, unsent. ${problem}`.trim(), problem ? "warning" : "info");
      };
      const deliver = async () => {
        // A provider that the user did not choose must not get the conversation.
        if (model !== (next.model && modelName(next.model))) return leaveUnsent(`${model} is no longer available.`);
        if (!send) return leaveUnsent("");
        await next.sendUserMessage(prompt).catch((error) => leaveUnsent(errorText(error)));
      };
      // Sending takes the whole run. Only print and JSON modes, which exit afterwards, need to wait for it.
      if (next.hasUI) deliver().catch(() => {});
      else sent = deliver();
    },
  });
  if (cancelled) throw new Error("Another extension stopped the new session. /handoff reopens the draft.");
  await sent;
}

/** Pi starts every session on the default model. Neither call here changes that default. */
export function restoreModelOnStart(pi: ExtensionAPI): void {
  pi.on("session_start", async ({ reason }, ctx) => {
    const wanted = reason === "new" ? opening.all(ctx.sessionManager.getBranch())[0] : undefined;
    if (!wanted) return;
    const model = ctx.modelRegistry.getAll().find((candidate) => modelName(candidate) === wanted.model);
    if (model) await pi.setModel(model);
    pi.setThinkingLevel(wanted.thinking);
  });
}

/** The prompt that this session was started with, if a handoff started it. */
export function openingPrompt(ctx: ExtensionContext): string | undefined {
  return opening.all(ctx.sessionManager.getBranch())[0]?.prompt;
}
