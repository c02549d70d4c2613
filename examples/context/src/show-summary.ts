import { contentText } from "@earendil-works/pi-ai";
import { buildSessionProjection, type SessionEntry } from "@earendil-works/pi-coding-agent";
import { formatTokens } from "@pi-compact-kit/core/host";
import { finishedDraft } from "@pi-compact-kit/core/summary";
import { countTokens, handoffLink } from "@pi-compact-kit/core/transcript";
import type { Invocation } from "@pi-compact-kit/core/ui";
import { summaryInForce } from "./compactions.ts";
import { isBriefing } from "./items.ts";

/** @returns Whether the user has asked to edit the narrative. */
export async function showSummary({ ctx, screen }: Invocation): Promise<boolean> {
  const branch = ctx.sessionManager.getBranch();
  const summary = summaryInForce(branch);
  const draft = finishedDraft(branch);
  const held = [
    ...(summary ? [section("The summary that the model has now", summary.text)] : []),
    ...otherSummaries(branch),
  ];
  const none =
    handoffLink.all(branch).length > 0
      ? "The model has no summary. Of the session before the handoff, it has only what its first message says."
      : "The model has no summary: it has the whole conversation.";
  if (held.length === 0 && !draft) return screen.say(none).then(() => false);

  const drafted = draft ? [section(`A finished draft by ${draft.model}, not yet in use`, draft.text)] : [];
  const text = [...(held.length > 0 ? held : [none]), ...drafted].join("\n\n---\n\n");
  const title = draft ? "Summary and draft" : "Summary";
  return summary ? screen.showEditable(title, text) : screen.show(title, text).then(() => false);
}

const section = (title: string, text: string) =>
  `# ${title} (about ${formatTokens(countTokens(text))} tokens)\n\n${text}`;

/** What else in the context stands for work that the model cannot see. */
function otherSummaries(branch: SessionEntry[]): string[] {
  return buildSessionProjection(branch).messages.flatMap((message) => {
    if (message.role === "branchSummary") return section("The summary of another branch", message.summary);
    if (message.role !== "custom" || !isBriefing(message)) return [];
    return section("The record and briefing that were handed over", contentText(message.content));
  });
}
