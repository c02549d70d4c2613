import { contentText } from "@earendil-works/pi-ai";
import { type ExtensionAPI, estimateTokens } from "@earendil-works/pi-coding-agent";
import { formatTokens } from "@pi-compact-kit/core/host";
import { outputPad, renderCard } from "@pi-compact-kit/core/ui";
import { BRIEFING_MESSAGE, GOAL_MESSAGE, savedDraft } from "./stored.ts";

export function registerCards(pi: ExtensionAPI): void {
  // After a quit, this is the last thing in the old session's chat, and says how to get the draft back.
  pi.registerEntryRenderer(savedDraft.type, (entry, { expanded }, theme) => {
    const draft = savedDraft.read(entry);
    if (!draft) return undefined;
    const details = [expanded ? (draft.edited ?? draft.briefing) : "/handoff reopens the newest draft"];
    return renderCard({ title: "Handoff draft", text: draft.goal, details }, theme, outputPad(pi));
  });

  pi.registerMessageRenderer(BRIEFING_MESSAGE, (sent, { expanded, keyText }, theme) => {
    const message = contentText(sent.content);
    const text = `record and briefing · ~${formatTokens(estimateTokens(sent))} tokens`;
    const details = expanded ? ["", message] : [`${keyText("app.tools.expand")} shows them`];
    return renderCard({ title: "Handed over", text, details }, theme, outputPad(pi));
  });

  pi.registerMessageRenderer<{ goal: string }>(GOAL_MESSAGE, ({ details }, _options, theme) =>
    renderCard({ title: "The agent's goal", text: details?.goal }, theme, outputPad(pi)),
  );
}
