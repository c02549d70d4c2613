import type { TranscriptItem } from "./item.ts";
import { RECALL_TOOL, RECORD_TAG } from "./summary-format.ts";
import { clip, escapeTags } from "./text.ts";

const TAGS = [
  "conversation",
  "later_messages",
  "user_message",
  "agent_message",
  "tool_call",
  "tool_result",
  "user_command",
  "extension_message",
  "branch_summary",
  "earlier_summary",
  "partial_summary",
  RECORD_TAG,
] as const;

/** Text with the label that tells a model whose it is. The label survives when the text is split. */
export interface Block {
  tag: (typeof TAGS)[number];
  attributes?: string;
  /** Already escaped. */
  text: string;
}

export function block(tag: Block["tag"], text: string, attributes?: string): Block {
  return { tag, attributes, text: escapeTags(text, TAGS) };
}

export function renderBlock({ tag, attributes = "", text }: Block): string {
  return `<${tag}${attributes}>\n${text}\n</${tag}>\n`;
}

/**
 * An item as a summarizer reads it. What was said is whole. Tool traffic is most of a session's tokens and the least
 * of its meaning, so it keeps its head and its tail, where failures are reported.
 */
export function toBlock(item: TranscriptItem): Block {
  switch (item.kind) {
    case "user":
      return block("user_message", item.text);
    case "agent":
      return block("agent_message", item.text);
    case "call": {
      const shorten = (_key: string, value: unknown) => (typeof value === "string" ? clip(value, 400, 200) : value);
      return block("tool_call", clip(JSON.stringify(item.args, shorten), 1500, 500), attribute("tool", item.tool));
    }
    case "result":
      // It repeats older entries, which a context edit may have withheld since.
      if (item.tool === RECALL_TOOL) return block("tool_result", "[recalled history]", attribute("tool", item.tool));
      return block("tool_result", clipOutput(item), attribute("tool", item.tool) + errorFlag(item));
    case "shell":
      return block("user_command", `$ ${item.command}\n${clipOutput(item)}`, errorFlag(item));
    case "extension":
      return block("extension_message", clip(item.text, 6000, 2000), attribute("type", item.customType));
    case "branch-summary":
      return block("branch_summary", item.text);
    case "narrative":
      return block("earlier_summary", item.text);
  }
}

function clipOutput({ text, isError }: { text: string; isError: boolean }): string {
  return isError ? clip(text, 1000, 2000) : clip(text, 1000, 700);
}

function errorFlag({ isError }: { isError: boolean }): string {
  return isError ? ' error="true"' : "";
}

function attribute(name: string, value: string): string {
  return ` ${name}="${String(value)
    .slice(0, 80)
    .replace(/["<>\s]/g, "_")}"`;
}
