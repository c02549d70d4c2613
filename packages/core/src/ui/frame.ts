import type { Theme } from "@earendil-works/pi-coding-agent";
import {
  type KeybindingsManager,
  matchesKey,
  parseKey,
  Text,
  truncateToWidth,
  visibleWidth,
} from "@earendil-works/pi-tui";
import { plainText } from "../host/index.ts";

export interface FrameOptions {
  tui: { terminal: { rows: number }; requestRender(): void };
  theme: Theme;
  keybindings: Pick<KeybindingsManager, "matches" | "getKeys">;
  /** From `outputPad`. */
  pad: number;
}

/** What Pi needs around a frame: its footer, its working indicator and a line of chat. */
const PI_ROWS = 7;
const MAX_NOTE_ROWS = 5;

/** What surrounds the viewer's content: a title, a body that fits the terminal, a note, and the keys that move. */
export function createFrame({ tui, theme, keybindings, pad }: FrameOptions) {
  function rule(width: number, label: string): string {
    const text = label && ` ${truncateToWidth(label, Math.max(0, width - 3), "…")} `;
    const fill = "─".repeat(Math.max(0, width - 1 - visibleWidth(text)));
    return theme.fg("border", "─") + text + theme.fg("border", fill);
  }

  /** Wrapped here, so that a key stays on the line of its action. */
  function hintRows(width: number, hints: string[]): string {
    const rows: string[] = [];
    for (const hint of hints) {
      const fits = rows.length > 0 && visibleWidth(`${rows.at(-1)}  ${hint}`) <= width - 2 * pad;
      rows.push(fits ? `${rows.pop()}  ${hint}` : hint);
    }
    return rows.join("\n");
  }

  return {
    keys: {
      cancel: keybindings.getKeys("tui.select.cancel")[0]?.replace("escape", "esc") ?? "q",
      confirm: keybindings.getKeys("tui.select.confirm")[0],
    },

    draw(
      width: number,
      { title, note, hints }: { title: string; note: string; hints: string[] },
      body: (rows: number) => { lines: readonly string[]; position: string },
    ): string[] {
      const wrap = (color: "muted" | "dim", text: string) => new Text(theme.fg(color, text), pad, 0).render(width);
      const noteRows = note ? wrap("muted", plainText(note)).slice(-MAX_NOTE_ROWS) : [];
      const footer = [...noteRows, ...wrap("dim", hintRows(width, hints))];
      const { rows } = tui.terminal;
      const { lines, position } = body(Math.max(1, rows - Math.min(PI_ROWS, Math.ceil(rows / 3)) - footer.length - 2));
      const heading = theme.fg("accent", theme.bold(plainText(title).replace(/\s+/g, " ")));
      const frame = [rule(width, heading), ...lines, rule(width, position && theme.fg("dim", position)), ...footer];
      // Markdown can overrun a very narrow terminal, and Pi exits on a line that is too wide.
      return frame.map((line) => (visibleWidth(line) > width ? truncateToWidth(line, width, "") : line));
    },

    /** How far a key moves, or 0. */
    movement(data: string, page: number): number {
      const key = parseKey(data);
      if (keybindings.matches(data, "tui.select.up") || key === "k") return -1;
      if (keybindings.matches(data, "tui.select.down") || key === "j") return 1;
      if (keybindings.matches(data, "tui.select.pageUp") || key === "b") return -page;
      if (keybindings.matches(data, "tui.select.pageDown") || key === "space") return page;
      // parseKey does not know these two as tmux sends them.
      if (matchesKey(data, "home") || key === "g") return -Infinity;
      return matchesKey(data, "end") || key === "shift+g" || key === "G" ? Infinity : 0;
    },
  };
}
