import { truncateToWidth } from "@earendil-works/pi-tui";
import { plainText } from "../host/index.ts";
import type { Paint } from "./viewer.ts";

/** Items of several lines to move through. Pi's own list gives an item one line, which holds no label and quotation. */
export interface ListContent {
  title: string;
  /** Shown below the list. */
  note: string;
  /** The lines of each item: any that describe it, and last its text. They are cut to the width. */
  items: string[][];
  selected: number;
}

export function drawItem(lines: string[], selected: boolean, width: number, paint: Paint): string[] {
  return lines.map((line, at) => {
    const marker = selected && at === 0 ? "→ " : "  ";
    const text = truncateToWidth(marker + plainText(line).replace(/\s+/g, " "), width, "…");
    return paint(selected ? "accent" : at === lines.length - 1 ? "text" : "muted", text);
  });
}
