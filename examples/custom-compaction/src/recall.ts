/**
 * Looks things up in compacted history: the `recall_history` tool for the model, and for you
 *
 *   /recall <query>                  search
 *   /recall --id ID [--offset N]     read one entry
 *   /recall --around ID [N]          list N entries on each side of it
 *   /recall [--latest N]             list the latest entries that left the context
 */
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { Text } from "@earendil-works/pi-tui";
import { plainText, storedEntry } from "@pi-compact-kit/core/host";
import {
  createRecall,
  RECALL_TOOL,
  type Recalled,
  type RecallRequest,
  recalledLines,
  toRequest,
} from "@pi-compact-kit/core/recall";
import { defineCommand, outputPad, renderCard } from "@pi-compact-kit/core/ui";
import { Type } from "typebox";

const recallCard = storedEntry<Recalled & { request: RecallRequest }>("compact-kit:recall");
const AROUND = 3;
const parameters = Type.Object({
  query: Type.Optional(Type.String({ description: 'Words, a name, a path, an error line or an "exact phrase"' })),
  id: Type.Optional(Type.String({ description: "Entry to read instead of searching" })),
  offset: Type.Optional(Type.Number({ description: "Character to read from" })),
  around: Type.Optional(Type.Number({ description: "Entries to list on each side of id" })),
});

export function registerRecall(pi: ExtensionAPI): void {
  const recall = createRecall();

  pi.registerTool<typeof parameters, Recalled | undefined>({
    name: RECALL_TOOL,
    label: "Recall",
    description:
      "Search the messages, tool traffic and images that compaction or a handoff took out of your context. No arguments lists the latest.",
    parameters,
    prepareArguments: toRequest,
    // Called from a script, its answers would enter the history as another tool's output and be found again.
    exposure: "model-only",
    annotations: { readOnlyHint: true, openWorldHint: false },
    async execute(_callId, request, _signal, _onUpdate, ctx) {
      const { text, images, ...recalled } = await recall(
        ctx.sessionManager.getBranch(),
        request,
        ctx.model?.contextWindow,
      );
      return { content: [{ type: "text", text }, ...images], details: { version: 1, ...recalled } };
    },
    // Pi draws the box around these two, with the user's outputPad.
    renderCall(request, theme) {
      const subject = plainText(subjectOf(request).slice(0, 200));
      return new Text(`${theme.fg("toolTitle", theme.bold("recall"))} ${theme.fg("accent", subject)}`, 0, 0);
    },
    renderResult({ content: [first], details }, { expanded }, theme) {
      const error = first?.type === "text" ? first.text : "";
      const lines = details?.excerpts ? [details.summary, ...recalledLines(details, expanded)] : [error];
      // Collapsed, the summary and the best three.
      return new Text(theme.fg("toolOutput", plainText((expanded ? lines : lines.slice(0, 7)).join("\n"))), 0, 0);
    },
  });

  defineCommand(pi, "recall", {
    description: "Search or browse compacted history",
    usage: "[query | --id ID [--offset N] | --around ID [N] | --latest N]",
    flags: { id: "ID", offset: "NUMBER", around: "ID", latest: true },
    async run({ ctx, flags, text, screen }) {
      const request = toRequest(typedRequest(flags, text));
      const { text: _text, images: _images, ...recalled } = await recall(ctx.sessionManager.getBranch(), request);
      // A custom entry, unlike a message, stays out of the model's context. Only the TUI draws it.
      if (ctx.mode === "tui") pi.appendEntry(recallCard.type, recallCard.data({ ...recalled, request }));
      else await screen.show("Recall", [recalled.summary, ...recalledLines(recalled, true)].join("\n"));
    },
  });

  pi.registerEntryRenderer(recallCard.type, (entry, { expanded }, theme) => {
    const card = recallCard.read(entry);
    if (!card) return undefined;
    const isPage = Boolean(card.request.id) && !card.listed;
    const details = [card.summary, ...recalledLines(card, expanded || isPage)];
    return renderCard({ title: "Recall", text: subjectOf(card.request), details }, theme, outputPad(pi));
  });
}

function typedRequest(flags: { id?: string; offset?: string; around?: string; latest?: true }, text: string) {
  const { id, offset, around, latest } = flags;
  if (id) return { id, offset: offset ?? text, around };
  if (around) return { id: around, around: text || AROUND };
  if (offset) throw new Error("--offset needs --id ID.");
  return latest ? { around: text } : { query: text };
}

function subjectOf({ query, id, around }: RecallRequest): string {
  return id && around ? `around ${id}` : String(id || query || "latest");
}
