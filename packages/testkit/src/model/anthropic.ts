import type { RequestMessage, TokenUsage } from "./request.ts";
import { type Block, blocksOf, hasCacheMarker, readBlocks, type WireFormat } from "./wire.ts";

type ContentBlock = Block &
  (
    | { type: "text" | "image" }
    | { type: "thinking"; thinking: string }
    | { type: "tool_use"; id: string; name: string; input: Record<string, unknown> }
    | { type: "tool_result"; tool_use_id: string; content?: string | Block[] }
  );

interface Message {
  role: "user" | "assistant";
  content: string | ContentBlock[];
}

interface Body {
  system?: string | Block[];
  messages: Message[];
  tools?: { name: string; description: string; input_schema: unknown }[];
  max_tokens: number;
  thinking?: { budget_tokens?: number };
}

const STOP_REASONS = { stop: "end_turn", length: "max_tokens", refusal: "refusal", toolUse: "tool_use" };

function readMessage({ role, content }: Message): RequestMessage[] {
  const blocks = blocksOf(content);
  const message: RequestMessage = { role, ...readBlocks(content) };
  const results: RequestMessage[] = [];
  for (const block of blocks) {
    if ("thinking" in block) message.thinking = (message.thinking ?? "") + block.thinking;
    if ("tool_use_id" in block) {
      results.push({ role: "tool", toolCallId: block.tool_use_id, ...readBlocks(block.content) });
    }
    if ("input" in block) {
      message.toolCalls ??= [];
      message.toolCalls.push({ id: block.id, name: block.name, arguments: block.input });
    }
  }
  return results.length === blocks.length ? results : [...results, message];
}

const event = (type: string, fields: object = {}) => `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;

const spellUsage = ({ input, output, cacheRead, cacheWrite }: TokenUsage) => ({
  input_tokens: input,
  output_tokens: output,
  cache_read_input_tokens: cacheRead,
  cache_creation_input_tokens: cacheWrite,
});

function errorType(status: number): string {
  if (status === 429) return "rate_limit_error";
  return status >= 500 ? "api_error" : "invalid_request_error";
}

export const anthropic: WireFormat = {
  api: "anthropic-messages",
  path: "/v1/messages",
  keepAlive: event("ping"),
  errorBody: (status, message) => ({ type: "error", error: { type: errorType(status), message } }),
  overflowMessage: (tokens, window) => `prompt is too long: ${tokens} tokens > ${window} maximum`,

  parse(raw) {
    const body = raw as Body;
    return {
      system: readBlocks(body.system).text,
      messages: body.messages.flatMap(readMessage),
      tools: (body.tools ?? []).map(({ name, description, input_schema }) => ({
        name,
        description,
        parameters: input_schema,
      })),
      maxTokens: body.max_tokens,
      thinking: body.thinking?.budget_tokens,
      cached: hasCacheMarker([{ content: body.system }, ...body.messages]),
    };
  },

  encoder(id, model) {
    let index = -1;
    let inText = false;
    const close = () => (index < 0 ? "" : event("content_block_stop", { index }));
    const open = (block: { type: string; [field: string]: unknown }) => {
      inText = block.type === "text";
      return close() + event("content_block_start", { index: ++index, content_block: block });
    };
    const delta = (fields: object) => event("content_block_delta", { index, delta: fields });
    return {
      start: (usage) =>
        event("message_start", {
          message: { id, type: "message", role: "assistant", model, content: [], usage: spellUsage(usage) },
        }),
      thinking: (thinking) =>
        open({ type: "thinking", thinking: "" }) +
        delta({ type: "thinking_delta", thinking }) +
        delta({ type: "signature_delta", signature: "stand-in-signature" }),
      text: (text) => (inText ? "" : open({ type: "text", text: "" })) + delta({ type: "text_delta", text }),
      toolCall: (call) =>
        open({ type: "tool_use", id: call.id, name: call.name, input: {} }) +
        delta({ type: "input_json_delta", partial_json: JSON.stringify(call.arguments) }),
      finish: (reason, usage) =>
        close() +
        event("message_delta", { delta: { stop_reason: STOP_REASONS[reason] }, usage: spellUsage(usage) }) +
        event("message_stop"),
    };
  },
};
