import { relative } from "node:path";
import { contentText, type ImageContent, type TextContent, type ToolCall } from "@earendil-works/pi-ai";
import {
  type ExtensionAPI,
  type ExtensionCommandContext,
  type ProjectedSessionEntry,
  parseSkillBlock,
} from "@earendil-works/pi-coding-agent";
import { countTokens } from "@pi-compact-kit/core/transcript";
import type { Part } from "./parts.ts";

/** One thing in the context. */
export interface Item {
  part: Part;
  /** Session text, not yet safe to draw. */
  name: string;
  tokens: number;
}

/** Pi's estimate, whatever the picture's size. */
const IMAGE_TOKENS = 1200;
/** The arguments that say most about a call, best first. */
const SUBJECTS = ["command", "pattern", "query", "url", "path", "file_path"];

const item = (part: Part, name: string, text: string): Item => ({ part, name, tokens: countTokens(text) });

/** A copy of the handoff example puts its own name before the type's last part. */
export const isBriefing = ({ customType }: { customType: string }) => String(customType).endsWith(":handoff-briefing");

/** What goes with every request: the system prompt, the instruction files in it, and each active tool. */
export function readFixedItems(pi: ExtensionAPI, ctx: ExtensionCommandContext): Item[] {
  let prompt = ctx.getSystemPrompt();
  const items: Item[] = [];
  for (const { path, content } of ctx.getSystemPromptOptions().contextFiles ?? []) {
    if (!prompt.includes(content)) continue;
    prompt = prompt.replace(content, "");
    items.push(item("system", relative(ctx.cwd, path), content));
  }
  items.push(item("system", "System prompt", prompt));

  const active = new Set(pi.getActiveTools());
  for (const { name, description, parameters } of pi.getAllTools()) {
    if (active.has(name)) items.push(item("tools", `Tool: ${name}`, JSON.stringify([name, description, parameters])));
  }
  return items;
}

/** The entries' items, and where each entry's end in that list. `summary` stands in for the text on the compaction entry. */
export function readItems(entries: readonly ProjectedSessionEntry[], summary?: string) {
  const callNames = new Map<string, string>();

  const readMessage = (message: ProjectedSessionEntry["messages"][number]): Item[] => {
    switch (message.role) {
      case "user":
        return readContent("user", message.content, (text) => {
          const skill = parseSkillBlock(text);
          return skill ? `Skill: ${skill.name}` : `You: ${opening(text)}`;
        });
      case "assistant":
        // Pi sends neither to a model.
        if (message.stopReason === "error" || message.stopReason === "aborted") return [];
        return message.content.map((block) => {
          if (block.type === "text") return item("replies", `Reply: ${opening(block.text)}`, block.text);
          if (block.type === "thinking")
            return item("thinking", `Thinking: ${opening(block.thinking)}`, block.thinking);
          const name = nameCall(block);
          callNames.set(block.id, name);
          return item("replies", `Call: ${name}`, block.name + JSON.stringify(block.arguments ?? {}));
        });
      case "toolResult":
        return readContent("output", message.content, () => callNames.get(message.toolCallId) ?? message.toolName);
      case "bashExecution":
        if (message.excludeFromContext) return [];
        return [item("output", `!${opening(message.command)}`, message.command + (message.output ?? ""))];
      case "custom":
        if (isBriefing(message))
          return readContent("summary", message.content, () => "Record and briefing of a handoff");
        return readContent("extensions", message.content, (text) => `${message.customType}: ${opening(text)}`);
      case "branchSummary":
        return [item("summary", "Summary of another branch", message.summary)];
      case "compactionSummary":
        return [item("summary", "Summary", summary ?? message.summary ?? "")];
      default:
        // System messages are among the fixed items.
        return [];
    }
  };

  const items: Item[] = [];
  const ends = entries.map(({ messages }) => {
    for (const message of messages) items.push(...readMessage(message));
    return items.length;
  });
  return { items, ends };
}

function readContent(part: Part, content: string | (TextContent | ImageContent)[], nameOf: (text: string) => string) {
  const text = contentText(content);
  const name = nameOf(text);
  const items = [item(part, name, text)];
  for (const { type } of typeof content === "string" ? [] : content) {
    if (type === "image")
      items.push({ part: "images", name: `Image in ${name.replace(/^You:/, "your message:")}`, tokens: IMAGE_TOKENS });
  }
  return items;
}

function nameCall({ name, arguments: args }: ToolCall): string {
  const isText = (key: string) => typeof args?.[key] === "string";
  const key = SUBJECTS.find(isText) ?? Object.keys(args ?? {}).find(isText);
  return key === undefined ? name : `${name} ${opening(String(args[key]))}`;
}

const opening = (text = "") => text.slice(0, 200);
