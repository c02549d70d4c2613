import type { ModelRequest, RequestMessage } from "./request.ts";

/** Providers require each tool call to be answered by the messages straight after it, and nothing else to be. */
export function findPairingFault(
  messages: RequestMessage[],
): { refused: ModelRequest["refused"]; message: string } | undefined {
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
