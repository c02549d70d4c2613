import { type ExtensionAPI, getMarkdownTheme, type Theme, type ThemeColor } from "@earendil-works/pi-coding-agent";
import { Box, type Component, Markdown, Text } from "@earendil-works/pi-tui";
import { plainText } from "../host/index.ts";

/** A titled box in the chat. Its text is plain: escape codes are removed and long lines wrap. */
export interface Card {
  title: string;
  /** The title's colour. Default: that of a custom message's label. */
  color?: ThemeColor;
  /** Follows the title on its line. */
  text?: string;
  /** A longer text below the title. */
  markdown?: string;
  /** Dimmed lines below. */
  details?: readonly string[];
}

/**
 * Draws a card, for a message or entry renderer.
 *
 * @example
 * pi.registerEntryRenderer("my-extension:done", (_entry, _options, theme) =>
 *   renderCard({ title: "Done", text: "3 files" }, theme, outputPad(pi)),
 * );
 */
export function renderCard(card: Card, theme: Theme, pad: number): Component {
  const title = theme.fg(card.color ?? "customMessageLabel", theme.bold(plainText(card.title)));
  const box = new Box(pad, 1, (text) => theme.bg("customMessageBg", text));
  box.addChild(new Text(card.text ? `${title} ${theme.fg("customMessageText", plainText(card.text))}` : title, 0, 0));
  if (card.markdown) box.addChild(new Markdown(plainText(card.markdown), 0, 1, getMarkdownTheme()));
  for (const line of card.details ?? []) box.addChild(new Text(theme.fg("muted", plainText(line)), 0, 0));
  return box;
}

/** The user's `outputPad`. Pi passes it to message renderers, but not to entry renderers or custom components. */
export function outputPad(pi: ExtensionAPI): number {
  return pi.getSettings().outputPad === 0 ? 0 : 1;
}
