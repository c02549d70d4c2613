import { type Answer, countTokens, gate, type ModelRequest } from "@pi-compact-kit/testkit";
import { sum } from "../statistics.ts";
import type { Stage } from "./stage.ts";
import { standIn, summariesIn } from "./stand-in.ts";

export interface TurnCall {
  request: ModelRequest;
  /** The last reply and all after it, which no cache can have held. */
  newTokens: number;
  /** The share of the prefix that the recording says was lost. */
  miss: number;
  /** The summaries in its context. */
  summaries: number[];
  finish(): void;
}

export interface SummaryCall {
  request: ModelRequest;
  dueAt: number;
  /** The size of its reply, when that is complete. */
  tokens: number;
  /** The earlier summaries that it was written from. */
  sources: number[];
  finish(): void;
}

export type Calls = ReturnType<typeof answerCalls>;

/**
 * Plays the model. Each stream starts at once, since that is when a provider reads its cache and bills the input, and
 * stays open until it is finished.
 */
export function answerCalls({ model }: Stage, recordedAnswer: () => Answer | undefined) {
  const calls = { turns: [] as TurnCall[], summaries: [] as SummaryCall[], warmings: [] as ModelRequest[] };

  model.onTurn((request) => {
    // Pi warms the cache by repeating the last request with room for one token.
    const last = calls.turns.at(-1)?.request;
    if (request.maxTokens === 1 && request.inputTokens === last?.inputTokens && !last.aborted) {
      calls.warmings.push(request);
      return ".";
    }
    const answer = recordedAnswer();
    const { opened, open } = gate();
    const { messages, inputTokens } = request;
    const lastReply = messages.findLastIndex(({ role }) => role === "assistant");
    const sizes = messages.slice(lastReply).map(({ text, thinking = "", toolCalls = [] }) => {
      const called = toolCalls.map(({ name, arguments: args }) => name + JSON.stringify(args));
      return countTokens(thinking + text + called.join(""));
    });
    calls.turns.push({
      request,
      newTokens: lastReply < 0 ? inputTokens : sum(sizes),
      miss: answer?.cacheMiss ?? 0,
      summaries: [request.system, ...messages.map(({ role, text }) => (role === "user" ? text : ""))].flatMap(
        summariesIn,
      ),
      finish: open,
    });
    return answer ? { ...answer, holdUntil: opened } : { fault: "stall" };
  });

  model.onSummary((request) => {
    const { opened, open } = gate();
    const { text, tokens, ms } = standIn(request);
    const sources = summariesIn(request.text);
    calls.summaries.push({ request, dueAt: request.startedAt + ms, tokens, sources, finish: open });
    return { text, holdUntil: opened };
  });
  return calls;
}
