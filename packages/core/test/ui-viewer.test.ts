import { initTheme } from "@earendil-works/pi-coding-agent";
import { getKeybindings, Markdown, stripTerminalSequences, visibleWidth } from "@earendil-works/pi-tui";
import * as fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { loadViewer, renderCard } from "../src/ui/index.ts";

initTheme("dark");
const createViewer = await loadViewer();
const theme = { fg: (_color, text) => text, bg: (_color, text) => text, bold: (text) => text };
const KEYS = { up: "\x1b[A", down: "\x1b[B", pageDown: "\x1b[6~", home: "\x1b[H", end: "\x1b[F", escape: "\x1b" };
const list = (count) => Array.from({ length: count }, (_, index) => `- item ${index + 1}.`).join("\n");

function open(content, pad = 1) {
  const actions = [];
  const tui = { terminal: { rows: 24 }, requestRender: vi.fn() };
  const viewer = createViewer({ tui, theme, keybindings: getKeybindings(), pad, onAction: (a) => actions.push(a) });
  viewer.update({ title: "Title", ...content });
  const screen = (width = 80) => stripTerminalSequences(viewer.render(width).join("\n"));
  return { viewer, tui, actions, screen };
}

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

test("paging reaches every line of 2,000, and lays the text out once", () => {
  const setText = vi.spyOn(Markdown.prototype, "setText");
  const { viewer, screen } = open({ text: list(2000) });
  const seen = new Set();
  for (let page = 0; page < 200; page++) {
    for (const [item] of screen().matchAll(/item \d+\./g)) seen.add(item);
    viewer.handleInput(KEYS.pageDown);
  }
  expect(seen.size).toBe(2000);
  expect(setText).toHaveBeenCalledOnce();
});

test("the reader's place holds while text streams in, and End follows it", () => {
  vi.useFakeTimers();
  const { viewer, screen } = open({ text: list(50), streaming: true });
  const grow = (count) => {
    vi.advanceTimersByTime(1000);
    viewer.update({ text: list(count) });
    return screen();
  };
  screen();
  viewer.handleInput(KEYS.down);
  expect(grow(60).split("\n")[1]).toContain("item 2.");
  viewer.handleInput(KEYS.end);
  expect(grow(70)).toContain("item 70.");
  viewer.handleInput(KEYS.up);
  expect(grow(80)).toMatch(/item 69\.\s*\n─/);
  viewer.handleInput(KEYS.home);
  expect(screen()).toContain("item 1.");
});

test("a burst of streamed text is drawn a moment later, and the final text at once", () => {
  vi.useFakeTimers();
  const { viewer, tui, screen } = open({ text: "one", streaming: true });
  screen();
  viewer.update({ text: "one two" });
  expect(screen()).not.toContain("two");
  tui.requestRender.mockClear();
  vi.runAllTimers();
  expect(tui.requestRender).toHaveBeenCalledOnce();
  expect(screen()).toContain("two");
  viewer.update({ text: "one two three", streaming: false });
  expect(screen()).toContain("three");
});

test("while streaming, only Esc acts", () => {
  const { viewer, actions } = open({ text: "text", streaming: true });
  for (const key of ["c", "s", "q", "\r", KEYS.escape]) viewer.handleInput(key);
  viewer.update({ streaming: false });
  for (const key of ["c", "s", "q"]) viewer.handleInput(key);
  expect(actions).toEqual(["close", "copy", "save", "close"]);
});

test("the wheel scrolls", () => {
  const { viewer, screen } = open({ text: list(50) });
  screen();
  viewer.handleMouse({ wheelDelta: 3 });
  expect(screen().split("\n")[1]).toContain("item 4.");
});

test.each([0, 1])("the text is indented by an outputPad of %i", (pad) => {
  expect(open({ text: "Body" }, pad).screen().split("\n")[1].indexOf("Body")).toBe(pad);
});

test("no text makes the viewer or a card overrun the terminal or pass on a control code", async () => {
  const piece = fc.constantFrom(
    ...[
      "한국어 ",
      "漢字漢字漢字漢字",
      "👩‍👩‍👧",
      "x".repeat(90),
      "\n",
      "\n\n",
      "\t",
      "\r",
      "# ",
      "> ",
      "  - ",
      "\n```\n",
    ],
    ...["\n\n| 가 | b | c |\n|-|-|-|\n| 漢字 | long cell | 3 |\n", "\x1b[2J", "\x1b]0;title\x07", "\x9b2J", "\x1b"],
    ...["&#27;[2J", "&#x9b;2J", "&#7;"],
  );
  const anyText = fc.array(piece, { maxLength: 25 }).map((pieces) => pieces.join(""));
  await fc.assert(
    fc.property(anyText, fc.integer({ min: 12, max: 80 }), (text, width) => {
      const frame = open({ title: text, text, note: text }).viewer.render(width);
      const card = renderCard({ title: "T", text, markdown: text, details: [text] }, theme, 1).render(width);
      expect(frame.length).toBeLessThanOrEqual(17);
      for (const line of [...frame, ...card]) {
        expect(visibleWidth(line)).toBeLessThanOrEqual(width);
        expect(line.replace(/\p{Cc}\[[\d;]*m/gu, "")).not.toMatch(/\p{Cc}/u);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
