import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSession, createSandbox, gate, hasTmux } from "@pi-compact-kit/testkit";
import { expect, test, vi } from "vitest";

vi.setConfig({ testTimeout: 60_000 });

const extensions = [fileURLToPath(new URL("..", import.meta.url))];
const session = buildSession().user("Fix the parser").assistant("The parser is fixed.");
const LINES = Array.from({ length: 80 }, (_, index) => `- L${index + 1}. 한국어 漢字 stand-in`);
const CLEAN = `Opening words\n\n${LINES.join("\n")}`;
const SUMMARY = CLEAN.replace("words", "\x1b]0;INJECTED\x07\x1b[2Jwords");

test.skipIf(!hasTmux).each([
  { columns: 80, tuiMode: "fullscreen", outputPad: 1 },
  { columns: 20, tuiMode: "fullscreen", outputPad: 0 },
  { columns: 20, tuiMode: "regular", outputPad: 1 },
])("streams, and every line can be read: %o", async ({ columns, ...settings }) => {
  await using box = await createSandbox({ extensions, settings });
  const finish = gate();
  box.model.onSummary({ text: SUMMARY, chunks: 10, holdUntil: finish.opened });
  const terminal = await box.terminal({ session, columns });
  const indent = " ".repeat(settings.outputPad);

  terminal.submit("/summarize");
  expect(await terminal.waitFor(/L2\.[\s\S]*esc cancel/)).toContain(`\n${indent}Opening words`);
  finish.open();

  let screen = await terminal.waitFor(/esc close/);
  const seen = new Set();
  for (;;) {
    for (const [line] of screen.matchAll(/L\d+\./g)) seen.add(line);
    const [position, last, total] = /\d+-(\d+)\/(\d+)/.exec(screen);
    if (last === total) break;
    terminal.press("PageDown");
    screen = await terminal.waitFor((next) => !next.includes(` ${position} `) && /esc close/.test(next));
  }
  expect(seen.size).toBe(80);

  terminal.press("Escape");
  const card = new RegExp(`\\n${indent}ctrl\\+o to expand`);
  await terminal.waitFor((next) => !next.includes("scroll") && card.test(next), { scrollback: true });
  terminal.press("C-o");
  await terminal.waitFor(/L80\.[\s\S]*Written by/);
  expect(terminal.raw()).not.toContain("INJECTED");
});

test.skipIf(!hasTmux)("Esc cancels, a mistake is given back, and the viewer copies and saves", async () => {
  await using box = await createSandbox({ extensions, projectFiles: { "old.md": "mine" } });
  box.model.onSummary([{ text: "Half a summary", holdUntil: gate().opened }, SUMMARY]);
  const terminal = await box.terminal({ session });

  terminal.submit("/summarize");
  await terminal.waitFor("Half a summary");
  terminal.press("Escape");
  expect(await terminal.waitFor("/summarize was cancelled")).not.toContain("Half a summary");

  terminal.submit("/summarize --otu a.md my long focus");
  await terminal.waitFor(/Unknown flag --otu[\s\S]*\/summarize --otu a.md my long focus/);
  terminal.press("C-u");

  terminal.submit("/summarize");
  await terminal.waitFor("c copy");
  // With no display, Pi on Linux copies through the terminal. Elsewhere this would replace the real clipboard.
  if (process.platform === "linux") {
    terminal.press("c");
    await terminal.waitFor(
      (screen) => screen.includes("Copied") && terminal.raw().includes(Buffer.from(CLEAN).toString("base64")),
    );
  }

  const saveAs = async (name) => {
    terminal.press("s");
    await terminal.waitFor("Save to which file?");
    terminal.submit(name);
  };
  await saveAs("old.md");
  await terminal.waitFor("Replace this file?");
  terminal.press("Escape");
  await terminal.waitFor(/already\s+exists/);
  await saveAs("my notes.md");
  await terminal.waitFor("Saved to");
  expect(readFileSync(join(box.cwd, "old.md"), "utf8")).toBe("mine");
  expect(readFileSync(join(box.cwd, "my notes.md"), "utf8")).toBe(`${CLEAN}\n`);
});
