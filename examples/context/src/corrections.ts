import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { lazy } from "@pi-compact-kit/core/host";

const load = () => lazy(() => import("@pi-compact-kit/core/summary"));

/**
 * Passes a corrected summary on to the agent and to Pi's summarizer, where no compaction extension does.
 *
 * @returns A function that says whether a compaction is under way.
 */
export function passOnCorrections(pi: ExtensionAPI): () => boolean {
  let compacting = false;
  const ended = () => {
    compacting = false;
  };
  pi.on("session_compact", ended);
  pi.on("session_compact_failed", ended);

  pi.on("session_before_compact", async ({ preparation }, ctx) => {
    compacting = true;
    const corrected = (await load()).correctionFor(pi, ctx, "summarizer");
    if (corrected) preparation.previousSummary = corrected.text;
  });

  // Plain `context` would fold later system messages into the first, and so change what the provider has cached.
  pi.on("context_with_system", async ({ messages }, ctx) => {
    const at = messages.findIndex(({ role }) => role === "compactionSummary");
    const original = messages[at];
    if (original?.role !== "compactionSummary") return undefined;
    const corrected = (await load()).correctionFor(pi, ctx, "agent");
    if (!corrected) return undefined;
    // Another extension may have added to the summary.
    const summary = original.summary.replace(corrected.entry.summary, () => corrected.text);
    return { messages: messages.with(at, { ...original, summary }) };
  });

  return () => compacting;
}
