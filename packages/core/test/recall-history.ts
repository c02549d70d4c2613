import { fauxAssistantMessage, fauxToolCall } from "@earendil-works/pi-ai";
import { SessionManager } from "@earendil-works/pi-coding-agent";
import { createRecall } from "../src/recall/index.ts";

export function history() {
  const session = SessionManager.inMemory();
  const recall = createRecall();
  const user = (content: string) => session.appendMessage({ role: "user", content, timestamp: 0 });
  const ask = (request: object, window?: number) => recall(session.getBranch(), request, window);
  return {
    session,
    user,
    ask,
    tool(toolName: string, args: Record<string, string>, text: string, isError = false) {
      const block = fauxToolCall(toolName, args);
      const call = session.appendMessage(fauxAssistantMessage(block));
      const content = [{ type: "text" as const, text }];
      const message = { role: "toolResult" as const, toolCallId: block.id, toolName, content, isError, timestamp: 0 };
      return { call, result: session.appendMessage(message) };
    },
    compact: (summary = "Earlier work.") => session.appendCompaction(summary, user("Go on."), 1000),
    ids: async (query: string) => (await ask({ query })).excerpts.map(({ id }) => id),
  };
}

export const filler = (lines: number) => Array.from({ length: lines }, (_, line) => `ok ${line} passed\n`).join("");
