import type { Call, TranscriptItem } from "./item.ts";
import { isAnswer } from "./question.ts";
import { RECALL_TOOL, RECORD_TAG } from "./summary-format.ts";
import { clip, escapeTags } from "./text.ts";

// Tool traffic has the most blocks, so its tags are the shortest. None is likely in code, where it would be escaped.
const TAGS = [
  "conversation",
  "later_messages",
  "user_message",
  "user_answer",
  "user_command",
  "agent_message",
  "ran",
  "got",
  "extension_message",
  "branch_summary",
  "earlier_summary",
  "partial_summary",
  RECORD_TAG,
] as const;

/** Text with the label that tells a model whose it is. The label survives when the text is split. */
export interface Block {
  tag: (typeof TAGS)[number];
  failed?: boolean;
  /** Already escaped. */
  text: string;
  /** Set on tool output, the only text that is ever shortened: how many times the usual room it gets. */
  share?: number;
}

/** Pi's own summarizer reads this much from the start of each tool result. */
export const PI_OUTPUT_CHARS = 2000;

const REPORT_TOOL = /agent|delegate|oracle|^task$/i;
const REPORT_SHARE = 5;
/** Below this, a pointer saves nothing. */
const MIN_REPEAT_CHARS = 200;

export function block(tag: Block["tag"], text: string, traits?: Pick<Block, "failed" | "share">): Block {
  return { ...traits, tag, text: escapeTags(text, TAGS) };
}

export function renderBlock({ tag, failed, text }: Block): string {
  return `<${tag}${failed ? " error" : ""}>${text}</${tag}>\n`;
}

/** A transcript as a summarizer reads it, with nothing shortened yet. Each result follows its own call. */
export function toBlocks(items: readonly TranscriptItem[]): Block[] {
  const groups: Block[][] = [];
  const calls = new Map<string, { call: Call; group: Block[] }>();
  const sources = new Map<string, string>();

  const unlessRepeated = (one: Block, source: string): Block => {
    const earlier = sources.get(one.text);
    if (earlier) return block(one.tag, `[the same as from the earlier ${earlier}]`, one);
    if (one.text.length >= MIN_REPEAT_CHARS) sources.set(one.text, source);
    return one;
  };

  for (const item of items) {
    if (item.kind !== "result") {
      const group = [item.kind === "extension" ? unlessRepeated(toBlock(item), "extension message") : toBlock(item)];
      groups.push(group);
      if (item.kind === "call") calls.set(item.callId, { call: item, group });
      continue;
    }
    const origin = calls.get(item.callId);
    calls.delete(item.callId);
    const group = origin?.group ?? [block("ran", item.tool)];
    if (!origin) groups.push(group);
    // Whole or not at all: a call that is cut short could end in half a credential, which masking would miss.
    const source = group.find(({ text }) => text.length <= 150)?.text ?? `${item.tool} call`;
    group.push(unlessRepeated(resultBlock(item, origin?.call), source));
  }
  return groups.flat();
}

/** Keeps about `chars` of each tool result: the start that Pi would keep, and always the end, where failures are. */
export function shortenOutput(blocks: readonly Block[], chars: number): Block[] {
  return blocks.map((one) => {
    if (!one.share) return one;
    const room = Math.floor(chars * one.share);
    const head = Math.max(Math.min(room, PI_OUTPUT_CHARS), Math.floor(room * 0.6));
    const tail = Math.max(room - head, Math.floor(Math.min(room, PI_OUTPUT_CHARS) * (one.failed ? 0.5 : 0.2)));
    return block(one.tag, clip(one.text, head, tail), one);
  });
}

function resultBlock({ tool, text, isError }: Extract<TranscriptItem, { kind: "result" }>, call?: Call): Block {
  // It repeats older entries, which a context edit may have withheld since.
  if (tool === RECALL_TOOL) return block("got", "[recalled history]");
  if (!isError && isAnswer({ tool, args: call?.args ?? {} }, text))
    return block("user_answer", text, { share: REPORT_SHARE });
  return block("got", text, { failed: isError, share: REPORT_TOOL.test(tool) ? REPORT_SHARE : 1 });
}

function toBlock(item: Exclude<TranscriptItem, { kind: "result" }>): Block {
  switch (item.kind) {
    case "user":
      return block("user_message", item.text);
    case "agent":
      return block("agent_message", item.text);
    case "call":
      return block("ran", describeCall(item));
    case "shell":
      return block("user_command", `$ ${item.command}\n${item.text}`, { failed: item.isError });
    case "extension":
      return block("extension_message", item.text);
    case "branch-summary":
      return block("branch_summary", item.text);
    case "narrative":
      return block("earlier_summary", item.text);
  }
}

/** Text goes in as it is: JSON's escapes cost tokens, and a model would copy them into a command. */
function describeCall({ tool, args }: Call): string {
  const pairs = Object.entries(args).map(
    ([key, value]) => `${key}=${typeof value === "string" ? `"${value}"` : JSON.stringify(value)}`,
  );
  return [tool, ...pairs].join(" ");
}
