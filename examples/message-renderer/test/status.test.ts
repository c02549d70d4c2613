import { fileURLToPath } from "node:url";
import { buildSession, createSandbox, gate, hasTmux } from "@pi-compact-kit/testkit";
import { expect, test, vi } from "vitest";

vi.setConfig({ testTimeout: 60_000 });

const extensions = [fileURLToPath(new URL("..", import.meta.url))];

test("the model sees a message but not an entry, and neither starts or steers a turn", async () => {
  await using box = await createSandbox({ extensions });
  const reply = gate();
  box.model.onTurn(() => reply.opened);
  const pi = await box.rpc();
  const alone = async () => (await pi.prompt("/status")).notices;
  expect(await alone()).toEqual([{ level: "info", message: expect.stringContaining("No status yet") }]);
  await pi.prompt("/status errors are down");
  expect(await alone()).toEqual([{ level: "info", message: expect.stringContaining("INFO errors are down") }]);
  await pi.prompt("/status ERROR --private only for me");
  expect(await alone()).toEqual([{ level: "info", message: expect.stringContaining("ERROR only for me") }]);
  expect((await pi.prompt("/status only for me —private")).notices).toMatchObject([{ level: "error" }]);
  expect((await pi.prompt("/status warn")).notices).toMatchObject([{ level: "error" }]);

  await pi.send({ type: "prompt", message: "Start" });
  await box.model.waitForRequest(() => true);
  await pi.send({ type: "prompt", message: "/status Warning: it's 90% full" });
  reply.open();
  await pi.waitFor("agent_settled");
  await pi.prompt("Go on");

  expect(box.model.turns).toHaveLength(2);
  expect(box.model.turns[1].text).toContain("it's 90% full");
  expect(box.model.turns[1].text).not.toContain("only for me");
  expect((await pi.entries()).filter(({ customType }) => customType)).toMatchObject([
    { type: "custom_message", content: "errors are down", details: { version: 1, level: "info" } },
    { type: "custom", data: { version: 1, level: "error", text: "only for me" } },
    { type: "custom_message", content: "it's 90% full", details: { version: 1, level: "warn" } },
  ]);
});

test.skipIf(!hasTmux).each([
  { columns: 80, outputPad: 1 },
  { columns: 20, outputPad: 0 },
])("both forms are drawn safely and expand: %o", async ({ columns, outputPad }) => {
  await using box = await createSandbox({ extensions, settings: { outputPad, tuiMode: "regular" } });
  const content = [{ type: "text", text: "array \x1b]0;INJECTED\x07\x1b[2Jtext" }];
  const session = buildSession().user("Hi").assistant("Hello");
  session.customMessage("status-update", content, { details: { level: "constructor" } });
  const terminal = await box.terminal({ session, columns });
  const whole = { scrollback: true };

  terminal.submit(`/status warn ${"漢字".repeat(12)}`);
  await terminal.waitFor("WARN");
  terminal.submit("/status --private error mine");
  const screen = await terminal.waitFor(/\(private\)\s+mine/, whole);
  for (const line of ["INFO array text", "WARN", "ERROR (private)"]) {
    expect(screen).toContain(`\n${" ".repeat(outputPad)}${line}`);
  }
  expect(screen.match(/漢/g)).toHaveLength(12);
  expect(screen).not.toContain("model");

  const styled = terminal.screen({ ...whole, ansi: true });
  const colours = ["INFO", "WARN", "ERROR"].map((level) => new RegExp(`.*\\[(38;[\\d;]+)m.*${level}`).exec(styled)[1]);
  expect(new Set(colours).size).toBe(3);

  terminal.press("C-o");
  await terminal.waitFor(/·\s+sent\s+to\s+the\s+model[\s\S]*not\s+sent\s+to\s+the\s+model/, whole);
  expect(terminal.raw()).not.toContain("INJECTED");
});
