import type { AssistantMessage, Message, ToolResultMessage } from "@earendil-works/pi-ai";
import { estimateTokens, type SessionEntry } from "@earendil-works/pi-coding-agent";
import { type Answer, fillerText } from "@pi-compact-kit/testkit";
import { sum } from "../statistics.ts";
import { type Edit, findEdits } from "./edits.ts";
import { type Timed, timedMessages } from "./timeline.ts";

export interface RecordedResult {
  id: string;
  text: string;
  isError: boolean;
}

/** One thing that the user, the model or the tools did, `waitMs` after the one before. */
export type Step = { waitMs: number } & (
  | { kind: "prompt" | "steer"; text: string }
  /** What reached the model without the user typing it: `!` output, an extension's message, a branch summary. */
  | { kind: "note"; text: string }
  | { kind: "reply"; answer: Answer }
  | { kind: "results"; results: RecordedResult[] }
  /** Esc, or an error that ended the run. It has an `answer` when the provider had started one, and so billed it. */
  | { kind: "abort"; answer?: Answer }
);

/** What to replay. Every prompt and every batch of results is followed by a reply or an abort. */
export interface Script {
  name: string;
  steps: Step[];
  tools: string[];
  edits: Edit[];
  /** Everything said and done, in characters / 4. */
  tokens: number;
}

export const CONTINUE = "Continue.";
const IMAGE_TOKENS = 1200;

/** Turns one branch, or several with no pause between them, into steps. Their own compactions are left out. */
export function toScript(name: string, branches: readonly SessionEntry[][]): Script {
  const messages = branches.flatMap(timedMessages);
  const steps: Step[] = [];
  const tools = new Set(["read", "bash", "edit", "write"]);
  let awaitsReply = false;
  let carriedMs = 0;
  let carriedMiss = 0;

  for (const [index, { message, typed, waitMs: ownMs, miss }] of messages.entries()) {
    if (message.role !== "user" && message.role !== "assistant") continue;
    carriedMs += ownMs;
    carriedMiss = Math.max(carriedMiss, miss ?? 0);
    if (message.role === "user" && !typed) {
      steps.push({ kind: "note", text: textOf(message), waitMs: 0 });
      continue;
    }
    const failed = hasFailed(message);
    const retried = failed && messages[index + 1]?.message.role === "assistant";
    if (retried || (failed && !awaitsReply)) continue;
    const waitMs = carriedMs;
    const cacheMiss = carriedMiss;
    carriedMs = 0;
    if (message.role === "assistant") carriedMiss = 0;

    if (message.role === "user") {
      // Pi would take a leading slash for a command.
      const text = textOf(message).replace(/^\//, " /") || CONTINUE;
      const last = steps.findLastIndex(({ kind }) => kind !== "note");
      if (steps[last]?.kind === "results" && steps[last - 1]?.kind !== "steer") {
        steps.splice(last, 0, { kind: "steer", text, waitMs });
        continue;
      }
      if (awaitsReply) steps.push({ kind: "abort", waitMs: 0 });
      steps.push({ kind: "prompt", text, waitMs });
      awaitsReply = true;
    } else if (failed) {
      steps.push({ kind: "abort", answer: miss === undefined ? undefined : { cacheMiss }, waitMs });
      awaitsReply = false;
    } else {
      if (!awaitsReply) steps.push({ kind: "prompt", text: CONTINUE, waitMs: 0 });
      const { answer, results, toolMs } = toTurn(message, index, messages);
      steps.push({ kind: "reply", answer: { ...answer, cacheMiss }, waitMs });
      for (const call of answer.toolCalls) tools.add(call.name);
      awaitsReply = results.length > 0;
      if (awaitsReply) steps.push({ kind: "results", results, waitMs: toolMs });
    }
  }
  if (awaitsReply) steps.push({ kind: "abort", waitMs: 0 });
  const tokens = sum(messages.map(({ message }) => (hasFailed(message) ? 0 : estimateTokens(message))));
  return { name, steps, tools: [...tools], edits: findEdits(steps), tokens };
}

/** Pi sends no part of such a reply back to the model. */
function hasFailed(message: Message): boolean {
  return message.role === "assistant" && ["error", "aborted"].includes(message.stopReason);
}

function toTurn({ content }: AssistantMessage, index: number, messages: Timed[]) {
  const recorded = new Map<string, ToolResultMessage>();
  let toolMs = 0;
  for (let next = index + 1; next < messages.length; next++) {
    const { message, waitMs } = messages[next] as Timed;
    if (message.role === "assistant") break;
    if (message.role !== "toolResult") continue;
    recorded.set(message.toolCallId, message);
    toolMs += waitMs;
  }
  const calls = content.filter((block) => block.type === "toolCall");
  // Some providers number their calls anew in each reply.
  const idOf = (position: number) => `call_${index}_${position}`;
  const answer = {
    text: content.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n"),
    thinking: content.flatMap((block) => (block.type === "thinking" ? block.thinking : [])).join("\n"),
    toolCalls: calls.map((call, at) => ({ id: idOf(at), name: call.name || "unnamed", arguments: call.arguments })),
  };
  const results = calls.map(({ id }, at): RecordedResult => {
    const result = recorded.get(id);
    return {
      id: idOf(at),
      text: result ? textOf(result) : "No result was recorded.",
      isError: result?.isError ?? true,
    };
  });
  return { answer, results, toolMs };
}

function textOf({ content }: Exclude<Message, AssistantMessage>): string {
  if (typeof content === "string") return content;
  return content.map((block) => (block.type === "text" ? block.text : fillerText(IMAGE_TOKENS, "[image]"))).join("\n");
}
