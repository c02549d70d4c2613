import type { ContextEditEntry, SessionEntry } from "@earendil-works/pi-coding-agent";
import { CHARS_PER_TOKEN, countTokens, IMAGE_TOKENS } from "../tokens.ts";

// These mirror Pi's estimateTokens and buildSessionProjection. Importing Pi for them would add half a second to
// every test file.

type Content = NonNullable<ContextEditEntry["replacement"]>["content"];

export function contentTokens(content: Content): number {
  if (typeof content === "string") return countTokens(content);
  let characters = 0;
  for (const block of content) {
    if (block.type === "text") characters += block.text.length;
    else if (block.type === "thinking") characters += block.thinking.length;
    else if (block.type === "toolCall") characters += block.name.length + JSON.stringify(block.arguments).length;
    else characters += IMAGE_TOKENS * CHARS_PER_TOKEN;
  }
  return Math.ceil(characters / CHARS_PER_TOKEN);
}

/** What one entry adds to the context. */
export function entryTokens(entry: SessionEntry): number {
  if (entry.type === "branch_summary") return countTokens(entry.summary);
  if (entry.type === "custom_message") return contentTokens(entry.content);
  if (entry.type !== "message") return 0;
  const { message } = entry;
  if (message.role !== "bashExecution") return "content" in message ? contentTokens(message.content) : 0;
  return message.excludeFromContext ? 0 : countTokens(message.command + message.output);
}

/** The size of a branch's context, after its newest compaction and its context edits. */
export function contextTokens(branch: SessionEntry[]): number {
  const compaction = branch.findLast((entry) => entry.type === "compaction");
  const start = compaction && branch.findIndex(({ id }) => id === compaction.firstKeptEntryId || id === compaction.id);
  const kept = branch.slice(start);
  const sizes = new Map(kept.map((entry) => [entry.id, entryTokens(entry)]));
  for (const entry of kept) {
    if (entry.type !== "context_edit" || !sizes.has(entry.targetId)) continue;
    sizes.set(entry.targetId, contentTokens(entry.replacement?.content ?? ""));
  }
  return [...sizes.values()].reduce((sum, size) => sum + size, countTokens(compaction?.summary ?? ""));
}
