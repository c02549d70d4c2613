import { fileURLToPath } from "node:url";
import { buildSession, createSandbox, gate, hasTmux } from "@pi-compact-kit/testkit";
import { expect, test, vi } from "vitest";

vi.setConfig({ testTimeout: 60_000 });

const extensions = [fileURLToPath(new URL("..", import.meta.url))];
const session = buildSession().user("Fix the \x1b]0;INJECTED\x07parser").assistant("The parser is fixed.");
const BRIEFING = "Stand-in 한국어 \x1b]0;INJECTED\x07briefing";
const LONG = `${BRIEFING}\n\n${"- a point\n".repeat(60)}- the end`;

test.skipIf(!hasTmux).each([
  { columns: 80, tuiMode: "fullscreen", outputPad: 1 },
  { columns: 20, tuiMode: "regular", outputPad: 0 },
])("streams, cancels on Esc, and sends what was reviewed: %o", async ({ columns, ...settings }) => {
  await using box = await createSandbox({ extensions, settings });
  box.model.onSummary([{ text: BRIEFING, holdUntil: gate().opened }, LONG]);
  box.model.onTurn("New reply");
  const terminal = await box.terminal({ session, columns });
  const indent = " ".repeat(settings.outputPad);

  terminal.submit("/handoff 漢字 tests");
  expect(await terminal.waitFor("briefing")).toContain(`\n${indent}Stand-in 한국어`);
  terminal.press("Escape");
  await terminal.waitFor("cancelled");

  terminal.press("Up", "Enter");
  expect(await terminal.waitFor(/Review[\s\S]*Stand-in/)).not.toContain("the end");
  terminal.press("Escape");
  expect(await terminal.waitFor(/No\s+new\s+session/)).toMatch(
    new RegExp(`^${indent}/\\S+\\s+reopens\\s+the\\s+newest`, "m"),
  );

  terminal.submit("/handoff");
  await terminal.waitFor(/Review[\s\S]*Stand-in/);
  terminal.type("e");
  await terminal.waitFor("the end");
  terminal.submit(" edited");
  expect(await terminal.waitFor(/Handed over[\s\S]*unsent[\s\S]*漢字 tests/)).not.toContain("a point");
  terminal.press("C-o");
  await terminal.waitFor(/a point|session_record/);
  terminal.press("Enter");
  await terminal.waitFor("New reply");
  expect(box.model.turns[0].messages).toMatchObject([{ text: expect.stringMatching(/end edited.*\n漢字 tests$/s) }]);
  expect(box.model.summaries).toHaveLength(2);
  expect(box.model.turns[0].text).not.toContain("INJECTED");
});

test.skipIf(!hasTmux)("Pi still takes input after the session is replaced during the review", async () => {
  await using box = await createSandbox({ extensions });
  const replacer = box.writeExtension(
    "replacer",
    `export default (pi) => {
      pi.registerCommand("replace", { handler: (_args, ctx) => ctx.newSession() });
      pi.on("session_start", (_event, ctx) => void ctx.ui.onTerminalInput((key) => {
        if (key === "%") pi.sendUserMessage("/replace", { expandPromptTemplates: true });
        return { consume: key === "%" };
      }));
    }`,
  );
  box.model.onTurn("New reply");
  const terminal = await box.terminal({ session, extensions: [replacer] });
  terminal.submit("/handoff add tests");
  await terminal.waitFor("Review");
  terminal.type("%");
  await terminal.waitFor((screen) => !/Review|Handoff draft/.test(screen));
  terminal.submit("Hello");
  await terminal.waitFor("New reply");
  expect(box.model.turns[0].messages).toMatchObject([{ text: "Hello" }]);
});

test.skipIf(!hasTmux).each([80, 20])("the agent's handoff asks first, at %i columns", async (columns) => {
  await using box = await createSandbox({ extensions });
  const goal = `Write docs. ${"Say more. ".repeat(200)}`.trim();
  const call = { toolCalls: [{ name: "handoff", arguments: { goal } }] };
  box.model.onTurn([call, "Staying", call, "New reply"]);
  const terminal = await box.terminal({ session, columns });
  const question = /fresh\s+session\?\s+Write docs[\s\S]*Yes\s+No/;

  terminal.submit("Move on");
  await terminal.waitFor(question);
  terminal.press("Escape");
  await terminal.waitFor("Staying");
  expect(box.model.turns[1].messages.at(-1).text).toContain("chose to stay");
  expect(box.model.summaries).toEqual([]);

  terminal.submit("Now do");
  await terminal.waitFor(question);
  terminal.press("Enter");
  await terminal.waitFor("New reply");
  expect(box.model.turns[3].messages).toMatchObject([{ text: expect.stringContaining(goal) }]);
});

test.skipIf(!hasTmux)(
  "in an empty session it offers the project's sessions, and Esc gives the command back",
  async () => {
    await using box = await createSandbox({ extensions });
    box.addSession(session);
    box.addSession(buildSession().user("Paint the shed").assistant("Painted."));
    box.model.onTurn("New reply");
    const terminal = await box.terminal();

    terminal.submit("/handoff --yes --send add tests");
    await terminal.waitFor(/Hand off from[\s\S]*Paint the shed/);
    terminal.press("Escape");
    await terminal.waitFor(/No session was chosen[\s\S]*--send add tests/);
    terminal.press("Enter");
    await terminal.waitFor("Paint the shed");
    terminal.type("parser");
    await terminal.waitFor((screen) => !screen.includes("Paint the shed"));
    terminal.press("Enter");
    await terminal.waitFor("New reply");
    expect(box.model.turns[0].text).toContain("The parser is fixed.");
    expect(box.model.turns[0].text).not.toContain("shed");
  },
);
