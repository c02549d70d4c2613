/**
 * Notes that every compaction carries over, word for word.
 *
 *   /keep <text>         pin a note
 *   /keep                list the notes
 *   /keep --drop <n>     remove one
 */
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { createConfigLoader } from "@pi-compact-kit/core/config";
import { errorText, notify, plainText } from "@pi-compact-kit/core/host";
import { applyKeep, pinnedNotes, readNotes, recordBudget } from "@pi-compact-kit/core/record";

export function registerKeep(pi: ExtensionAPI): void {
  const loadConfig = createConfigLoader(pi);
  // Pi gives completions no context.
  let session: ExtensionContext["sessionManager"] | undefined;
  pi.on("session_start", (_event, ctx) => {
    session = ctx.sessionManager;
  });

  pi.registerCommand("keep", {
    description: "Pin a note that survives every compaction, list the notes, or --drop <n>",
    getArgumentCompletions(typed) {
      const items = readNotes(session?.getBranch() ?? []).map((note, index) => {
        const value = `--drop ${index + 1}`;
        return { value, label: value, description: plainText(note).replace(/\s+/g, " ") };
      });
      // An open list takes the Enter key, so there is none for a note, or once the number is complete.
      if (!typed.startsWith("-") || items.some(({ value }) => value === typed)) return null;
      return items.filter(({ value }) => value.startsWith(typed));
    },
    async handler(args, ctx) {
      const { compaction } = await loadConfig(ctx);
      const budget = recordBudget(compaction.recordTokens, ctx.model?.contextWindow ?? 0);
      try {
        const { answer, notes } = applyKeep(readNotes(ctx.sessionManager.getBranch()), args, budget);
        if (notes) pi.appendEntry(pinnedNotes.type, pinnedNotes.data({ notes }));
        notify(ctx, notes ? `${answer}\nThe model's summary changes at the next compaction.` : answer);
      } catch (error) {
        notify(ctx, errorText(error), "error");
        if (!ctx.hasUI) process.exitCode = 1;
        // Pi has already cleared the editor.
        if (ctx.mode === "tui") ctx.ui.setEditorText(plainText(`/keep ${args}`));
      }
    },
  });
}
