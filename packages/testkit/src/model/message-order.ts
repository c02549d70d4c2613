import type { ModelRequest, RequestMessage } from "./request.ts";

interface OrderFault {
  refused: ModelRequest["refused"];
  message: string;
}

/** Providers require each tool call to be answered by the messages straight after it, and nothing else to be. */
export function findPairingFault(messages: RequestMessage[]): OrderFault | undefined {
  let open = new Set<string | undefined>();
  for (const { role, toolCallId, toolCalls = [] } of messages) {
    if (role === "tool") {
      if (open.delete(toolCallId)) continue;
      return { refused: "orphan-tool-result", message: `Tool result ${toolCallId} follows no such tool call` };
    }
    if (open.size > 0) break;
    open = new Set(toolCalls.map((call) => call.id));
  }
  if (open.size === 0) return undefined;
  return { refused: "unanswered-tool-call", message: `No tool result for ${[...open].join(", ")}` };
}

/** Mistral's chat templates want a reply from the assistant before each user turn but the first. */
export function findTemplateFault(messages: RequestMessage[]): OrderFault | undefined {
  const before = messages.find(({ role }, index) => role !== "assistant" && messages[index + 1]?.role === "user");
  if (!before) return undefined;
  const message =
    before.role === "tool"
      ? "Unexpected role 'user' after role 'tool'"
      : "After the optional system message, conversation roles must alternate user/assistant/user/assistant/...";
  return { refused: "roles-out-of-turn", message };
}
