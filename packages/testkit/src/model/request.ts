import type { IncomingHttpHeaders } from "node:http";
import type { ModelApi } from "./spec.ts";

export interface ToolCall {
  id: string;
  name: string;
  arguments: Record<string, unknown>;
}

/** A message of a request, the same for all wire formats. Each tool result is a message of its own. */
export interface RequestMessage {
  role: "user" | "assistant" | "tool";
  text: string;
  thinking?: string;
  toolCalls?: ToolCall[];
  /** The call that a `tool` message answers. */
  toolCallId?: string;
  /** How many images the message holds, when it holds any. */
  images?: number;
}

export interface RequestTool {
  name: string;
  description: string;
  parameters: unknown;
}

export interface TokenUsage {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

/** What a request asks, whatever its wire format. */
export interface Prompt {
  system: string;
  messages: RequestMessage[];
  tools: RequestTool[];
  /** The output cap that was asked for. The server does not enforce it. */
  maxTokens: number | undefined;
  /** OpenAI's reasoning effort, or Anthropic's thinking budget in tokens. Undefined when thinking is off. */
  thinking: string | number | undefined;
  /** False when the request has no cache markers or cache key, which is how `cacheRetention: "none"` shows. */
  cached: boolean;
}

/** One entry of the request log. It is added when the request arrives and completed when the reply ends. */
export interface ModelRequest extends Prompt {
  /** `turn` when the request declares tools, as the agent's own do, and its last message has no `<summary_request>`. */
  kind: "turn" | "summary";
  /** The position among requests of the same kind, from 0. */
  index: number;
  provider: string;
  model: string;
  api: ModelApi;
  /** The system prompt and every message, with thinking and tool calls, as one string. */
  readonly text: string;
  body: Record<string, unknown>;
  headers: IncomingHttpHeaders;
  /**
   * From the session affinity header. Pi leaves that out under `cacheRetention: "none"`, except for a provider
   * named `opencode`, so give a model that provider to see the id of an uncached request.
   */
  sessionId: string | undefined;
  inputTokens: number;
  /** On a `oneSlot` model, the input that the slot did not hold. Undefined until the request gets the slot. */
  readTokens?: number;
  /** What the reply has reported so far. Undefined until its stream starts, and for an HTTP error. */
  usage?: TokenUsage;
  /** The HTTP status, once sent. */
  status?: number;
  /** Why the server turned the request down by itself, without consulting the script. */
  refused?: "overflow" | "orphan-tool-result" | "unanswered-tool-call" | "roles-out-of-turn";
  /** Whether the client hung up before the reply was complete. */
  aborted: boolean;
  /** Milliseconds on the server's clock: since the epoch, unless it was given a `now`. */
  startedAt: number;
  endedAt?: number;
}

/** Everything in a message that costs tokens, images aside. */
export function messageParts({ thinking, text, toolCalls = [] }: Omit<RequestMessage, "role">): string[] {
  return [thinking ?? "", text, ...toolCalls.flatMap((call) => [call.name, JSON.stringify(call.arguments)])];
}

export function promptText({ system, messages }: Prompt): string {
  return [system, ...messages.flatMap(messageParts)].filter(Boolean).join("\n");
}
