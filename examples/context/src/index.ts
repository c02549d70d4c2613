/**
 * What fills the context window, and a way back from a compaction. It makes no model request.
 *
 *   /context            a map of the window, its largest items, and what happens next
 *   /context summary    the summary that the model has now, and a finished draft
 *   /context edit       correct its narrative, as `e` does in /context summary
 *   /context undo       bring back the context from before the last compaction
 */
import { defineExtension, lazy } from "@pi-compact-kit/core/host";
import { defineCommand, outputPad, renderCard } from "@pi-compact-kit/core/ui";
import { passOnCorrections } from "./corrections.ts";
import { describeUndo, undoCard } from "./undo-card.ts";

const ACTIONS = [
  { value: "summary", label: "summary", description: "Read the summary that the model has now" },
  { value: "edit", label: "edit", description: "Correct the narrative in that summary" },
  { value: "undo", label: "undo", description: "Bring back the context from before the last compaction" },
];

export default defineExtension("context", (pi) => {
  const isCompacting = passOnCorrections(pi);

  defineCommand(pi, "context", {
    description: "See what fills the context, correct the summary, or undo a compaction",
    usage: "[summary | edit | undo]",
    help: ACTIONS.map(({ value, description }) => `  ${value.padEnd(8)} ${description}`).join("\n"),
    restoresInput: false,
    // With a list open, Enter picks from it, so neither a bare command nor a finished word may open one.
    complete: (typed) => ACTIONS.filter(({ value }) => typed && value.startsWith(typed) && value !== typed),
    // Each part loads on first use, so that it adds nothing to Pi's start.
    async run(invocation) {
      const edit = async () =>
        (await lazy(() => import("./edit-summary.ts"))).editSummary(pi, invocation, isCompacting);
      switch (invocation.text.toLowerCase().replace(/^(--?|[–—])(?=\w)/, "")) {
        case "":
          return (await lazy(() => import("./show-map.ts"))).showMap(pi, invocation);
        case "summary":
          return (await (await lazy(() => import("./show-summary.ts"))).showSummary(invocation)) ? edit() : undefined;
        case "edit":
          return edit();
        case "undo":
          return (await lazy(() => import("./undo.ts"))).undo(pi, invocation);
        default:
          throw new Error(`/context takes "summary", "edit", "undo" or nothing, not "${invocation.text}".`);
      }
    },
  });

  pi.registerEntryRenderer(undoCard.type, (entry, _options, theme) => {
    const card = undoCard.read(entry);
    return card && renderCard({ title: "Compaction undone", details: describeUndo(card) }, theme, outputPad(pi));
  });
});
