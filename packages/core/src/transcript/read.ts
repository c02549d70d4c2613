import type { ImageContent, TextContent } from "@earendil-works/pi-ai";
import {
  buildSessionProjection,
  type ContextEditEntry,
  type ProjectedSessionEntry,
  type SessionEntry,
  sessionEntryToContextMessages,
} from "@earendil-works/pi-coding-agent";
import { projectContext } from "../host/index.ts";
import { type CurrentSummary, currentNarrative, currentSummary } from "./current-summary.ts";
import type { TranscriptItem } from "./item.ts";
import { type Marks, readMarks } from "./marks.ts";
import { branchWords } from "./stored.ts";
import { kindOfTool } from "./tool-kinds.ts";

/**
 * What the model sees now: the latest narrative, then the entries kept since.
 *
 * @param branch From `ctx.sessionManager.getBranch()`.
 */
export function readContext(branch: SessionEntry[]): TranscriptItem[] {
  const summary = currentSummary(branch);
  const text = currentNarrative(summary);
  const narrative: TranscriptItem[] = summary && text ? [{ entryId: summary.entry.id, kind: "narrative", text }] : [];
  const items = summary?.isStub ? readHistory(branch) : toItems(projectContext(branch), readMarks(branch));
  return [...narrative, ...items];
}

/** The record and the work in hand, as the model has them beside a summary of ours. */
export function readHeld(branch: SessionEntry[], { entry, details }: CurrentSummary, record: string): TranscriptItem[] {
  const ids = details?.carried?.ids;
  const work = ids ? readHistory(branch).filter(({ entryId }) => ids.includes(entryId)) : [];
  return [{ entryId: entry.id, kind: "narrative", text: record }, ...work.filter(({ kind }) => kind !== "call")];
}

/**
 * Everything on the branch that a model may see, compacted or not, with no narratives.
 *
 * @param before Stop at this entry. Context edits that come after it still apply.
 */
export function readHistory(branch: SessionEntry[], before?: string): TranscriptItem[] {
  const edits = new Map<string, ContextEditEntry>();
  for (const entry of branch) if (entry.type === "context_edit") edits.set(entry.targetId, entry);
  const end = before ? branch.findIndex(({ id }) => id === before) : -1;
  // Entry by entry: Pi's projection would leave out what is compacted, and takes three times as long.
  const entries = (end < 0 ? branch : branch.slice(0, end)).map((sourceEntry) => {
    const edit = edits.get(sourceEntry.id);
    return { sourceEntry, messages: edit ? edited(sourceEntry, edit) : sessionEntryToContextMessages(sourceEntry) };
  });
  return toItems(entries, readMarks(branch));
}

/** Pi does not export the step that applies one edit. */
function edited(target: SessionEntry, edit: ContextEditEntry) {
  return buildSessionProjection([
    { ...target, parentId: null },
    { ...edit, parentId: target.id },
  ]).messages;
}

function toItems(entries: readonly ProjectedSessionEntry[], marks: Marks): TranscriptItem[] {
  const items: TranscriptItem[] = [];
  const add = (item: TranscriptItem & { text: string }) => item.text.trim() && items.push(item);
  /** The latest reply's calls that have no result yet. Pi stores results in the order of their calls. */
  let open: { id: string; callId: string }[] = [];
  let stopped = false;

  for (const { sourceEntry, messages } of entries) {
    const { id: entryId, timestamp } = sourceEntry;
    for (const message of messages) {
      switch (message.role) {
        case "user": {
          const origin = marks.origins.get(entryId);
          const [text, images] = [textOf(message.content), imagesOf(message.content)];
          add({ entryId, timestamp, kind: "user", text, images, origin, afterStop: stopped });
          stopped = false;
          break;
        }
        case "assistant": {
          stopped = message.stopReason === "aborted";
          // Pi sends neither to a model, and their tool calls never ran.
          if (stopped || message.stopReason === "error") break;
          const calls = Array.isArray(message.content) ? message.content.filter((one) => one.type === "toolCall") : [];
          add({ entryId, timestamp, kind: "agent", text: textOf(message.content), final: calls.length === 0 });
          open = [];
          for (const { id, name, arguments: args } of calls) {
            const callId = open.some((other) => other.id === id) ? `${id}#${open.length}` : id;
            open.push({ id, callId });
            items.push({ entryId, timestamp, kind: "call", callId, tool: name ?? "", args: args ?? {} });
          }
          break;
        }
        case "toolResult": {
          // A context edit replaces the content only, so what the tool did on the way is withheld with it.
          const isEdited = sourceEntry.type !== "message" || sourceEntry.message !== message;
          const nested = isEdited ? [] : (message.nestedCalls?.calls ?? []);
          const call = open.find(({ id }) => id === message.toolCallId);
          open = open.filter((other) => other !== call);
          const tool = message.toolName ?? "";
          const asked = marks.answers.has(entryId) || kindOfTool(tool) === "question";
          items.push({
            entryId,
            timestamp,
            kind: "result",
            callId: call?.callId ?? message.toolCallId,
            tool,
            text: textOf(message.content),
            images: imagesOf(message.content),
            isError: Boolean(message.isError),
            isAnswer: asked && !isEdited && !message.isError,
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
          const { command, output, exitCode, cancelled } = message;
          const text = output ?? "";
          items.push({ entryId, timestamp, kind: "shell", command, text, isError: Boolean(exitCode), cancelled });
          break;
        }
        case "custom": {
          if (marks.withdrawn.has(entryId)) break;
          const { customType, content, display: displayed } = message;
          add({
            entryId,
            timestamp,
            kind: "extension",
            customType,
            displayed,
            text: textOf(content),
            images: imagesOf(content),
          });
          break;
        }
        case "branchSummary":
          add({ entryId, timestamp, kind: "branch-summary", text: message.summary, words: branchWords(sourceEntry) });
          break;
      }
    }
  }
  return items;
}

function imagesOf(content: string | readonly (TextContent | ImageContent)[]): ImageContent[] | undefined {
  const images = Array.isArray(content) ? content.filter((block) => block.type === "image") : [];
  return images.length > 0 ? images : undefined;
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
