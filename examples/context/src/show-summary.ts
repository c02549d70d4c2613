import { formatTokens } from "@pi-compact-kit/core/host";
import { finishedDraft } from "@pi-compact-kit/core/summary";
import { countTokens, currentSummary } from "@pi-compact-kit/core/transcript";
import type { Invocation } from "@pi-compact-kit/core/ui";
import { compactionsInForce } from "./compactions.ts";

export async function showSummary({ ctx, screen }: Invocation): Promise<void> {
  const branch = ctx.sessionManager.getBranch();
  // With every compaction undone, only a placeholder is left.
  const summary = compactionsInForce(branch).length > 0 ? currentSummary(branch)?.text : undefined;
  const draft = finishedDraft(branch);
  const none = "The model has no summary: it has the whole conversation.";
  if (summary === undefined && !draft) return screen.say(none);

  const size = (text: string) => `about ${formatTokens(countTokens(text))} tokens`;
  const sections = [
    summary === undefined ? none : `# The summary that the model has now (${size(summary)})\n\n${summary}`,
    draft && `# A finished draft, not yet in use (${size(draft.text)}, by ${draft.model})\n\n${draft.text}`,
  ];
  return screen.show(draft ? "Summary and draft" : "Summary", sections.filter(Boolean).join("\n\n---\n\n"));
}
