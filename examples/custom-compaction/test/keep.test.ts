import { fileURLToPath } from "node:url";
import { buildSession, createSandbox, hasTmux, sessionControl } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";

const extensions = [fileURLToPath(new URL("..", import.meta.url)), sessionControl];
const started = () => buildSession().user("Hello").assistant("Hi");

test("notes are pinned, dropped and listed, follow the branch and survive a resume, with no model call", async () => {
  await using box = await createSandbox({ extensions, models: [{ id: "small", contextWindow: 16_000 }] });
  const session = started();
  const pi = await box.rpc({ session });
  const keep = async (args) => (await pi.prompt(`/keep ${args}`)).notices.at(-1);

  await keep("On a branch that is left");
  await pi.navigate(session.lastId);
  expect((await keep("")).message).toContain("Nothing is pinned");
  for (const note of ["Use tabs", "No force pushes", "한국어로 답할 것"]) await keep(note);
  expect(await keep("--drop 2")).toEqual({
    level: "info",
    message: "Dropped note 2: No force pushes\nThe model's summary changes at the next compaction.",
  });
  expect(await keep("--drop 3")).toMatchObject({ level: "error" });
  expect(await keep("x".repeat(1800))).toEqual({ level: "error", message: expect.stringContaining("limit is 400") });

  const resume = await pi.sessionFile();
  await pi.close();
  expect((await box.print("/keep", { resume })).stderr).toContain("1. Use tabs\n2. 한국어로 답할 것\n");
  expect(box.model.requests).toEqual([]);
});

test.skipIf(!hasTmux)("Tab completes --drop, and a refused note goes back into the editor", async () => {
  await using box = await createSandbox({
    extensions,
    agentFiles: { "compact-kit.json": { compaction: { recordTokens: 200 } } },
  });
  const terminal = await box.terminal({ session: started() });
  terminal.submit("/keep Use tabs");
  await terminal.waitFor("Pinned note 1: Use tabs");

  terminal.type("/keep --d");
  await terminal.waitFor(/--drop 1 +Use tabs/);
  terminal.press("Tab");
  await terminal.waitFor("/keep --drop 1");
  terminal.press("Enter");
  await terminal.waitFor("Dropped note 1: Use tabs");

  terminal.submit(`/keep ${"too long ".repeat(50)}THE END`);
  const screen = await terminal.waitFor(/Not pinned.*\/keep too long.*THE END/s);
  expect(screen).toContain("limit is 100");
});
