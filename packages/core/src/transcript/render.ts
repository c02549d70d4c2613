import type { Call, TranscriptItem } from "./item.ts";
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

/** By name alone, and strictly: the output of `ask_docs` or `get_question` must not pass for the user's words. */
const QUESTION_TOOL =
  /^(ask|questions?|questionnaire|interview)$|(?<!t)ask.?(user|human|followup)|request.?user.?input/i;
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
  const calls = new Map<string, { group: Block[]; text: string }>();
  const sources = new Map<string, string>();

  for (const item of items) {
    if (item.kind !== "result") {
      const one = toBlock(item);
      const group = [one];
      groups.push(group);
      if (item.kind === "call") calls.set(item.callId, { group, text: one.text });
      continue;
    }
    const call = calls.get(item.callId);
    calls.delete(item.callId);
    const source = sources.get(item.text);
    const output = toBlock(source ? { ...item, text: `[the same as from the earlier ${source}]` } : item);
    if (!source && item.text.length >= MIN_REPEAT_CHARS && item.tool !== RECALL_TOOL) {
      // Whole or not at all: a call that is cut short could end in half a credential, which masking would miss.
      sources.set(item.text, call && call.text.length <= 150 ? call.text : `${item.tool} call`);
    }
    if (call) call.group.push(output);
    else groups.push([block("ran", item.tool), output]);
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

function toBlock(item: TranscriptItem): Block {
  switch (item.kind) {
    case "user":
      return block("user_message", item.text);
    case "agent":
      return block("agent_message", item.text);
    case "call":
      return block("ran", describeCall(item));
    case "result":
      // It repeats older entries, which a context edit may have withheld since.
      if (item.tool === RECALL_TOOL) return block("got", "[recalled history]");
      if (QUESTION_TOOL.test(item.tool) && !item.isError) return block("user_answer", item.text);
      return block("got", item.text, { failed: item.isError, share: REPORT_TOOL.test(item.tool) ? REPORT_SHARE : 1 });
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
