import { existsSync, lstatSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSession, createSandbox, hasTmux, sessionControl } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";

const extensions = [fileURLToPath(new URL("..", import.meta.url)), sessionControl];
const say = async (pi, args = "") =>
  (await pi.prompt(`/auto-compact ${args}`)).notices.map(({ message }) => message).join("\n");
const globalFile = (box) => join(box.agentDir, "compact-kit.json");

test("session settings survive a reload, a move in the tree and a restart, but not a new session", async () => {
  await using box = await createSandbox({ extensions });
  const session = buildSession().filler({ tokens: 3000 });
  const pi = await box.rpc({ session });
  for (const args of ["threshold 30%", " Threshold  150K ", "exclude loop*", "include", "off"]) await say(pi, args);
  await pi.navigate(session.entries[1].id);
  await pi.reload();
  const expected = /turned off for this session.*Threshold: 150K \(session\)/s;
  expect(await say(pi)).toMatch(expected);
  const resume = await pi.sessionFile();
  await pi.close();

  const again = await box.rpc({ resume });
  expect(await say(again)).toMatch(expected);
  expect(await say(again, "on")).toContain("Next: Compacts after");
  expect(await say(again, "models")).toBe(
    "loop*: excluded (session)\nloopback/main: included (session)\nall models: threshold 150K (session)",
  );
  await again.send({ type: "new_session" });
  expect(await say(again)).toMatch(/Summarizer: Pi's own.*Threshold: 100K \(auto, default\)/s);
  expect(existsSync(globalFile(box))).toBe(false);
});

test("--global and --project write the files, keep comments and links, and show what outranks them", async () => {
  await using box = await createSandbox({
    extensions,
    projectFiles: { "dotfile.json": '\uFEFF// mine\r\n{ "autoCompact": { "threshold": "70%", }, }' },
  });
  symlinkSync(join(box.cwd, "dotfile.json"), globalFile(box));
  const pi = await box.rpc();
  expect(await say(pi)).toContain("140K (70%, global)");
  expect(await say(pi, "threshold 40% --project")).toContain("80K (40%, project)");
  expect(await say(pi, "threshold 60% --global")).toContain("80K (40%, project)");

  expect(await say(pi, "exclude loopback/* --global")).toContain("excluded in the global config");
  expect(await say(pi, "include --project")).toContain("Next: Compacts after");
  expect(JSON.parse(readFileSync(join(box.cwd, ".pi/compact-kit.json"), "utf8"))).toEqual({
    version: 1,
    autoCompact: { threshold: "40%", exclude: ["!loopback/main"] },
  });
  await say(pi, "include loopback/* --global");
  expect(readFileSync(globalFile(box), "utf8")).toMatch(/^\/\/ mine\r\n.*"60%",\s*"exclude": \[\s*\]/s);
  expect(lstatSync(globalFile(box)).isSymbolicLink()).toBe(true);
});

test("a mistyped command changes nothing, and an exclusion that matches no model is warned of", async () => {
  await using box = await createSandbox({
    extensions,
    agentFiles: { "compact-kit.json": { autoCompact: { exclude: ["opnai/*"] } } },
  });
  const pi = await box.rpc();
  expect(pi.notices).toEqual([
    { level: "warning", message: expect.stringContaining("No known model matches opnai/*") },
  ]);
  const before = await pi.entries();
  for (const args of ["of", "threshold 60", "off --glob"]) {
    expect((await pi.prompt(`/auto-compact ${args}`)).notices).toEqual([
      { level: "error", message: expect.stringContaining("Expected") },
    ]);
  }
  expect(await pi.entries()).toEqual(before);
  expect(await say(pi, "exclude loopbak/main")).toContain("No known model matches loopbak/main");
  expect(box.model.requests).toEqual([]);
});

test.each([
  ["cannot be parsed", '{ "autoCompact": { "enabled": false ', /compact-kit.json: close brace expected at line 1/],
  ["is too large", `{}${" ".repeat(300_000)}`, /at most 256 KB/],
])(
  "a config that %s is never overwritten, and holds auto-compact back until it is fixed",
  async (_name, text, message) => {
    await using box = await createSandbox({ extensions, agentFiles: { "compact-kit.json": text } });
    const pi = await box.rpc({ session: buildSession().filler({ tokens: 120_000 }) });
    await pi.prompt("hi");
    expect(pi.notices).toEqual([{ level: "warning", message: expect.stringMatching(message) }]);
    expect(await say(pi, "on --global")).toContain("was not changed");
    expect(readFileSync(globalFile(box), "utf8")).toBe(text);
    expect(await pi.compactions()).toEqual([]);

    writeFileSync(globalFile(box), "{}");
    await pi.prompt("again");
    expect(await pi.compactions()).toHaveLength(1);
  },
);

test("an untrusted project's config is ignored, and is not written", async () => {
  const projectFiles = { ".pi/settings.json": {}, ".pi/compact-kit.json": { autoCompact: { threshold: "10%" } } };
  await using box = await createSandbox({ extensions, projectFiles });
  const pi = await box.rpc();
  expect(await say(pi)).toContain("100K (auto, default)");
  expect(await say(pi, "off --project")).toContain("not trusted");
  expect(await say(await box.rpc({ args: ["--approve"] }))).toContain("20K (10%, project)");
});

test("two processes that write the global config at once both keep their changes", async () => {
  await using box = await createSandbox({ extensions });
  const both = [await box.rpc(), await box.rpc()];
  const patterns = both.map((_, who) => Array.from({ length: 8 }, (_, index) => `p${who}/m${index}`));
  await Promise.all(both.flatMap((pi, who) => patterns[who].map((pattern) => say(pi, `exclude ${pattern} --global`))));
  expect(JSON.parse(readFileSync(globalFile(box), "utf8")).autoCompact.exclude.sort()).toEqual(patterns.flat());
});

test("print mode prints the status and the help, and fails on a mistake", async () => {
  await using box = await createSandbox({ extensions });
  expect((await box.print("/auto-compact of")).code).toBe(1);
  const session = buildSession().user("hi").assistant("AN OLD REPLY");
  const { code, stdout } = await box.print(["/auto-compact status", "/auto-compact --help"], { session });
  expect(code).toBe(0);
  expect(stdout).toMatch(/^Context: .*Threshold: 100K.*Usage: /s);
  expect(stdout).not.toContain("AN OLD REPLY");
});

test.skipIf(!hasTmux)("arguments complete with Tab, and the footer follows", async () => {
  await using box = await createSandbox({ extensions });
  const term = await box.terminal();
  await term.waitFor("auto-compact at 100K");
  term.type("/auto-compact thr");
  await term.waitFor("Set it: 60%");
  term.press("Tab");
  await term.waitFor("/auto-compact threshold");
  term.type(" 25%");
  await term.waitFor("threshold 25%");
  term.press("Enter");
  await term.waitFor("auto-compact at 50K");
});
