import { contentText } from "@earendil-works/pi-ai";
import type { ExtensionAPI, InputEvent } from "@earendil-works/pi-coding-agent";
import { claim } from "../../host/events.ts";
import { storedEntry } from "../../host/stored-entry.ts";

/** Precedes a user message whose text the user did not type. */
export const inputOrigin = storedEntry<{
  /** The message's `timestamp`. After `/tree`, another message may follow this entry. */
  at: number;
  /** The template call that Pi expanded. Without it, an extension sent the message. */
  typed?: string;
}>("compact-kit:input");

/**
 * Notes which user messages came from an extension or a prompt template, which Pi does not store, so that the record
 * can put typed words first. Call it in the extension's factory. Several extensions may call it.
 */
export function trackInput(pi: ExtensionAPI): void {
  if (!claim(pi, "track-input")) return;
  let waiting: InputEvent[] = [];

  const callsTemplate = ({ text }: InputEvent) =>
    text.startsWith("/") &&
    pi.getCommands().some(({ name, source }) => source === "prompt" && `/${name}` === text.split(/\s/, 1)[0]);

  pi.on("input", (input) => {
    waiting.push(input);
  });

  // Pi stores the message right after this event.
  pi.on("message_end", ({ message }) => {
    if (message.role !== "user") return;
    const text = contentText(message.content, "");
    const templates = waiting.filter(callsTemplate);
    const input =
      waiting.find((one) => one.text === text) ??
      // Pi adds a hint to the text when it has resized an image.
      waiting.find((one) => one.images?.length && text.startsWith(one.text)) ??
      // Steering is delivered before follow-ups that were queued earlier.
      templates.find((one) => one.streamingBehavior !== "followUp") ??
      templates[0];
    if (!input) return;
    waiting = waiting.filter((one) => one !== input);
    const at = message.timestamp;
    if (input.source === "extension") pi.appendEntry(inputOrigin.type, inputOrigin.data({ at }));
    else if (!text.startsWith(input.text))
      pi.appendEntry(inputOrigin.type, inputOrigin.data({ at, typed: input.text }));
  });

  // What is left was handled by an extension, or taken back out of the queue.
  pi.on("agent_settled", () => {
    waiting = [];
  });
}
