import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { claim, lazy, storedEntry } from "@pi-compact-kit/core/host";
import { createSummarizer } from "@pi-compact-kit/core/summarizer";
import { outputPad, renderCard } from "@pi-compact-kit/core/ui";

/** Pi redraws the chat after a move, which wipes a notification. */
const treeWarning = storedEntry<{ text: string }>("compact-kit:tree-warning");

/** Writes `/tree`'s summary of the branch being left. Pi's own reads no tool output and keeps none of the user's words. */
export function registerTreeSummary(pi: ExtensionAPI): void {
  const summarize = createSummarizer(pi);
  let ours = false;
  let warning = "";

  // Beside a renamed copy of this extension, both would pay for a summary.
  pi.on("session_start", () => {
    ours ||= claim(pi, "tree-summary");
  });

  pi.on("session_before_tree", async (event, ctx) => {
    const { userWantsSummary, entriesToSummarize } = event.preparation;
    warning = "";
    if (!ours || !userWantsSummary || entriesToSummarize.length === 0) return undefined;
    const warn = (text: string) => {
      warning = `${warning}\n${text}`.trim();
    };
    return (await lazy(() => import("./branch-summary.ts"))).summarizeBranch(event, ctx, { pi, summarize, warn });
  });

  pi.on("session_tree", () => {
    if (warning) pi.appendEntry(treeWarning.type, treeWarning.data({ text: warning }));
  });
  pi.registerEntryRenderer(treeWarning.type, (entry, _options, theme) => {
    const stored = treeWarning.read(entry);
    return stored && renderCard({ title: "Branch summary", color: "warning", ...stored }, theme, outputPad(pi));
  });
}
