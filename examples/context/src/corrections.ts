import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { followGrowth, lazy } from "@pi-compact-kit/core/host";
import type { CurrentSummary } from "@pi-compact-kit/core/transcript";

const load = () => lazy(() => import("@pi-compact-kit/core/summary"));
const isSummary = ({ role }: { role: string }) => role === "compactionSummary";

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

  const onlyGrew = followGrowth();
  let corrected: CurrentSummary | undefined;
  // Plain `context` would fold later system messages into the first, and so change what the provider has cached.
  pi.on("context_with_system", async ({ messages }, ctx) => {
    // Further messages change no summary.
    if (!onlyGrew(ctx))
      corrected = messages.some(isSummary) ? (await load()).correctionFor(pi, ctx, "agent") : undefined;
    if (!corrected) return undefined;
    const { entry, text } = corrected;
    // Another extension may have added to the summary.
    const correct = (summary: string) => summary.replace(entry.summary, () => text);
    return {
      messages: messages.map((one) =>
        one.role === "compactionSummary" ? { ...one, summary: correct(one.summary) } : one,
      ),
    };
  });

  return () => compacting;
}
