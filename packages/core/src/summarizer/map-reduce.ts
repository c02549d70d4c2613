import { hash } from "node:crypto";
import type { Api, Model } from "@earendil-works/pi-ai";
import { modelName } from "../host/index.ts";
import { isLocalModel, PI_MARGIN } from "../host/models.ts";
import { type Block, block, chunkBlocks, PI_OUTPUT_CHARS, shortenOutput, sizeOf } from "../transcript/render.ts";
import { countTokens } from "../transcript/text.ts";
import { type Connection, callModel, type Written } from "./call.ts";
import type { CallFailure } from "./judge.ts";
import { buildPrompt, latestWords, partPrompt, SYSTEM_PROMPT, type Task } from "./prompt.ts";
import type { FailureKind, SummaryRequest } from "./types.ts";

export interface Job extends Task, Pick<SummaryRequest, "replacesTokens" | "outputChars" | "serial"> {
  model: Model<Api>;
  blocks: readonly Block[];
  /** Notes that a failed job has already paid for, by the hash of their prompt. */
  partNotes: Map<string, string>;
  report(progress: { text: string; step?: string; retry?: string }): void;
}

type Stage = "final" | "part";

export const OUTPUT_CHARS = 4000;
/** In tokens. A few words may be just what was asked for, but they cannot stand in for the history. */
export const SHORTEST_SUMMARY = 20;
const LATER_TOKENS = 1200;
const PARALLEL_REQUESTS = 4;
const MIN_CAPACITY = 500;
/** How a provider that serves one request at a time may answer a second: with an error, or by leaving it waiting. */
const CROWDED: FailureKind[] = ["provider", "rejected", "cut", "timeout"];

/** Has one model write the summary: in one request if it can, or else from notes on parts. */
export async function mapReduce(connection: Connection, job: Job): Promise<Written | CallFailure> {
  const { model, replacesTokens, outputChars = OUTPUT_CHARS } = job;
  const frame = countTokens(SYSTEM_PROMPT + buildPrompt([], { ...job, later: [] }));
  // A virtual model may not know its window. If this guess is too high, the overflow corrects it.
  const window = model.contextWindow || connection.ctx.getContextUsage()?.contextWindow || 128_000;
  // Code runs to more tokens than the estimate. The rest of the slack holds the later messages.
  const roomIn = (tokens: number) => Math.max(MIN_CAPACITY, Math.floor((tokens - frame) * 0.8));
  const fullCapacity = Math.max(2 * MIN_CAPACITY, roomIn(window - PI_MARGIN - Math.min(8192, window / 6)));

  /** Tokens of conversation that fit one request. This and `width` fall as the provider shows its limits. */
  let capacity = fullCapacity;
  let width = job.serial || isLocalModel(model) ? 1 : PARALLEL_REQUESTS;
  let perMinute = false;
  let failure: CallFailure | undefined;
  const running = new Set<Promise<unknown>>();
  const parts = { done: 0, total: 0 };

  async function write(whole: readonly Block[], stage: Stage): Promise<Written | undefined> {
    while (running.size >= width) await Promise.race(running);
    if (failure) return undefined;
    const blocks = stage === "final" ? fitOutput(whole, outputChars, capacity) : whole;
    const size = sizeOf(blocks);

    if (size > capacity) {
      const notes = await writeParts(chunkBlocks(blocks, capacity));
      if (sizeOf(notes) >= size * 0.9) failure ??= { kind: "too-long", message: "its notes were too long to merge" };
      return write(notes, stage);
    }

    const alone = stage === "final" || width === 1;
    const asked = ask(blocks, stage, alone).then((outcome) => {
      running.delete(asked);
      if ("text" in outcome) return outcome;
      if (!alone && CROWDED.includes(outcome.kind)) width = 1;
      else if (!makeSmaller(outcome, size)) failure ??= outcome;
      return undefined;
    });
    running.add(asked);
    return (await asked) ?? write(whole, stage);
  }

  async function writeParts(chunks: Block[][]): Promise<Block[]> {
    parts.total += chunks.length;
    const written = await Promise.all(chunks.map((chunk) => write(chunk, "part").finally(() => parts.done++)));
    return written.flatMap((notes) => (notes ? block("partial_summary", notes.text) : []));
  }

  /** False when a smaller request would not help. */
  function makeSmaller(outcome: CallFailure, size: number): boolean {
    // Pi lowers the output limit of a request that nearly fills the window, so that length stop means "too big" too.
    const tooBig = outcome.kind === "overflow" || (outcome.kind === "length" && size > fullCapacity * 0.6);
    const smaller = Math.min(Math.floor(size * 0.55), roomIn(outcome.limit ?? Infinity));
    if (!tooBig || smaller < (outcome.limit ? MIN_CAPACITY : 2 * MIN_CAPACITY)) return false;
    capacity = Math.min(capacity, smaller);
    perMinute ||= outcome.perMinute === true;
    if (perMinute) width = 1;
    return true;
  }

  async function ask(blocks: readonly Block[], stage: Stage, alone: boolean): Promise<Written | CallFailure> {
    const final = stage === "final";
    const later = final ? latestWords(job.later ?? [], Math.min(LATER_TOKENS, capacity / 5)) : [];
    const prompt = buildPrompt(blocks, { ...job, later, prompt: final ? job.prompt : partPrompt(blocks) });
    const key = final ? "" : hash("sha256", prompt);
    const paidFor = job.partNotes.get(key);
    if (paidFor) return { text: paidFor, model: modelName(model) };

    const report = (text: string, retry?: string) => {
      const step = `part ${Math.min(parts.done + 1, parts.total)} of ${parts.total}`;
      job.report(final ? { text, retry } : { text: "", step, retry });
    };
    report("");
    const outcome = await callModel(connection, {
      model,
      prompt,
      minTokens: replacesTokens === undefined ? 0 : Math.min(SHORTEST_SUMMARY, sizeOf(blocks) / 50),
      maxTokens: (final ? replacesTokens : undefined) ?? Infinity,
      retries: alone ? (perMinute ? "slow" : "usual") : "none",
      onText: report,
      onRetry: (description) => report("", description),
    });
    if (key && "text" in outcome) job.partNotes.set(key, outcome.text);
    return outcome;
  }

  // `write` gives nothing only once `failure` is set.
  return (await write(job.blocks, "final")) ?? (failure as CallFailure);
}

/** As much tool output as lets the whole fit one request, and never less than Pi's summarizer would get. */
function fitOutput(blocks: readonly Block[], chars: number, capacity: number): Block[] {
  const shortened = shortenOutput(blocks, chars);
  if (chars <= PI_OUTPUT_CHARS || sizeOf(shortened) <= capacity) return shortened;
  return fitOutput(blocks, Math.max(PI_OUTPUT_CHARS, Math.min(chars, 1e6) * 0.8), capacity);
}
