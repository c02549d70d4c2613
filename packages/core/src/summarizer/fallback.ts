import type { Api, Model } from "@earendil-works/pi-ai";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { isLocalModel } from "../host/model-traits.ts";
import { modelName } from "../host/user-text.ts";
import { sessionMasker } from "../secrets/index.ts";
import { type Block, block, toBlocks } from "../transcript/render.ts";
import { CANCELLED, type Connection } from "./call.ts";
import { continueConversation } from "./continue.ts";
import { type Job, mapReduce } from "./map-reduce.ts";
import { chooseModels } from "./models.ts";
import type { FailureKind, SummaryRequest, SummaryResult } from "./types.ts";
import { type Spent, sumUsage } from "./usage.ts";

interface Order extends Omit<Connection, "onSpent"> {
  request: SummaryRequest;
  partNotes: Map<string, string>;
}

/** Tries each model in turn until one has written the summary, and books what all of them cost. */
export async function summarizeWithFallback({ request, partNotes, ...connection }: Order): Promise<SummaryResult> {
  const { pi, ctx, signal } = connection;
  const { models, skipped: causes } = chooseModels(ctx, connection.settings.models);
  const sessionModel = ctx.model;
  const mask = request.mask ?? (await sessionMasker(ctx.sessionManager.getBranch()));
  const [blocks, later] = [toBlocks(request.items), toBlocks(request.later ?? [])];
  // The masker learns each value where it is named, and then knows it in earlier text and in the model's own words.
  for (const { text } of [...blocks, ...later]) mask(text);
  const spent: Spent[] = [];
  const total = () => sumUsage(spent.map(({ usage }) => usage));
  const book = (attempt: Spent) => (request.book ?? pi.appendUsage)({ kind: request.usageKind, ...attempt });
  const onSpent = (attempt: Spent) => {
    // On a compaction entry, an estimate would lose its label.
    if (request.countUsage === "on-result" && attempt.note) return book(attempt);
    spent.push(attempt);
    if (request.countUsage !== "on-result") book(attempt);
  };

  let kind: FailureKind = "no-model";
  for (const model of models) {
    if (signal.aborted) break;
    if (request.localOnly && !isLocalModel(model)) {
      causes.push(`${modelName(model)}: not a local model`);
      continue;
    }
    const screen = !request.mask && hasSeenTheSession(model, sessionModel) ? (text: string) => text : mask;
    // Before anything is shortened or split, which could leave half a credential that no rule knows.
    const show = (some: Block[]) => some.map((one) => block(one.tag, screen(one.text), one));
    const report: Job["report"] = ({ text, step, retry }) => {
      const status = [modelName(model), step, retry ?? causes.at(-1)].filter(Boolean).join(" · ");
      request.onProgress?.({ status, text });
    };
    const continued = await continueConversation({ ...connection, onSpent }, model, request, (text) =>
      report({ text }),
    );
    const outcome =
      continued ??
      (await mapReduce(
        { ...connection, onSpent },
        {
          ...request,
          model,
          partNotes,
          blocks: show(blocks),
          later: show(later),
          instructions: screen(request.instructions ?? ""),
          report,
        },
      ));
    if ("text" in outcome) {
      partNotes.clear();
      return { ...outcome, ok: true, text: mask(outcome.text), skipped: causes, usage: total() };
    }
    kind = outcome.kind;
    causes.push(`${modelName(model)}: ${outcome.message}`);
  }

  if (request.countUsage === "on-result") spent.forEach(book);
  const failure = signal.aborted ? CANCELLED : { kind, message: causes.join("; ") || "No model is selected" };
  return { ok: false, failure, usage: total() };
}

/** A virtual model may be routed to any provider, so only the session's own is trusted. */
function hasSeenTheSession(model: Model<Api>, session: ExtensionContext["model"]): boolean {
  return model.provider === session?.provider && (model.api !== "pi-virtual" || model.id === session.id);
}
