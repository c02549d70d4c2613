import { setImmediate } from "node:timers/promises";
import type { Api, Model } from "@earendil-works/pi-ai";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { modelName } from "../host/index.ts";
import { chooseModels, isLocalModel } from "../host/models.ts";
import { type Masker, sessionMasker } from "../secrets/index.ts";
import { type Block, block, toBlocks } from "../transcript/render.ts";
import { CANCELLED, type Connection } from "./call.ts";
import { continueConversation } from "./continue.ts";
import { type Job, mapReduce } from "./map-reduce.ts";
import type { FailureKind, SummaryRequest, SummaryResult } from "./types.ts";
import { type Spent, sumUsage } from "./usage.ts";

interface Order extends Omit<Connection, "onSpent"> {
  request: SummaryRequest;
  partNotes: Map<string, string>;
}

/** Between two of these, the terminal gets its turn. */
const BLOCKS_AT_ONCE = 50;

/** Tries each model in turn until one has written the summary, and books what all of them cost. */
export async function summarizeWithFallback({ request, partNotes, ...connection }: Order): Promise<SummaryResult> {
  const { pi, ctx, signal } = connection;
  const { models, skipped: causes } = chooseModels(ctx, connection.settings.models);
  const sessionModel = ctx.model;
  const branch = request.otherBranch ?? ctx.sessionManager.getBranch();
  const [blocks, later] = [toBlocks(request.items), toBlocks(request.later ?? [])];
  const texts = [...blocks, ...later].map(({ text }) => text);
  let learning: Promise<Masker> | undefined;
  const masker = () => (learning ??= sessionMasker(branch, texts));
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
    const hasSeen = !request.otherBranch && hasSeenTheSession(model, sessionModel);
    const screen = hasSeen ? undefined : await masker();
    const report: Job["report"] = ({ text, step, retry }) => {
      const status = [modelName(model), step, retry ?? causes.at(-1)].filter(Boolean).join(" · ");
      request.onProgress?.({ status, text });
      // For a model that has seen the session only the reply is masked, so the masker learns while that is written.
      if (text) masker().catch(() => {});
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
          blocks: await masked(blocks, screen),
          later: await masked(later, screen),
          instructions: screen ? screen(request.instructions ?? "") : request.instructions,
          report,
        },
      ));
    if ("text" in outcome) {
      partNotes.clear();
      return { ...outcome, ok: true, text: (await masker())(outcome.text), skipped: causes, usage: total() };
    }
    kind = outcome.kind;
    causes.push(`${modelName(model)}: ${outcome.message}`);
  }

  if (request.countUsage === "on-result") spent.forEach(book);
  const failure = signal.aborted ? CANCELLED : { kind, message: causes.join("; ") || "No model is selected" };
  return { ok: false, failure, usage: total() };
}

/** Before anything is shortened or split, which could leave half a credential that no rule knows. */
async function masked(blocks: Block[], mask: Masker | undefined): Promise<Block[]> {
  if (!mask) return blocks;
  const result: Block[] = [];
  for (const one of blocks) {
    result.push(block(one.tag, mask(one.text), one));
    if (result.length % BLOCKS_AT_ONCE === 0) await setImmediate();
  }
  return result;
}

/** A virtual model may be routed to any provider, so only the session's own is trusted. */
function hasSeenTheSession(model: Model<Api>, session: ExtensionContext["model"]): boolean {
  return model.provider === session?.provider && (model.api !== "pi-virtual" || model.id === session.id);
}
