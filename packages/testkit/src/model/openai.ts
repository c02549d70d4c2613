import type { RequestMessage, RequestTool, TokenUsage } from "./request.ts";
import { type Block, hasCacheMarker, readBlocks, type WireFormat } from "./wire.ts";

interface Message {
  role: "system" | "developer" | RequestMessage["role"];
  content?: string | Block[] | null;
  reasoning_content?: string;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
}

interface Body {
  messages: Message[];
  tools?: { function: RequestTool }[];
  max_tokens?: number;
  max_completion_tokens?: number;
  reasoning_effort?: string;
}

const FINISH_REASONS = { stop: "stop", length: "length", refusal: "content_filter", toolUse: "tool_calls" };

function readMessage({ role, content, reasoning_content, tool_calls, tool_call_id }: Message): RequestMessage[] {
  if (role === "system" || role === "developer") return [];
  const message: RequestMessage = { role, ...readBlocks(content) };
  if (reasoning_content) message.thinking = reasoning_content;
  if (tool_call_id) message.toolCallId = tool_call_id;
  if (tool_calls) {
    message.toolCalls = tool_calls.map(({ id, function: call }) => ({
      id,
      name: call.name,
      arguments: JSON.parse(call.arguments),
    }));
  }
  return [message];
}

const spellUsage = ({ input, output, cacheRead, cacheWrite }: TokenUsage) => ({
  prompt_tokens: input + cacheRead + cacheWrite,
  completion_tokens: output,
  prompt_tokens_details: { cached_tokens: cacheRead, cache_write_tokens: cacheWrite },
});

export const openai: WireFormat = {
  api: "openai-completions",
  path: "/chat/completions",
  keepAlive: ": keep-alive\n\n",
  errorBody: (_status, message) => ({ error: { message } }),
  overflowMessage: (tokens, window) => `The input exceeds the context window: ${tokens} tokens, limit ${window}`,

  parse(raw) {
    const body = raw as Body;
    return {
      system: body.messages
        .filter(({ role }) => role === "system" || role === "developer")
        .map(({ content }) => readBlocks(content).text)
        .join("\n"),
      messages: body.messages.flatMap(readMessage),
      tools: (body.tools ?? []).map(({ function: { name, description, parameters } }) => ({
        name,
        description,
        parameters,
      })),
      maxTokens: body.max_completion_tokens ?? body.max_tokens,
      thinking: body.reasoning_effort,
      cached: hasCacheMarker(body.messages),
    };
  },

  encoder(id, model) {
    const chunk = (delta: object, finish_reason: string | null = null, usage?: TokenUsage) => {
      const choices = [{ index: 0, delta, finish_reason }];
      const data = { id, object: "chat.completion.chunk", model, choices, usage: usage && spellUsage(usage) };
      return `data: ${JSON.stringify(data)}\n\n`;
    };
    return {
      // Usage comes first as well as last, so that a broken stream has a cost, as on Anthropic's API.
      start: (usage) => chunk({ role: "assistant" }, null, usage),
      thinking: (text) => chunk({ reasoning_content: text }),
      text: (piece) => chunk({ content: piece }),
      toolCall: ({ id, name, arguments: args }, index) =>
        chunk({ tool_calls: [{ index, id, type: "function", function: { name, arguments: JSON.stringify(args) } }] }),
      finish: (reason, usage) => `${chunk({}, FINISH_REASONS[reason], usage)}data: [DONE]\n\n`,
    };
  },
};
