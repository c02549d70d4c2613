import { openai } from "./openai.ts";
import type { RequestMessage, RequestTool, TokenUsage } from "./request.ts";
import { type Block, readBlocks, type WireFormat } from "./wire.ts";

type Item =
  | { type?: "message"; role: "system" | "developer" | "user" | "assistant"; content: string | Block[] }
  | { type: "reasoning"; summary: Block[] }
  | { type: "function_call"; call_id: string; name: string; arguments: string }
  | { type: "function_call_output"; call_id: string; output: string | Block[] };

interface Body {
  input: Item[];
  tools?: RequestTool[];
  max_output_tokens?: number;
  reasoning?: { effort?: string };
  prompt_cache_key?: string;
}

const INCOMPLETE_REASONS: Record<string, string> = { length: "max_output_tokens", refusal: "content_filter" };

/** A reply comes back as several items in a row: its reasoning, its text and each call. */
function readItems(items: Item[]): { system: string; messages: RequestMessage[] } {
  const system: string[] = [];
  const messages: RequestMessage[] = [];
  const reply = () => {
    if (messages.at(-1)?.role !== "assistant") messages.push({ role: "assistant", text: "" });
    return messages.at(-1) as RequestMessage;
  };
  for (const item of items) {
    if (item.type === "reasoning") reply().thinking = readBlocks(item.summary).text;
    else if (item.type === "function_call_output")
      messages.push({ role: "tool", toolCallId: item.call_id, ...readBlocks(item.output) });
    else if (item.type === "function_call") {
      const call = { id: item.call_id, name: item.name, arguments: JSON.parse(item.arguments) };
      reply().toolCalls = [...(reply().toolCalls ?? []), call];
    } else if (item.role === "assistant") reply().text += readBlocks(item.content).text;
    else if (item.role === "user") messages.push({ role: "user", ...readBlocks(item.content) });
    else system.push(readBlocks(item.content).text);
  }
  return { system: system.join("\n"), messages };
}

const event = (name: string, fields: object) =>
  `event: response.${name}\ndata: ${JSON.stringify({ type: `response.${name}`, ...fields })}\n\n`;

const spellUsage = ({ input, output, cacheRead, cacheWrite }: TokenUsage) => ({
  input_tokens: input + cacheRead + cacheWrite,
  output_tokens: output,
  total_tokens: input + cacheRead + cacheWrite + output,
  input_tokens_details: { cached_tokens: cacheRead, cache_write_tokens: cacheWrite },
});

export const responses: WireFormat = {
  ...openai,
  api: "openai-responses",
  path: "/responses",

  parse(raw) {
    const body = raw as Body;
    return {
      ...readItems(body.input),
      tools: (body.tools ?? []).map(({ name, description, parameters }) => ({ name, description, parameters })),
      maxTokens: body.max_output_tokens,
      thinking: body.reasoning?.effort === "none" ? undefined : body.reasoning?.effort,
      cached: body.prompt_cache_key !== undefined,
    };
  },

  encoder(id, model) {
    let output_index = -1;
    /** What the open message has said, if one is open. */
    let said: string | undefined;
    const message = (content: object[]) => ({ type: "message", id: `msg_${id}`, role: "assistant", content });
    const close = () => {
      if (said === undefined) return "";
      const item = message([{ type: "output_text", text: said }]);
      said = undefined;
      return event("output_item.done", { output_index, item });
    };
    const open = (item: object) => close() + event("output_item.added", { output_index: ++output_index, item });
    const whole = (item: object) => open(item) + event("output_item.done", { output_index, item });
    return {
      start: () => event("created", { response: { id, model, status: "in_progress" } }),
      thinking: (text) => whole({ type: "reasoning", id: `rs_${id}`, summary: [{ type: "summary_text", text }] }),
      text(delta) {
        const opening = said === undefined ? open(message([])) : "";
        said = (said ?? "") + delta;
        return opening + event("output_text.delta", { output_index, delta });
      },
      toolCall: ({ id: call_id, name, arguments: args }) =>
        whole({ type: "function_call", id: `fc_${call_id}`, call_id, name, arguments: JSON.stringify(args) }),
      finish(stop, usage) {
        const reason = INCOMPLETE_REASONS[stop];
        const status = reason ? "incomplete" : "completed";
        const response = { id, model, status, incomplete_details: reason && { reason }, usage: spellUsage(usage) };
        return close() + event(status, { response });
      },
    };
  },
};
