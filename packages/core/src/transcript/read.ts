import type { ImageContent, TextContent } from "@earendil-works/pi-ai";
import { buildSessionProjection, type ProjectedSessionEntry, type SessionEntry } from "@earendil-works/pi-coding-agent";
import { currentNarrative, currentSummary } from "./current-summary.ts";
import type { TranscriptItem } from "./item.ts";

/**
 * What the model sees now: the latest narrative, then the entries kept since.
 *
 * @param branch From `ctx.sessionManager.getBranch()`.
 */
export function readContext(branch: SessionEntry[]): TranscriptItem[] {
  const summary = currentSummary(branch);
  const text = currentNarrative(summary);
  const narrative: TranscriptItem[] = summary && text ? [{ entryId: summary.entry.id, kind: "narrative", text }] : [];
  return [...narrative, ...(summary?.isStub ? readHistory(branch) : toItems(buildSessionProjection(branch).entries))];
}

/**
 * Everything on the branch that a model may see, compacted or not, with no narratives.
 *
 * @param before Stop at this entry. Context edits that come after it still apply.
 */
export function readHistory(branch: SessionEntry[], before?: string): TranscriptItem[] {
  // With its compactions turned into plain entries, Pi projects the whole branch and applies every context edit.
  const uncompacted = branch.map(
    (entry): SessionEntry => (entry.type === "compaction" ? { ...entry, type: "custom", customType: "" } : entry),
  );
  const { entries } = buildSessionProjection(uncompacted);
  const end = entries.findIndex(({ sourceEntry }) => sourceEntry.id === before);
  return toItems(end < 0 ? entries : entries.slice(0, end));
}

function toItems(entries: readonly ProjectedSessionEntry[]): TranscriptItem[] {
  const items: TranscriptItem[] = [];
  for (const { sourceEntry, messages } of entries) {
    const { id: entryId, timestamp } = sourceEntry;
    const add = (item: TranscriptItem & { text: string }) => item.text.trim() && items.push(item);
    for (const message of messages) {
      switch (message.role) {
        case "user":
          add({ entryId, timestamp, kind: "user", text: textOf(message.content), images: imagesOf(message.content) });
          break;
        case "assistant":
          // Pi sends neither to a model, and their tool calls never ran.
          if (message.stopReason === "error" || message.stopReason === "aborted") break;
          add({ entryId, timestamp, kind: "agent", text: textOf(message.content) });
          for (const block of Array.isArray(message.content) ? message.content : []) {
            if (block.type !== "toolCall") continue;
            items.push({
              entryId,
              timestamp,
              kind: "call",
              callId: block.id,
              tool: block.name,
              args: block.arguments ?? {},
            });
          }
          break;
        case "toolResult": {
          // A context edit replaces the content only, so what the tool did on the way is withheld with it.
          const edited = sourceEntry.type !== "message" || sourceEntry.message !== message;
          const nested = edited ? [] : (message.nestedCalls?.calls ?? []);
          items.push({
            entryId,
            timestamp,
            kind: "result",
            callId: message.toolCallId,
            tool: message.toolName ?? "",
            text: textOf(message.content),
            images: imagesOf(message.content),
            isError: Boolean(message.isError),
            nestedCalls: nested.map((call) => ({
              tool: call.name,
              args: call.arguments ?? {},
              error: call.status === "ok" ? undefined : call.error || call.status,
            })),
          });
          break;
        }
        case "bashExecution": {
          if (message.excludeFromContext) break;
          const { command, output, exitCode } = message;
          items.push({ entryId, timestamp, kind: "shell", command, text: output ?? "", isError: Boolean(exitCode) });
          break;
        }
        case "custom":
          add({
            entryId,
            timestamp,
            kind: "extension",
            customType: message.customType,
            text: textOf(message.content),
            images: imagesOf(message.content),
          });
          break;
        case "branchSummary":
          add({ entryId, timestamp, kind: "branch-summary", text: message.summary });
          break;
      }
    }
  }
  return items;
}

function textOf(content: string | readonly (TextContent | ImageContent | { type: "thinking" | "toolCall" })[]): string {
  if (typeof content === "string") return content;
  const parts: string[] = [];
  for (const block of content ?? []) {
    if (block.type === "text") parts.push(block.text);
    else if (block.type === "image") parts.push("[image]");
  }
  return parts.join("\n");
}

function imagesOf(content: string | readonly (TextContent | ImageContent)[]): ImageContent[] | undefined {
  const images = Array.isArray(content) ? content.filter((block) => block.type === "image") : [];
  return images.length > 0 ? images : undefined;
}
