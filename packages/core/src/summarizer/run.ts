import { hash } from "node:crypto";
import type { Api, AssistantMessage, Model } from "@earendil-works/pi-ai";
import { PI_MARGIN } from "../context/limits.ts";
import { lazy } from "../host/lazy.ts";
import { modelName } from "../host/user-text.ts";
import { blockTokens, chunkBlocks } from "../transcript/chunk.ts";
import { type Block, block, toBlock } from "../transcript/render.ts";
import { countTokens } from "../transcript/text.ts";
import { judgeReply } from "./judge.ts";
import { chooseModels } from "./models.ts";
import { buildPrompt, SYSTEM_PROMPT } from "./prompt.ts";
import { type Connection, callModel } from "./request.ts";
import type { SummaryFailure, SummaryRequest, SummaryResult } from "./types.ts";
import { sumUsage } from "./usage.ts";

interface Job extends Connection {
  request: SummaryRequest;
  /** Chunks that a failed job has already paid for, by the hash of their prompt. */
  chunkSummaries: Map<string, string>;
}

/** A model, and what this job has learned about it. */
interface Candidate {
  model: Model<Api>;
  /** Tokens of conversation that fit into one request. */
  capacity: number;
  /** Set once it has failed. It then gets no more of this job's requests. */
  failure?: SummaryFailure;
}

type Stage = "final" | "part";
type Written = { text: string; model: string };

const PARALLEL_REQUESTS = 4;
const MIN_CAPACITY = 1000;

/** Tries each model in turn. What does not fit is split, summarized in parallel and merged. */
export async function runSummary(job: Job): Promise<SummaryResult> {
  const { pi, ctx, request, signal, chunkSummaries } = job;
  const { models, skipped } = chooseModels(ctx, job.settings.models);
  const candidates = models.map((model): Candidate => ({ model, capacity: capacityOf(job, model) }));
  const spent: AssistantMessage[] = [];
  const parts = { done: 0, total: 0 };

  const count = ({ provider, model, usage }: AssistantMessage) => {
    if (usage.totalTokens || usage.input || usage.output)
      (request.book ?? pi.appendUsage)({ kind: request.usageKind, provider, model, usage });
  };
  const causes = () => [
    ...skipped,
    ...candidates.flatMap(({ model, failure }) => (failure ? [`${modelName(model)}: ${failure.message}`] : [])),
  ];

  async function ask(candidate: Candidate, blocks: Block[], stage: Stage): Promise<Written | SummaryFailure> {
    const { model } = candidate;
    const prompt = buildPrompt(blocks, request, stage);
    const key = stage === "part" ? hash("sha256", prompt) : "";
    const paidFor = chunkSummaries.get(key);
    if (paidFor) return { text: paidFor, model: modelName(model) };

    const report = (text: string, note?: string) => {
      const step = stage === "part" ? `part ${Math.min(parts.done + 1, parts.total)} of ${parts.total}` : "";
      const status = [modelName(model), step, note ?? causes().at(-1)].filter(Boolean).join(" · ");
      request.onProgress?.({ status, text: stage === "final" ? text : "" });
    };
    report("");
    const reply = await callModel(job, {
      model,
      prompt,
      onText: report,
      onRetry: (description) => report("", description),
      onSpent(attempt) {
        spent.push(attempt);
        if (request.countUsage !== "on-result") count(attempt);
      },
    });
    if ("kind" in reply) return reply;
    const verdict = judgeReply(reply, {
      inputTokens: sizeOf(blocks),
      contextWindow: model.contextWindow,
      replacesTokens: stage === "final" ? request.replacesTokens : undefined,
      mayBeShort: stage === "final" && request.brevityAllowed === true,
    });
    if ("kind" in verdict) return verdict;
    if (key) chunkSummaries.set(key, verdict.text);
    // A virtual model's reply names the model that it was routed to.
    return { text: verdict.text, model: modelName({ provider: reply.provider, id: reply.model }) };
  }

  /** Undefined when the job was cancelled or every model has failed. */
  async function write(blocks: Block[], stage: Stage): Promise<Written | undefined> {
    const candidate = candidates.find(({ failure }) => !failure);
    if (!candidate || signal.aborted) return undefined;
    const size = sizeOf(blocks);

    if (size > candidate.capacity) {
      const notes = await writeParts(chunkBlocks(blocks, candidate.capacity));
      if (!notes) return undefined;
      if (sizeOf(notes) < size * 0.9) return write(notes, stage);
      candidate.failure ??= { kind: "too-long", message: "its summaries of the parts were too long to merge" };
      return write(blocks, stage);
    }

    const outcome = await ask(candidate, blocks, stage);
    if ("text" in outcome) return outcome;
    // Pi lowers the output limit of a request that nearly fills the window, so that length stop means "too big" too.
    const tooBig =
      outcome.kind === "overflow" || (outcome.kind === "length" && size > capacityOf(job, candidate.model) * 0.6);
    if (tooBig && size > MIN_CAPACITY * 2) candidate.capacity = Math.min(candidate.capacity, Math.floor(size * 0.55));
    else candidate.failure ??= outcome;
    return write(blocks, stage);
  }

  async function writeParts(chunks: Block[][]): Promise<Block[] | undefined> {
    const { default: pMap } = await lazy(() => import("p-map"));
    parts.total += chunks.length;
    const written = await pMap(chunks, (chunk) => write(chunk, "part").finally(() => parts.done++), {
      concurrency: request.serial ? 1 : PARALLEL_REQUESTS,
    });
    return written.every((part) => part !== undefined)
      ? written.map(({ text }) => block("partial_summary", text))
      : undefined;
  }

  const written = await write(request.items.map(toBlock), "final");
  const usage = sumUsage(spent.map((attempt) => attempt.usage));
  if (written) {
    chunkSummaries.clear();
    return { ok: true, ...written, skipped: causes(), usage };
  }
  if (request.countUsage === "on-result") spent.forEach(count);
  if (signal.aborted) return { ok: false, failure: { kind: "cancelled", message: "Cancelled" }, usage };
  const kind = candidates.at(-1)?.failure?.kind ?? "no-model";
  return { ok: false, failure: { kind, message: causes().join("; ") || "No model is selected" }, usage };
}

function sizeOf(blocks: readonly Block[]): number {
  return blocks.reduce((sum, one) => sum + blockTokens(one), 0);
}

function capacityOf({ ctx, request }: Job, model: Model<Api>): number {
  // A virtual model may not know its window. If this guess is too high, the overflow corrects it.
  const window = model.contextWindow || ctx.getContextUsage()?.contextWindow || 128_000;
  const output = Math.min(8192, window / 6);
  const frame = countTokens(SYSTEM_PROMPT + buildPrompt([], { ...request, later: [] }, "final"));
  // Code runs to more tokens than the estimate. The rest of the slack holds the later messages.
  return Math.max(MIN_CAPACITY, Math.floor((window - PI_MARGIN - output - frame) * 0.8));
}
