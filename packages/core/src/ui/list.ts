import { type Component, parseKey, truncateToWidth } from "@earendil-works/pi-tui";
import { plainText } from "../host/user-text.ts";
import { createFrame, type FrameOptions } from "./frame.ts";

export interface ListContent {
  title: string;
  /** Shown below the list. */
  note: string;
  /** The lines of each item: any that describe it, and last its text. They are cut to the width. */
  items: string[][];
  selected: number;
}

/** Items of several lines to move through. Pi's own list gives an item one line, which holds no label and quotation. */
export function createList(options: FrameOptions, list: ListContent, done: (picked?: number) => void): Component {
  const { tui, theme, keybindings, pad } = options;
  const { items } = list;
  const frame = createFrame(options);
  const height = Math.max(...items.map(({ length }) => length));
  let { selected } = list;
  let first = 0;
  let page = 1;

  function move(by: number): void {
    selected = Math.max(0, Math.min(items.length - 1, selected + by));
    tui.requestRender();
  }

  function drawItem(index: number, width: number): string[] {
    return (items[index] ?? []).map((line, at, { length }) => {
      const marker = index === selected && at === 0 ? "→ " : "  ";
      const text = truncateToWidth(marker + plainText(line).replace(/\s+/g, " "), Math.max(0, width - 2 * pad), "…");
      return " ".repeat(pad) + theme.fg(index === selected ? "accent" : at === length - 1 ? "text" : "muted", text);
    });
  }

  return {
    // Otherwise fullscreen mode keeps the page keys for the chat.
    capturesViewportInput: true,

    render(width) {
      const hints = ["↑↓ move", `${frame.keys.confirm} open`, `${frame.keys.cancel} close`];
      return frame.draw(width, { ...list, hints }, (rows) => {
        page = Math.min(items.length, Math.max(1, Math.floor(rows / height)));
        first = Math.min(Math.max(first, selected - page + 1), selected, items.length - page);
        const lines = Array.from({ length: page }, (_, at) => drawItem(first + at, width)).flat();
        return { lines, position: `${selected + 1}/${items.length}` };
      });
    },

    handleInput(data) {
      if (keybindings.matches(data, "tui.select.cancel") || parseKey(data) === "q") done();
      else if (keybindings.matches(data, "tui.select.confirm")) done(selected);
      else move(frame.movement(data, page));
    },

    handleMouse({ wheelDelta }) {
      if (!wheelDelta) return undefined;
      move(Math.sign(wheelDelta));
      return { handled: true };
    },

    invalidate() {},
  };
}
