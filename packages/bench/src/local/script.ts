import { contentText } from "@earendil-works/pi-ai";
import { type Answer, fillerText, generateSession } from "@pi-compact-kit/testkit";

/** A made-up coding session, taken apart so that Pi can be led through it. */
export interface Script {
  runs: { prompt: string; replies: Answer[] }[];
  /** By the id of their call. */
  results: Record<string, { text: string; isError: boolean }>;
}

/** Templates treat reasoning differently inside a run and after it, which decides what stays cached. */
const THINKING = fillerText(60);

/** @param tasksPerRun How many of the session's tasks the agent does for one prompt. */
export function writeScript(seed: number, tokens: number, tasksPerRun: number): Script {
  const script: Script = { runs: [], results: {} };
  let tasks = 0;
  for (const entry of generateSession({ seed, tokens }).entries) {
    if (entry.type !== "message") continue;
    const { message } = entry;
    const replies = script.runs.at(-1)?.replies ?? [];
    if (message.role === "user") {
      if (tasks++ % tasksPerRun === 0) script.runs.push({ prompt: contentText(message.content), replies: [] });
    } else if (message.role === "assistant") {
      // Only the last answer of a run may end it.
      if (replies.at(-1)?.toolCalls?.length === 0) replies.pop();
      const toolCalls = message.content.filter((block) => block.type === "toolCall");
      replies.push({ thinking: THINKING, text: contentText(message.content), toolCalls });
    } else if (message.role === "toolResult") {
      script.results[message.toolCallId] = { text: contentText(message.content), isError: message.isError };
    }
  }
  return script;
}
