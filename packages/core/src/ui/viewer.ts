import { getMarkdownTheme, type ThemeColor } from "@earendil-works/pi-coding-agent";
import { type Component, Markdown, parseKey, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { plainText } from "../host/index.ts";
import { createFrame, type FrameOptions } from "./frame.ts";
import { drawItem, type ListContent } from "./list.ts";

export type ReviewChoice = "accept" | "edit";

export interface ViewerOptions extends FrameOptions {
  /** While the text is streaming, "close" is the only action. */
  onAction(action: "close" | "copy" | "save" | ReviewChoice): void;
}

/** Shows a text as it is, not as Markdown. A line that starts with `│ ` is a quotation, and keeps that bar where it wraps. */
export interface Verbatim {
  /** The line to open at and to mark, counted from 0. */
  line: number;
}

/** The theme's `fg`, or a function that leaves the text plain. */
export type Paint = (color: ThemeColor, text: string) => string;

/** Makes lines of at most `width` columns. */
export type Draw = (width: number, paint: Paint) => string[];

export interface ViewerContent {
  title: string;
  /** Markdown. */
  text: string;
  /** Shown below the text: progress, or how an action went. */
  note: string;
  streaming: boolean;
  /** The user is asked to accept or edit the text. */
  reviewing?: boolean;
  /** `e` is offered outside a review too. */
  editable?: boolean;
  verbatim?: Verbatim | undefined;
  /** Shown in place of the text, which is still what is copied and saved. */
  draw?: Draw | undefined;
  /** Shown in place of the text. The keys change its `selected`, and Enter accepts that. */
  list?: ListContent;
}

export interface Viewer extends Component {
  update(change: Partial<ViewerContent>): void;
  handleInput(data: string): void;
  dispose(): void;
}

const QUOTE = "│ ";
const LAYOUT_INTERVAL_MS = 80;

/** Scrollable Markdown, or a list. A text is laid out once for each text and width, and a frame is a slice of that. */
export function createViewer(options: ViewerOptions): Viewer {
  const { tui, theme, keybindings, pad, onAction } = options;
  const frame = createFrame(options);
  const paint: Paint = (color, text) => theme.fg(color, text);
  const indent = (line: string) => " ".repeat(pad) + line;
  const content: ViewerContent = { title: "", text: "", note: "", streaming: false };
  const markdown = new Markdown("", pad, 0, getMarkdownTheme());
  let laidOut = "";
  let nextLayout = 0;
  let timer: NodeJS.Timeout | undefined;
  /** Infinity follows the end of a growing text. */
  let top = 0;
  let lastTop = 0;
  let page = 1;

  let wrapped: { text: string; width: number; lines: string[] } | undefined;

  function wrap(text: string, { line }: Verbatim, width: number): readonly string[] {
    if (wrapped?.text === text && wrapped.width === width) return wrapped.lines;
    const rows = plainText(text)
      .split("\n")
      .map((one, at) => {
        const bar = one.startsWith(QUOTE) ? QUOTE : "";
        const parts = wrapTextWithAnsi(
          one.slice(bar.length).replaceAll("\t", "   "),
          Math.max(2, width - 2 * pad - bar.length),
        );
        const color = at === line ? "accent" : bar ? "text" : "muted";
        return parts.map((part) => indent(paint(color, bar + part)));
      });
    // With a little of what leads up to it.
    if (wrapped?.text !== text) top = Math.max(0, rows.slice(0, line).flat().length - 4);
    wrapped = { text, width, lines: rows.flat() };
    return wrapped.lines;
  }

  function layOut(width: number): readonly string[] {
    const drawn = content.draw?.(Math.max(1, width - 2 * pad), paint);
    if (drawn) return drawn.map(indent);
    if (content.verbatim) return wrap(content.text, content.verbatim, width);
    if (content.text === laidOut) return markdown.render(width);
    const start = performance.now();
    clearTimeout(timer);
    if (content.streaming && start < nextLayout) {
      timer = setTimeout(() => tui.requestRender(), nextLayout - start);
      return markdown.render(width);
    }
    laidOut = content.text;
    markdown.setText(plainText(laidOut));
    const lines = markdown.render(width);
    // However long the text grows, laying it out takes at most a fifth of the time, and the keys stay responsive.
    nextLayout = start + Math.max(LAYOUT_INTERVAL_MS, 5 * (performance.now() - start));
    return lines;
  }

  function textRows(width: number, rows: number) {
    const lines = layOut(width);
    page = Math.max(1, rows - 1);
    lastTop = Math.max(0, lines.length - rows);
    const first = Math.min(top, lastTop);
    const position = lastTop > 0 ? `${first + 1}-${first + rows}/${lines.length}` : "";
    return { lines: lines.slice(first, first + rows), position };
  }

  function listRows({ items, selected }: ListContent, width: number, rows: number) {
    page = Math.max(1, Math.floor(rows / Math.max(...items.map(({ length }) => length))));
    top = Math.max(0, Math.min(Math.max(top, selected - page + 1), selected, items.length - page));
    const shown = items.slice(top, top + page);
    const lines = shown.flatMap((item, at) => drawItem(item, top + at === selected, width - 2 * pad, paint));
    return { lines: lines.map(indent), position: `${selected + 1}/${items.length}` };
  }

  function scroll(by: number): void {
    const { list } = content;
    const target = Math.max(0, (list?.selected ?? Math.min(top, lastTop)) + by);
    if (list) list.selected = Math.min(target, list.items.length - 1);
    else top = by > 0 && target >= lastTop ? Infinity : target;
    tui.requestRender();
  }

  function hints(): string[] {
    const { cancel, confirm } = frame.keys;
    if (content.list) return ["↑↓ move", `${confirm} open`, `${cancel} close`];
    const close = [...(content.editable ? ["e edit"] : []), `${cancel} close`];
    const leave = content.reviewing ? [`${confirm} accept`, "e edit", `${cancel} cancel`] : close;
    const actions = content.streaming ? [`${cancel} cancel`] : ["c copy", "s save", ...leave];
    return content.text ? ["↑↓ scroll", ...actions] : actions;
  }

  return {
    // Otherwise fullscreen mode keeps the page keys for the chat.
    capturesViewportInput: true,

    update(change) {
      Object.assign(content, change);
      tui.requestRender();
    },

    render(width) {
      return frame.draw(width, { ...content, hints: hints() }, (rows) =>
        content.list ? listRows(content.list, width, rows) : textRows(width, rows),
      );
    },

    handleInput(data) {
      const key = parseKey(data);
      const lines = frame.movement(data, page);
      if (keybindings.matches(data, "tui.select.cancel")) onAction("close");
      else if (lines) scroll(lines);
      // A stray key must not throw away a text that is being paid for.
      else if (content.streaming) return;
      else if (key === "c" && !content.list) onAction("copy");
      else if (key === "s" && !content.list) onAction("save");
      else if (key === "e" && (content.reviewing || content.editable)) onAction("edit");
      else if (keybindings.matches(data, "tui.select.confirm"))
        onAction(content.reviewing || content.list ? "accept" : "close");
      else if (key === "q") onAction("close");
    },

    handleMouse({ wheelDelta }) {
      if (!wheelDelta) return undefined;
      scroll(content.list ? Math.sign(wheelDelta) : wheelDelta);
      return { handled: true };
    },

    invalidate: () => markdown.invalidate(),
    dispose: () => clearTimeout(timer),
  };
}
