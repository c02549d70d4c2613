/**
 * What fills the context window, and a way back from a compaction. It makes no model request.
 *
 *   /context            a map of the window, its largest items, and what happens next
 *   /context summary    the summary that the model has now, and a finished draft
 *   /context undo       bring back the context from before the last compaction
 */
import { defineExtension, lazy } from "@pi-compact-kit/core/host";
import { defineCommand, outputPad, renderCard } from "@pi-compact-kit/core/ui";
import { describeUndo, undoCard } from "./undo-card.ts";

export default defineExtension("context", (pi) => {
  defineCommand(pi, "context", {
    description: "See what fills the context, or undo a compaction",
    usage: "[summary | undo]",
    flags: {},
    // Each part loads on first use, so that it adds nothing to Pi's start.
    async run(invocation) {
      switch (invocation.text.toLowerCase()) {
        case "":
          return (await lazy(() => import("./show-map.ts"))).showMap(pi, invocation);
        case "summary":
          return (await lazy(() => import("./show-summary.ts"))).showSummary(invocation);
        case "undo":
          return (await lazy(() => import("./undo.ts"))).undo(pi, invocation);
        default:
          throw new Error(`/context takes "summary", "undo" or nothing, not "${invocation.text}".`);
      }
    },
  });

  pi.registerEntryRenderer(undoCard.type, (entry, _options, theme) => {
    const card = undoCard.read(entry);
    return card && renderCard({ title: "Compaction undone", details: describeUndo(card) }, theme, outputPad(pi));
  });
});
