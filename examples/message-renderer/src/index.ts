/**
 * Status lines in the chat, drawn by custom renderers.
 *
 *   /status Deployed to staging          a message: you and the model see it
 *   /status warn The disk is 90% full    levels: info (the default), warn, error
 *   /status --private error Ask ops      an entry: only you see it
 *   /status                              the newest status, again
 *
 * Which to use in your own extension:
 * - A message (`sendMessage`) is for what the model should know. Its content goes to the model as a user message, even
 *   with `display: false`, and costs tokens on every request until it is compacted. Its `details` stay behind.
 * - An entry (`appendEntry`) is for what only the user should see. It is saved with the session and costs nothing.
 */
import { contentText } from "@earendil-works/pi-ai";
import type { SessionEntry, ThemeColor } from "@earendil-works/pi-coding-agent";
import { defineExtension, storedEntry } from "@pi-compact-kit/core/host";
import { type Card, defineCommand, outputPad, renderCard } from "@pi-compact-kit/core/ui";

/** The levels, each with the name of a theme colour, so that it follows the user's theme. */
const COLORS = { info: "success", warn: "warning", error: "error" } satisfies Record<string, ThemeColor>;
type Level = keyof typeof COLORS;
type Details = { level?: unknown };

const HINT = "Say what the status is, as in: /status warn The disk is 90% full";
const MESSAGE_TYPE = "status-update";
const privateStatus = storedEntry<{ level: Level; text: string }>("compact-kit:status");

export default defineExtension("message-renderer", (pi) => {
  defineCommand(pi, "status", {
    description: "Add a status line to the chat",
    usage: `[--private] [${Object.keys(COLORS).join("|")}] <text>`,
    flags: { private: true },
    help: "Alone, it repeats the newest status line.",
    run({ ctx, flags, text: typed, screen }) {
      if (!typed) return screen.say(newestStatus(ctx.sessionManager.getBranch()) ?? `No status yet. ${HINT}`);
      const [start = "", word] = /^(\w+):?(?:\s+|$)/.exec(typed) ?? [];
      const named = toLevel(word);
      const prefix = named ? start : "";
      const level = named ?? "info";
      // Taken as text, a --private that follows the level would go to the model.
      const [lateFlag = ""] = /^(?:--?|[–—])private(?:\s+|$)/i.exec(typed.slice(prefix.length)) ?? [];
      const text = typed.slice(prefix.length + lateFlag.length);
      if (!text) throw new Error(HINT);

      if (flags.private || lateFlag) return pi.appendEntry(privateStatus.type, privateStatus.data({ level, text }));
      pi.sendMessage(
        { customType: MESSAGE_TYPE, content: text, display: true, details: { version: 1, level } },
        // Without this, a message sent during a run steers the agent into another turn.
        { triggerTurn: false },
      );
    },
  });

  // Any extension can send this type, so the content may be an array and the details may be anything.
  pi.registerMessageRenderer<Details>(MESSAGE_TYPE, (message, { expanded, outputPad }, theme) => {
    const card = statusCard(message.details?.level, contentText(message.content));
    if (expanded) card.details = [`${localTime(message.timestamp)} · sent to the model`];
    return renderCard(card, theme, outputPad);
  });

  pi.registerEntryRenderer(privateStatus.type, (entry, { expanded }, theme) => {
    const status = privateStatus.read(entry);
    if (!status) return undefined;
    const card = statusCard(status.level, status.text);
    card.title += " (private)";
    if (expanded) card.details = [`${localTime(entry.timestamp)} · not sent to the model`];
    // Pi hands outputPad to message renderers only.
    return renderCard(card, theme, outputPad(pi));
  });
});

function newestStatus(branch: SessionEntry[]): string | undefined {
  for (const entry of branch.toReversed()) {
    const status =
      entry.type === "custom_message" && entry.customType === MESSAGE_TYPE
        ? { level: (entry.details as Details | undefined)?.level, text: contentText(entry.content) }
        : privateStatus.read(entry);
    if (status) return `${statusCard(status.level, status.text).title} ${status.text} (${localTime(entry.timestamp)})`;
  }
  return undefined;
}

/** `renderCard` wraps the text and removes escape codes from it. */
function statusCard(storedLevel: unknown, text: string): Card {
  const level = toLevel(storedLevel) ?? "info";
  return { title: level.toUpperCase(), color: COLORS[level], text };
}

function toLevel(word: unknown): Level | undefined {
  const name = String(word).toLowerCase().replace("warning", "warn");
  return Object.hasOwn(COLORS, name) ? (name as Level) : undefined;
}

function localTime(timestamp: number | string): string {
  return new Date(timestamp).toLocaleString();
}
