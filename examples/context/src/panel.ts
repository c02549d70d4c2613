import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { parseKey, truncateToWidth, visibleWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { outputPad } from "@pi-compact-kit/core/ui";
import type { Paint } from "./draw-map.ts";

export interface Panel {
  title: string;
  /** Called again when the width or the theme changes. */
  draw(width: number, paint: Paint): string[];
  /** Closes the panel. */
  signal: AbortSignal;
}

/** Our two rules, and Pi's footer, status line and working indicator. */
const OTHER_ROWS = 7;

/** Shows lines in the editor's place, scrolling if they do not fit, until the user closes them. */
export function openPanel(pi: ExtensionAPI, ctx: ExtensionContext, { title, draw, signal }: Panel): Promise<void> {
  const pad = outputPad(pi);
  return new Promise((resolve, reject) => {
    // Pi never settles the dialogs of a session that has been replaced.
    signal.addEventListener("abort", () => resolve(), { once: true });

    const closed = ctx.ui.custom<void>((tui, theme, keybindings, done) => {
      const close = () => done();
      signal.addEventListener("abort", close, { once: true });
      const paint: Paint = (color, text) => theme.fg(color, text);
      const closeKey = keybindings.getKeys("tui.select.cancel")[0]?.replace("escape", "esc") ?? "q";
      let drawn: { width: number; head: string; lines: string[] } | undefined;
      let top = 0;
      let page = 1;

      const scroll = (lines: number) => {
        top = Math.max(0, Math.min(top + lines, (drawn?.lines.length ?? 0) - page));
      };
      const fits = (label: string, width: number) => visibleWidth(label) + 3 <= width;
      const rule = (label: string, width: number) =>
        `${paint("border", "─")} ${label} ${paint("border", "─".repeat(Math.max(0, width - visibleWidth(label) - 3)))}`;

      function layOut(width: number) {
        const inner = Math.max(1, width - 2 * pad);
        const heading = theme.bold(paint("accent", title));
        const inRule = fits(heading, width);
        const lines = [...(inRule ? [] : wrapTextWithAnsi(heading, inner)), ...draw(inner, paint)];
        const head = inRule ? rule(heading, width) : paint("border", "─".repeat(width));
        return { width, head, lines: lines.map((line) => " ".repeat(pad) + line) };
      }

      return {
        // Otherwise fullscreen mode keeps the page keys for the chat.
        capturesViewportInput: true,

        render(width) {
          if (drawn?.width !== width) drawn = layOut(width);
          const { head, lines } = drawn;
          page = Math.max(1, tui.terminal.rows - OTHER_ROWS);
          scroll(0);
          const below = lines.length - top - page;
          const more = below > 0 ? `↓ ${below} more` : "↑ back";
          const hints =
            lines.length > page
              ? [`${more} · ↑↓ or space scrolls · ${closeKey} closes`, `${more} · ${closeKey}`]
              : [`${closeKey} closes`];
          const hint = hints.find((text) => fits(text, width)) ?? closeKey;
          const frame = [head, ...lines.slice(top, top + page), rule(paint("muted", hint), width)];
          // Pi exits on a line that is too wide.
          return frame.map((line) => truncateToWidth(line, width, ""));
        },

        handleInput(data) {
          const key = parseKey(data) ?? "";
          const is = (action: "cancel" | "confirm" | "up" | "down" | "pageUp" | "pageDown", ...keys: string[]) =>
            keybindings.matches(data, `tui.select.${action}`) || keys.includes(key);
          if (is("cancel", "q") || is("confirm")) return close();
          if (is("up", "k")) scroll(-1);
          else if (is("down", "j")) scroll(1);
          else if (is("pageUp", "b")) scroll(-page);
          else if (is("pageDown", "space")) scroll(page);
          else if (key === "home") scroll(-Infinity);
          else if (key === "end") scroll(Infinity);
          tui.requestRender();
        },

        handleMouse({ wheelDelta }) {
          if (!wheelDelta) return undefined;
          scroll(wheelDelta);
          tui.requestRender();
          return { handled: true };
        },

        invalidate() {
          drawn = undefined;
        },
        dispose: () => signal.removeEventListener("abort", close),
      };
    });
    closed.then(resolve, reject);
  });
}
