import { getMarkdownTheme, type Theme } from "@earendil-works/pi-coding-agent";
import {
  type Component,
  type KeybindingsManager,
  Markdown,
  parseKey,
  Text,
  truncateToWidth,
  visibleWidth,
} from "@earendil-works/pi-tui";
import { plainText } from "../host/user-text.ts";

export type ReviewChoice = "accept" | "edit";

export interface ViewerOptions {
  tui: { terminal: { rows: number }; requestRender(): void };
  theme: Theme;
  keybindings: Pick<KeybindingsManager, "matches" | "getKeys">;
  /** From `outputPad`. */
  pad: number;
  /** While the text is streaming, "close" is the only action. */
  onAction(action: "close" | "copy" | "save" | ReviewChoice): void;
}

export interface ViewerContent {
  title: string;
  /** Markdown. */
  text: string;
  /** Shown below the text: progress, or how an action went. */
  note: string;
  streaming: boolean;
  /** The user is asked to accept or edit the text. */
  reviewing?: boolean;
}

export interface Viewer extends Component {
  update(change: Partial<ViewerContent>): void;
  handleInput(data: string): void;
  dispose(): void;
}

/** What Pi needs around the viewer: its footer, its working indicator and a line of chat. */
const PI_ROWS = 7;
const MAX_NOTE_ROWS = 5;
const LAYOUT_INTERVAL_MS = 80;

/** Scrollable Markdown. It is laid out once for each text and width, and a frame is a slice of that. */
export function createViewer({ tui, theme, keybindings, pad, onAction }: ViewerOptions): Viewer {
  const content: ViewerContent = { title: "", text: "", note: "", streaming: false };
  const markdown = new Markdown("", pad, 0, getMarkdownTheme());
  let laidOut = "";
  let nextLayout = 0;
  let timer: NodeJS.Timeout | undefined;
  /** Infinity follows the end of a growing text. */
  let top = 0;
  let lastTop = 0;
  let page = 1;

  function layOut(width: number): readonly string[] {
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

  function scroll(lines: number): void {
    const target = Math.max(0, Math.min(top, lastTop) + lines);
    top = lines > 0 && target >= lastTop ? Infinity : target;
    tui.requestRender();
  }

  function rule(width: number, label: string): string {
    const text = label && ` ${truncateToWidth(label, Math.max(0, width - 3), "…")} `;
    const fill = "─".repeat(Math.max(0, width - 1 - visibleWidth(text)));
    return theme.fg("border", "─") + text + theme.fg("border", fill);
  }

  function hints(width: number): string {
    const cancel = keybindings.getKeys("tui.select.cancel")[0]?.replace("escape", "esc") ?? "q";
    const confirm = keybindings.getKeys("tui.select.confirm")[0];
    const leave = content.reviewing ? [`${confirm} accept`, "e edit", `${cancel} cancel`] : [`${cancel} close`];
    const actions = content.streaming ? [`${cancel} cancel`] : ["c copy", "s save", ...leave];
    // Wrapped here, so that a key stays on the line of its action.
    const rows: string[] = [];
    for (const hint of content.text ? ["↑↓ scroll", ...actions] : actions) {
      const fits = rows.length > 0 && visibleWidth(`${rows.at(-1)}  ${hint}`) <= width - 2 * pad;
      rows.push(fits ? `${rows.pop()}  ${hint}` : hint);
    }
    return rows.join("\n");
  }

  return {
    // Otherwise fullscreen mode keeps the page keys for the chat.
    capturesViewportInput: true,

    update(change) {
      Object.assign(content, change);
      tui.requestRender();
    },

    render(width) {
      const wrap = (color: "muted" | "dim", text: string) => new Text(theme.fg(color, text), pad, 0).render(width);
      const note = content.note ? wrap("muted", plainText(content.note)).slice(-MAX_NOTE_ROWS) : [];
      const footer = [...note, ...wrap("dim", hints(width))];
      const lines = layOut(width);
      const { rows } = tui.terminal;
      page = Math.max(1, rows - Math.min(PI_ROWS, Math.ceil(rows / 3)) - footer.length - 2);
      lastTop = Math.max(0, lines.length - page);
      const first = Math.min(top, lastTop);
      const position = lastTop > 0 ? theme.fg("dim", `${first + 1}-${first + page}/${lines.length}`) : "";
      const title = theme.fg("accent", theme.bold(plainText(content.title).replace(/\s+/g, " ")));
      const frame = [rule(width, title), ...lines.slice(first, first + page), rule(width, position), ...footer];
      // Markdown can overrun a very narrow terminal, and Pi exits on a line that is too wide.
      return frame.map((line) => (visibleWidth(line) > width ? truncateToWidth(line, width, "") : line));
    },

    handleInput(data) {
      const key = parseKey(data);
      const step = Math.max(1, page - 1);
      if (keybindings.matches(data, "tui.select.cancel")) onAction("close");
      else if (keybindings.matches(data, "tui.select.up") || key === "k") scroll(-1);
      else if (keybindings.matches(data, "tui.select.down") || key === "j") scroll(1);
      else if (keybindings.matches(data, "tui.select.pageUp") || key === "b") scroll(-step);
      else if (keybindings.matches(data, "tui.select.pageDown") || key === "space") scroll(step);
      else if (key === "home" || key === "g") scroll(-Infinity);
      else if (key === "end" || key === "shift+g" || key === "G") scroll(Infinity);
      // A stray key must not throw away a text that is being paid for.
      else if (content.streaming) return;
      else if (key === "c") onAction("copy");
      else if (key === "s") onAction("save");
      else if (key === "e" && content.reviewing) onAction("edit");
      else if (keybindings.matches(data, "tui.select.confirm")) onAction(content.reviewing ? "accept" : "close");
      else if (key === "q") onAction("close");
    },

    handleMouse({ wheelDelta }) {
      if (!wheelDelta) return undefined;
      scroll(wheelDelta);
      return { handled: true };
    },

    invalidate: () => markdown.invalidate(),
    dispose: () => clearTimeout(timer),
  };
}
