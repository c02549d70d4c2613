/**
 * Looks things up in compacted history: the `recall_history` tool for the model, and for you
 *
 *   /recall [--project] <query>      search, with --project in the project's earlier sessions too
 *   /recall --id ID [--offset N]     read one entry
 *   /recall --around ID [N]          list N entries on each side of it
 *   /recall [--latest N]             list the latest entries that left the context
 */
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { Text } from "@earendil-works/pi-tui";
import type { LoadConfig } from "@pi-compact-kit/core/config";
import { lazy, plainText, storedEntry } from "@pi-compact-kit/core/host";
import {
  createRecall,
  excerptLines,
  RECALL_TOOL,
  type Recalled,
  type RecallRequest,
  recalledLines,
  toRequest,
} from "@pi-compact-kit/core/recall";
import { defineCommand, outputPad, renderCard } from "@pi-compact-kit/core/ui";
import { Type } from "typebox";

/** No longer written, but sessions hold them. */
const recallCard = storedEntry<Recalled & { request: RecallRequest }>("compact-kit:recall");
const parameters = Type.Object({
  query: Type.Optional(Type.String({ description: 'Words, a name, a path, an error line or an "exact phrase"' })),
  id: Type.Optional(Type.String({ description: "Entry to read instead of searching" })),
  offset: Type.Optional(Type.Number({ description: "Character to read from" })),
  around: Type.Optional(Type.Number({ description: "Entries to list on each side of id" })),
  scope: Type.Optional(Type.String({ description: '"project" adds earlier sessions; or the scope of one of them' })),
});

export function registerRecall(pi: ExtensionAPI): void {
  const recall = createRecall();
  let loadConfig: LoadConfig | undefined;
  const reachesProject = async (ctx: ExtensionContext) => {
    loadConfig ??= (await lazy(() => import("@pi-compact-kit/core/config"))).createConfigLoader(pi);
    return (await loadConfig(ctx)).recall.project;
  };

  pi.registerTool<typeof parameters, Recalled | undefined>({
    name: RECALL_TOOL,
    label: "Recall",
    description:
      "Search the messages, tool traffic and images that compaction or a handoff took out of your context, or those of this project's earlier sessions. No arguments lists the latest.",
    parameters,
    prepareArguments: toRequest,
    // Called from a script, its answers would enter the history as another tool's output and be found again.
    exposure: "model-only",
    annotations: { readOnlyHint: true, openWorldHint: false },
    async execute(_callId, request, signal, _onUpdate, ctx) {
      const { text, images, ...recalled } = await recall(
        ctx.sessionManager.getBranch(),
        request,
        ctx.model?.contextWindow,
        { ctx, project: await reachesProject(ctx), reader: "model", signal },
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
      let lines = [error];
      if (details?.excerpts) {
        const best = details.excerpts.slice(0, 3).flatMap((one) => excerptLines(one, false));
        lines = [details.summary, ...(expanded ? recalledLines(details, true) : best)];
      }
      return new Text(theme.fg("toolOutput", plainText(lines.join("\n"))), 0, 0);
    },
  });

  defineCommand(pi, "recall", {
    description: "Search or browse compacted history and earlier sessions",
    usage: "[--project | --session ID] [query | --id ID [--offset N] | --around ID [N] | --latest N]",
    flags: { project: true, session: "ID", id: "ID", offset: "NUMBER", around: "ID", latest: true },
    async run(invocation) {
      const { runRecall } = await lazy(() => import("./recall-command.ts"));
      await runRecall(invocation, recall, await reachesProject(invocation.ctx));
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

function subjectOf({ query, id, around, scope }: RecallRequest): string {
  return (id && around ? `around ${id}` : String(id || query || "latest")) + (scope ? ` in ${scope}` : "");
}
