import { contentText } from "@earendil-works/pi-ai";
import { imageBytes, type Turn } from "./turns.ts";

/** A part of the request in hand that a summary could not stand in for: a long message, an image or a skill. */
export interface TaskPart {
  ids: string[];
  tokens: number;
  imageBytes: number;
  /** The index of its turn, or -1 if an earlier compaction has already cut it and carries it. */
  turn: number;
}

/** A message up to this size is safe in the record's log, where it also shows with the replies to it. */
const SHORT_TOKENS = 250;
/** "Yes", "the second one": it means nothing without the request before it. */
const REPLY_LENGTH = 200;
/** Near the end of an answer, these say that the work is not over. */
const UNFINISHED = /[?？]|\b(?:next|remaining|still to|continue)\b/i;
const GO_AHEAD =
  /^\W*(?:continue|go on|go ahead|keep going|carry on|proceed|resume|next|ok(?:ay)?|y(?:es)?|do it)\W*(?:please\W*)?$|^\S{1,8}$/i;

/** What the agent is working on: everything that the user has sent since the last answer that closed a request. */
export function findTask(turns: readonly Turn[], carried: readonly TaskPart[]): TaskPart[] {
  const parts: TaskPart[] = [];
  let nextPrompt = "";
  /** By name, the first reading of each: a screenshot of the work may be taken again and again. */
  const images = new Map<string, TaskPart>();
  for (let index = turns.length - 1; index >= 0; index--) {
    const turn = turns[index] as Turn;
    const message = turn.entries[0]?.messages[0];
    if (message?.role === "user") {
      nextPrompt = contentText(message.content).trim();
      // Pi's editor pastes an image as its path, which the agent then reads.
      for (const [name, image] of images) if (nextPrompt.includes(name) && images.delete(name)) parts.unshift(image);
      const part = { ids: [turn.id], tokens: turn.tokens, imageBytes: imageBytes(turn), turn: index };
      if (part.tokens > SHORT_TOKENS || part.imageBytes > 0) parts.unshift(part);
    }
    if (message?.role !== "assistant") continue;
    if (turn.entries.length === 1 && message.stopReason === "stop" && closes(contentText(message.content), nextPrompt))
      return parts;
    for (const { name, part } of filesRead(turn, index)) {
      if (part.imageBytes > 0) images.set(name, part);
      else parts.unshift(part);
    }
  }
  return [...carried, ...parts];
}

/** The skills and images that a turn has read. */
function filesRead({ entries, tokens }: Turn, turn: number): { name: string; part: TaskPart }[] {
  const reply = entries[0]?.messages[0];
  const calls = reply?.role === "assistant" ? reply.content.filter((block) => block.type === "toolCall") : [];
  return calls.flatMap((call) => {
    const name = /(?:^|[\\/])(SKILL\.md|[^\\/]+\.(?:png|jpe?g|gif|webp))$/i.exec(String(call.arguments?.path))?.[1];
    const result =
      name && entries.find(({ messages: [own] }) => own?.role === "toolResult" && own.toolCallId === call.id);
    if (!result) return [];
    const bytes = imageBytes({ entries: [result] });
    const part = { ids: [result.sourceEntry.id], tokens: Math.ceil(tokens / calls.length), imageBytes: bytes, turn };
    return bytes > 0 || name === "SKILL.md" ? { name, part } : [];
  });
}

/** Whether a final answer ends a request, going by what the user sent after it, if anything. */
function closes(answer: string, nextPrompt: string): boolean {
  if (nextPrompt.length > REPLY_LENGTH) return true;
  return !UNFINISHED.test(answer.slice(-300)) && !GO_AHEAD.test(nextPrompt);
}
