/**
 * Status lines in the chat, drawn by custom renderers.
 *
 *   /status Deployed to staging          a message: you and the model see it
 *   /status warn The disk is 90% full    levels: info (the default), warn, error
 *   /status --private error Ask ops      an entry: only you see it
 *
 * Which to use in your own extension:
 * - A message (`sendMessage`) is for what the model should know. Its content goes to the model as a user message, even
 *   with `display: false`, and costs tokens on every request until it is compacted. Its `details` stay behind.
 * - An entry (`appendEntry`) is for what only the user should see. It is saved with the session and costs nothing.
 */
import { contentText } from "@earendil-works/pi-ai";
import type { ThemeColor } from "@earendil-works/pi-coding-agent";
import { defineExtension, storedEntry } from "@pi-compact-kit/core/host";
import { type Card, defineCommand, outputPad, renderCard } from "@pi-compact-kit/core/ui";

/** Names of theme colours, so that they follow the user's theme. */
const COLORS = { info: "success", warn: "warning", error: "error" } satisfies Record<string, ThemeColor>;
type Level = keyof typeof COLORS;

const MESSAGE_TYPE = "status-update";
const privateStatus = storedEntry<{ level: Level; text: string }>("compact-kit:status");

export default defineExtension("message-renderer", (pi) => {
  defineCommand(pi, "status", {
    description: "Add a status line to the chat",
    usage: "[--private] [warn|error] <text>",
    flags: { private: true },
    run({ flags, text: typed }) {
      const [prefix = "", word] = /^(info|warn|warning|error):?(?:\s+|$)/i.exec(typed) ?? [];
      const level = toLevel(word);
      // Taken as text, a --private that follows the level would go to the model.
      const [lateFlag = ""] = /^(?:--?|[–—])private(?:\s+|$)/i.exec(typed.slice(prefix.length)) ?? [];
      const text = typed.slice(prefix.length + lateFlag.length);
      if (!text) throw new Error("Say what the status is, as in: /status warn The disk is 90% full");

      if (flags.private || lateFlag) return pi.appendEntry(privateStatus.type, privateStatus.data({ level, text }));
      pi.sendMessage(
        { customType: MESSAGE_TYPE, content: text, display: true, details: { version: 1, level } },
        // Without this, a message sent during a run steers the agent into another turn.
        { triggerTurn: false },
      );
    },
  });

  // Any extension can send this type, so the content may be an array and the details may be anything.
  pi.registerMessageRenderer<{ level?: unknown }>(MESSAGE_TYPE, (message, { expanded, outputPad }, theme) => {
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

/** `renderCard` wraps the text and removes escape codes from it. */
function statusCard(storedLevel: unknown, text: string): Card {
  const level = toLevel(storedLevel);
  return { title: level.toUpperCase(), color: COLORS[level], text };
}

function toLevel(word: unknown): Level {
  const name = String(word).toLowerCase().replace("warning", "warn");
  return Object.hasOwn(COLORS, name) ? (name as Level) : "info";
}

function localTime(timestamp: number | string): string {
  return new Date(timestamp).toLocaleString();
}
