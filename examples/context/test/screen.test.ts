import { fileURLToPath } from "node:url";
import { buildSession, createSandbox, hasTmux } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";

const extensions = [fileURLToPath(new URL("..", import.meta.url))];
const LABELS = ["System prompt", "Your messages", "Tool output", "Free", "Limit", "Next:", "read 漢字.ts", "note: yyy"];

test.skipIf(!hasTmux).each([
  { columns: 80, tuiMode: "fullscreen", outputPad: 1 },
  { columns: 20, tuiMode: "regular", outputPad: 0 },
])("the whole map can be read: %o", async ({ columns, ...settings }) => {
  await using box = await createSandbox({ extensions, settings });
  const session = buildSession().user("Look").tool("read", { path: "漢字.ts" }, "x".repeat(200_000));
  // Pi does not draw this message, so any escape code in the terminal would be ours.
  session.customMessage("note", `\x1b]0;INJECTED\x07${"y".repeat(9000)}`, { display: false }).assistant("Done");
  const terminal = await box.terminal({ session, columns });

  terminal.submit("/context");
  const POSITION = / \d+-(\d+)\/(\d+) /;
  let screen = await terminal.waitFor(POSITION);
  expect(screen).toMatch(/Context:[\s\S]*□ □ □[\s\S]*· · ·/);
  if (columns === 80) for (const label of LABELS) expect(screen).toContain(label);
  let seen = screen;
  for (;;) {
    const [position, last, total] = POSITION.exec(screen);
    if (last === total) break;
    terminal.press("PageDown");
    screen = await terminal.waitFor((next) => !next.includes(position) && POSITION.test(next));
    seen += screen;
  }
  for (const label of LABELS) expect(seen).toContain(label);

  terminal.press("Escape");
  await terminal.waitFor((next) => !next.includes("c copy"));
  expect(terminal.raw()).not.toContain("INJECTED");
});

test.skipIf(!hasTmux)("e corrects the narrative, and an undo shows in the chat and the footer", async () => {
  await using box = await createSandbox({ extensions });
  const session = buildSession().user("An early request").assistant("Ok", { contextTokens: 50_000 }).compaction();
  const terminal = await box.terminal({
    session: session.user("Later").assistant("Ok", { contextTokens: 2000 }),
    rows: 50,
  });
  expect(await terminal.waitFor("1.0%/200k")).not.toContain("An early request");

  terminal.submit("/context summary");
  await terminal.waitFor(/Stand-in summary[\s\S]*e edit/);
  terminal.press("e");
  await terminal.waitFor("Correct the narrative");
  terminal.submit(" The port is 8081.");
  await terminal.waitFor("The narrative is corrected");
  terminal.submit("/context summary");
  await terminal.waitFor(/8081[\s\S]*e edit/);
  terminal.press("Escape");
  await terminal.waitFor((next) => !next.includes("c copy"));

  terminal.submit("/context undo");
  await terminal.waitFor(
    /An early request[\s\S]*Later[\s\S]*Compaction undone[\s\S]*Your correction went[\s\S]*\?\/200k/,
  );
  terminal.submit("/context undo");
  await terminal.waitFor("no compaction to undo");
  terminal.submit("/context summary");
  await terminal.waitFor("The model has no summary");
});
