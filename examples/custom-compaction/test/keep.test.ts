import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import {
  buildSession,
  createSandbox,
  emitTool,
  gate,
  hasTmux,
  sessionControl,
  toolLoop,
} from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";
import { applyKeep } from "../src/keep-arguments.ts";
import { addToInstructions } from "../src/keep-file.ts";

const extensions = [fileURLToPath(new URL("..", import.meta.url)), sessionControl];
const NOTES_ALONE = `
  import { registerKeep } from ${JSON.stringify(fileURLToPath(new URL("../src/keep.ts", import.meta.url)))};
  export default registerKeep;`;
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
    message: "Dropped note 2: No force pushes",
  });
  expect(await keep("--drop 3")).toMatchObject({ level: "error" });
  expect(await keep("x".repeat(1800))).toEqual({ level: "error", message: expect.stringContaining("limit is 400") });

  const resume = await pi.sessionFile();
  await pi.close();
  const listed = "Pinned notes:\n1. Use tabs\n2. 한국어로 답할 것\n";
  expect(await box.print("/keep", { resume })).toEqual({ code: 0, stdout: listed, stderr: "" });
  expect(await box.print("/keep --help", { resume })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("--drop"),
  });
  expect(box.model.requests).toEqual([]);
});

test("--project adds a note once to the file that Pi loads, with its line ends, and a new session has it", async () => {
  const original = "\ufeff# Never\r\n\r\n* Force  push.";
  await using box = await createSandbox({
    extensions,
    agentFiles: { "AGENTS.md": "Global" },
    projectFiles: { "CLAUDE.md": original },
  });
  const [claude, agents] = ["CLAUDE.md", "AGENTS.md"].map((name) => join(box.cwd, name));
  const pi = await box.rpc({ session: started() });
  const keep = async (args) => (await pi.prompt(`/keep ${args}`)).notices.at(-1).message;

  expect(await keep("--project Use pnpm")).toBe(`Pinned note 1: Use pnpm\nAdded it to ${claude}.`);
  await keep("Deploy:\nFridays only");
  for (const again of ['—Project "use  PNPM."', "--project force push"])
    expect(await keep(again)).toContain("already has");
  expect(await keep("--project Deploy:\nFridays only")).toMatch(/already pinned.*Added it/s);
  for (const bad of ["--project", "--project --drop 1", "Use tabs --project"])
    expect(await keep(bad)).toMatch(/--project (takes|before)/);
  expect(readFileSync(claude, "utf8")).toBe(
    `${original}\r\n\r\n## Pinned notes\r\n\r\n- Use pnpm\r\n- Deploy:\r\n  Fridays only\r\n`,
  );
  expect(existsSync(agents)).toBe(false);
  await pi.send({ type: "new_session" });
  await pi.prompt("Hello");
  expect(box.model.turns[0].text).toContain("- Use pnpm");

  rmSync(claude);
  symlinkSync(join(box.agentDir, "settings.json"), claude);
  expect(await keep("--project Use tabs")).toMatch(/^Not pinned.*outside the project/);
  expect(await keep("")).toContain("Nothing is pinned");
  rmSync(claude);
  writeFileSync(join(box.cwd, "../AGENTS.md"), "For every project");
  expect(await keep("--project Use tabs")).toContain(`Created ${agents}`);
  expect(readFileSync(agents, "utf8")).toBe("## Pinned notes\n\n- Use tabs\n");

  execFileSync("git", ["init", "-q"], { cwd: box.cwd });
  mkdirSync(join(box.cwd, "sub"));
  expect(await addToInstructions(join(box.cwd, "sub"), "No emoji")).toBe(`Added it to ${agents}.`);
});

/** For each request, what it says about the notes that the one before did not. Each must extend the one before. */
function newsByRequest({ model }) {
  return model.turns.map(({ text }, index) => {
    const before = model.turns[index - 1]?.text ?? "";
    expect(text.slice(0, before.length)).toBe(before);
    const added = text.slice(before.length);
    return [...added.matchAll(/has (pinned|withdrawn) these.*\n- (.*)/g)].map(([, verb, note]) => `${verb} ${note}`);
  });
}

test("the next request tells of a change, once, after a restart too, and print mode still prints the reply", async () => {
  await using box = await createSandbox({ extensions });
  const resume = box.addSession(started());
  const first = await box.print(["/keep A typo", "/keep --drop 1", "Go", "/keep Never push to main"], { resume });
  expect(first.stdout).toMatch(/Pinned note 1: Never push to main\nok\n$/);
  await box.print(["Go", "Go", "/keep --drop 1", "Go", "Go"], { resume });
  expect(newsByRequest(box)).toEqual([[], ["pinned Never push to main"], [], ["withdrawn Never push to main"], []]);
});

test("inside a run it reaches the next request, be that a tool's, a retry or a follow-up, and starts none", async () => {
  await using box = await createSandbox({ extensions: [...extensions, emitTool] });
  const pi = await box.rpc();
  const [call] = toolLoop({ calls: 1, tokens: 10 });
  const pinning = (note, reply) => async () => {
    await pi.prompt(`/keep ${note}`);
    if (note === "three") await pi.send({ type: "follow_up", message: "And then" });
    return reply;
  };
  box.model.onTurn([
    pinning("one", { toolCalls: [...call.toolCalls, ...call.toolCalls] }),
    pinning("two", { status: 503 }),
    pinning("three", "done"),
    pinning("four", "done"),
  ]);
  await pi.prompt("/keep zero");
  await pi.prompt("Go");
  expect(newsByRequest(box)).toEqual([["pinned zero"], ["pinned one"], ["pinned two"], ["pinned three"]]);
  expect((await pi.branch()).at(-1).message.role).toBe("assistant");
});

test("a note pinned while a summary is written inside a run is there when the run goes on", async () => {
  await using box = await createSandbox({ settings: { compaction: { reserveTokens: 150_000 } } });
  const writing = gate();
  box.model.onSummary(() => writing.opened);
  box.model.onTurn(toolLoop({ calls: 1, tokens: 10_000 }));
  const session = started().filler({ tokens: 44_000 });
  // Without the rest of the extension, Pi writes the summary, and leaves the notes out.
  const pi = await box.rpc({ session, extensions: [await box.writeExtension("notes", NOTES_ALONE), emitTool] });
  const run = pi.prompt("Go");
  await box.model.waitForRequest(({ kind }) => kind === "summary");
  await pi.prompt("/keep Never push to main");
  writing.open();
  await run;
  expect(box.model.turns.map(({ text }) => text.split("Never push to main").length - 1)).toEqual([0, 1]);
});

test("a note that the summary holds is not repeated, and can be withdrawn", async () => {
  await using box = await createSandbox({ extensions });
  const pi = await box.rpc({ session: started().filler({ tokens: 60_000 }) });
  await pi.prompt("/keep Never push to main");
  await pi.send({ type: "compact" });
  for (const text of ["Go", "/keep --drop 1", "Go"]) await pi.prompt(text);
  expect(box.model.turns[0].text).toContain("Never push to main");
  expect(newsByRequest(box)).toEqual([[], ["withdrawn Never push to main"]]);
});

test("pinning while idle leaves Pi warming the cache", async () => {
  await using box = await createSandbox({
    settings: { cacheWarming: "idle" },
    models: [{ id: "main", promptCache: { short: 12 }, cost: { input: 30, cacheWrite: 37.5 } }],
  });
  const session = started().compaction({ summary: "Earlier work" }).filler({ tokens: 40_000 });
  const pi = await box.rpc({ session, extensions: [await box.writeExtension("notes", NOTES_ALONE)] });
  await pi.prompt("Go");
  await pi.prompt("/keep Never push to main");
  const { entry } = await pi.waitFor(({ entry }) => entry?.kind === "cache_warm", { since: pi.events.length });
  expect(entry.usage.cacheRead).toBeGreaterThan(40_000);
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

test.for(["--drop 2", " --DROP=2 ", "—drop #2", "--drop 2, 2", '--drop "2"'])("/keep %s drops the second", (args) => {
  expect(applyKeep(["a", "b", "c"], args, 6000).notes).toEqual(["a", "c"]);
});

test.for([
  "--drop",
  "--drop 0",
  "--drop 1 9",
  "--drop 1.5",
  "--drop all",
  "--dorp 1",
  "--projet x",
  "—porject x",
  '""',
])("/keep %s is refused with a hint", (args) => expect(() => applyKeep(["a", "b"], args, 6000)).toThrow(/--drop/));

test.for([
  ['"Use tabs"', "Use tabs"],
  ['"a" or "b"', '"a" or "b"'],
  ["--force is forbidden", "--force is forbidden"],
  ["--dropdown stays closed", "--dropdown stays closed"],
  ["one\r\ntwo", "one\ntwo"],
])("/keep %j pins %j", ([args, note]) => {
  expect(applyKeep([], args, 6000).notes).toEqual([note]);
});

test("a note is pinned once, and refused past either limit", () => {
  expect(applyKeep(["a"], "a", 6000).notes).toBeUndefined();
  expect(() => applyKeep([], "x".repeat(2001), 6000)).toThrow("2001 characters and the limit is 2000");
  expect(() => applyKeep(["x".repeat(1000)], "y".repeat(600), 800)).toThrow("the limit is 400");
});
