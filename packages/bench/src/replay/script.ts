import type { AssistantMessage, Message, ToolResultMessage } from "@earendil-works/pi-ai";
import {
  convertToLlm,
  estimateTokens,
  type SessionEntry,
  sessionEntryToContextMessages,
} from "@earendil-works/pi-coding-agent";
import { type Answer, fillerText } from "@pi-compact-kit/testkit";
import { sum } from "../statistics.ts";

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
  /** Esc, or an error that ended the run. */
  | { kind: "abort" }
);

/** What to replay. Every prompt and every batch of results is followed by a reply or an abort. */
export interface Script {
  name: string;
  steps: Step[];
  tools: string[];
  /** Everything said and done, in characters / 4. */
  tokens: number;
}

/** Longer than any summary takes, so capping a pause changes the time axis and no wait. */
export const LONGEST_GAP_MS = 5 * 60_000;
export const CONTINUE = "Continue.";
const IMAGE_TOKENS = 1200;

interface Timed {
  message: Message;
  typed: boolean;
  waitMs: number;
}

/** Turns one branch, or several with no pause between them, into steps. Their own compactions are left out. */
export function toScript(name: string, branches: readonly SessionEntry[][]): Script {
  const messages = branches.flatMap(timedMessages);
  const steps: Step[] = [];
  const tools = new Set(["read", "bash", "edit", "write"]);
  let awaitsReply = false;
  let carriedMs = 0;

  for (const [index, { message, typed, waitMs: ownMs }] of messages.entries()) {
    if (message.role !== "user" && message.role !== "assistant") continue;
    carriedMs += ownMs;
    if (message.role === "user" && !typed) {
      steps.push({ kind: "note", text: textOf(message), waitMs: 0 });
      continue;
    }
    const failed = hasFailed(message);
    const retried = failed && messages[index + 1]?.message.role === "assistant";
    if (retried || (failed && !awaitsReply)) continue;
    const waitMs = Math.min(carriedMs, LONGEST_GAP_MS);
    carriedMs = 0;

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
      steps.push({ kind: "abort", waitMs });
      awaitsReply = false;
    } else {
      if (!awaitsReply) steps.push({ kind: "prompt", text: CONTINUE, waitMs: 0 });
      const { answer, results, toolMs } = toTurn(message, index, messages);
      steps.push({ kind: "reply", answer, waitMs });
      for (const call of answer.toolCalls) tools.add(call.name);
      awaitsReply = results.length > 0;
      if (awaitsReply) steps.push({ kind: "results", results, waitMs: toolMs });
    }
  }
  if (awaitsReply) steps.push({ kind: "abort", waitMs: 0 });
  const tokens = sum(messages.map(({ message }) => (hasFailed(message) ? 0 : estimateTokens(message))));
  return { name, steps, tools: [...tools], tokens };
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
  return { answer, results, toolMs: Math.min(toolMs, LONGEST_GAP_MS) };
}

function textOf({ content }: Exclude<Message, AssistantMessage>): string {
  if (typeof content === "string") return content;
  return content.map((block) => (block.type === "text" ? block.text : fillerText(IMAGE_TOKENS, "[image]"))).join("\n");
}

/** What a model would have seen, each with the time from the end of the message before to its own end. */
function timedMessages(entries: readonly SessionEntry[]): Timed[] {
  const seen = entries.flatMap((entry) => {
    const own = convertToLlm(sessionEntryToContextMessages(entry)).filter(({ role }) => role !== "system");
    return own.map((message) => ({ entry, message }));
  });
  let clock = Number.NaN;
  return seen.flatMap(({ entry, message }, index) => {
    let end = message.timestamp || Date.parse(entry.timestamp);
    // A reply is stamped when it starts. Its entry tells when it ended, unless that was written later.
    if (message.role === "assistant") {
      const next = seen[index + 1]?.message;
      const bound = next?.role === "toolResult" ? next.timestamp : end + LONGEST_GAP_MS;
      end = Math.max(end, Math.min(Date.parse(entry.timestamp), bound) || 0);
    }
    const waitMs = Math.max(0, end - clock) || 0;
    clock = Math.max(clock || 0, end || 0);
    // The time that a recorded compaction took was no work, and must not become time for a draft.
    if (entry.type === "compaction") return [];
    return { message, typed: entry.type === "message" && entry.message.role === "user", waitMs };
  });
}
