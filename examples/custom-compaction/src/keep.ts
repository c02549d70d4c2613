/**
 * Notes that the model gets with its next request, and that every compaction carries over word for word.
 *
 *   /keep <text>              pin a note
 *   /keep --project <text>    pin it, and add it to the project's instruction file for later sessions
 *   /keep                     list the notes
 *   /keep --drop <n>          remove one
 */
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { lazy, plainText } from "@pi-compact-kit/core/host";
import { pinnedNotes, readNotes, recordBudget } from "@pi-compact-kit/core/record";
import { defineCommand } from "@pi-compact-kit/core/ui";
import { registerNoteDelivery } from "./keep-delivery.ts";

export function registerKeep(pi: ExtensionAPI): void {
  const notesChanged = registerNoteDelivery(pi);

  // No `flags`: a note may start with one, as in "--force is forbidden".
  defineCommand(pi, "keep", {
    description: "Pin a note that survives every compaction",
    usage: "[[--project] <text> | --drop <n>]",
    help: "Alone, it lists the notes by number. The model hears of a change with its next request.\n--project also adds the note to the project's instruction file, which --drop leaves as it is.",
    complete(typed, ctx) {
      const items = readNotes(ctx.sessionManager.getBranch()).map((note, index) => {
        const value = `--drop ${index + 1}`;
        return { value, label: value, description: plainText(note).replace(/\s+/g, " ") };
      });
      items.push({ value: "--project ", label: "--project", description: "Add the note to the instruction file too" });
      // An open list takes the Enter key, so there is none for a note, or once the number is complete.
      if (!typed.startsWith("-") || items.some(({ value }) => value.trim() === typed.trim())) return null;
      return items.filter(({ value }) => value.startsWith(typed));
    },
    async run({ ctx, text, screen }) {
      const { applyKeep } = await lazy(() => import("./keep-arguments.ts"));
      const { createConfigLoader } = await lazy(() => import("@pi-compact-kit/core/config"));
      const { compaction } = await createConfigLoader(pi)(ctx);
      const budget = recordBudget(compaction.recordTokens, ctx.model?.contextWindow ?? 0);
      const { answer, notes, forProject } = applyKeep(readNotes(ctx.sessionManager.getBranch()), text, budget);
      // First, so that a failure leaves everything as it was.
      const filed =
        forProject && (await (await lazy(() => import("./keep-file.ts"))).addToInstructions(ctx.cwd, forProject));
      if (notes) {
        pi.appendEntry(pinnedNotes.type, pinnedNotes.data({ notes }));
        notesChanged(ctx);
      }
      await screen.say(filed ? `${answer}\n${filed}` : answer);
    },
  });
}
