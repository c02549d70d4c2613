import type { Call, TranscriptItem } from "./item.ts";
import { RECALL_TOOL, RECORD_TAG } from "./summary-format.ts";
import { clip, countTokens, dayOf, escapeTags } from "./text.ts";
import { kindOfTool } from "./tool-kinds.ts";

// Tool traffic has the most blocks, so its tags are the shortest. None is likely in code, where it would be escaped.
const TAGS = [
  "conversation",
  "later_messages",
  "new_day",
  "run_stopped",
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

/** A report or a plan cannot be had again by repeating a call, and its middle matters as much as its ends. */
const REPORT_SHARE = 5;
/** Below this, a pointer saves nothing. */
const MIN_REPEAT_CHARS = 200;

export function block(tag: Block["tag"], text: string, traits?: Pick<Block, "failed" | "share">): Block {
  return { ...traits, tag, text: escapeTags(text, TAGS) };
}

export function renderBlocks(blocks: readonly Block[]): string {
  return blocks.map(({ tag, failed, text }) => `<${tag}${failed ? " error" : ""}>${text}</${tag}>\n`).join("");
}

/** A transcript as a summarizer reads it, with nothing shortened yet. Each result follows its own call. */
export function toBlocks(items: readonly TranscriptItem[]): Block[] {
  const groups: Block[][] = [];
  const calls = new Map<string, Block[]>();
  let day = "";
  const sources = new Map<string, string>();

  const unlessRepeated = (one: Block, source: string): Block => {
    const earlier = sources.get(one.text);
    if (earlier) return block(one.tag, `[the same as from the earlier ${earlier}]`, one);
    if (one.text.length >= MIN_REPEAT_CHARS) sources.set(one.text, source);
    return one;
  };

  for (const item of items) {
    if (item.kind !== "result") {
      const today = dayOf(item.timestamp) || day;
      if (today !== day) groups.push([block("new_day", today)]);
      day = today;
      if (item.kind === "user" && item.afterStop) groups.push([block("run_stopped", "before it had finished")]);
      if (item.kind === "user" && item.origin?.typed) groups.push([block("user_message", item.origin.typed)]);
      const one = toBlock(item);
      const group = [one.tag === "extension_message" ? unlessRepeated(one, "extension message") : one];
      groups.push(group);
      if (item.kind === "call") calls.set(item.callId, group);
      continue;
    }
    const group = calls.get(item.callId) ?? [block("ran", item.tool)];
    if (!calls.delete(item.callId)) groups.push(group);
    // Whole or not at all: a call that is cut short could end in half a credential, which masking would miss.
    const source = group.find(({ text }) => text.length <= 150)?.text ?? `${item.tool} call`;
    group.push(unlessRepeated(resultBlock(item), source));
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

function resultBlock({ tool, text, isError, isAnswer }: Extract<TranscriptItem, { kind: "result" }>): Block {
  // It repeats older entries, which a context edit may have withheld since.
  if (tool === RECALL_TOOL) return block("got", "[recalled history]");
  if (isAnswer) return block("user_answer", text);
  const kind = kindOfTool(tool);
  return block("got", text, { failed: isError, share: kind === "report" || kind === "plan" ? REPORT_SHARE : 1 });
}

function toBlock(item: Exclude<TranscriptItem, { kind: "result" }>): Block {
  switch (item.kind) {
    case "user":
      return block(item.origin ? "extension_message" : "user_message", item.text);
    case "agent":
      return block("agent_message", item.text);
    case "call":
      return block("ran", describeCall(item));
    case "shell": {
      const ending = item.cancelled ? "\n[cancelled before it had finished]" : "";
      return block("user_command", `$ ${item.command}\n${item.text}${ending}`, { failed: item.isError });
    }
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

/**
 * Packs blocks into chunks of at most `maxTokens`, in order, each character exactly once. Chunks fill from the start,
 * so a transcript that has grown gives the same leading chunks again and their summaries can be reused.
 */
export function chunkBlocks(blocks: readonly Block[], maxTokens: number): Block[][] {
  const chunks: Block[][] = [];
  let room = 0;
  for (const piece of blocks.flatMap((whole) => split(whole, maxTokens))) {
    const tokens = sizeOf([piece]);
    if (tokens > room) {
      chunks.push([]);
      room = maxTokens;
    }
    chunks.at(-1)?.push(piece);
    room -= tokens;
  }
  return chunks;
}

export function sizeOf(blocks: readonly Block[]): number {
  return blocks.reduce((sum, one) => sum + countTokens(renderBlocks([one])), 0);
}

function split(block: Block, maxTokens: number): Block[] {
  const { text } = block;
  if (text.length < 4 || sizeOf([block]) <= maxTokens) return [block];
  let middle = text.length >> 1;
  if ((text.codePointAt(middle - 1) ?? 0) > 0xffff) middle++;
  return [text.slice(0, middle), text.slice(middle)].flatMap((half) => split({ ...block, text: half }, maxTokens));
}
