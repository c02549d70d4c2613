import type { Answer } from "./reply.ts";
import type { Prompt, TokenUsage, ToolCall } from "./request.ts";
import type { ModelApi } from "./spec.ts";

/** One provider API: how to read its requests and spell its replies. */
export interface WireFormat {
  api: ModelApi;
  /** The request path after the provider's base URL. */
  path: string;
  parse(body: unknown): Prompt;
  keepAlive: string;
  errorBody(status: number, message: string): object;
  overflowMessage(tokens: number, contextWindow: number): string;
  encoder(id: string, model: string): StreamEncoder;
}

/** Each method gives the server-sent events for one step of a reply. */
export interface StreamEncoder {
  start(usage: TokenUsage): string;
  thinking(text: string): string;
  text(piece: string): string;
  toolCall(call: ToolCall, index: number): string;
  finish(reason: NonNullable<Answer["stopReason"]> | "toolUse", usage: TokenUsage): string;
}

/** The fields that content blocks of all APIs share. */
export interface Block {
  type: string;
  text?: string;
  cache_control?: unknown;
}

export function blocksOf<T extends Block>(content: string | T[] | null | undefined): (T | Block)[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);
}

export function readBlocks(content: string | Block[] | null | undefined): { text: string; images?: number } {
  const blocks = blocksOf(content);
  const text = blocks.flatMap((block) => block.text ?? []).join("\n");
  const images = blocks.filter((block) => block.type.includes("image")).length;
  return images ? { text, images } : { text };
}

export function hasCacheMarker(messages: { content?: string | Block[] | null }[]): boolean {
  return messages.some(({ content }) => blocksOf(content).some((block) => block.cache_control));
}
