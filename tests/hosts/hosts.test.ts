import { cpSync, mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { toolLoop } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";
import {
  ALL,
  AUTO,
  CUSTOM,
  expectClean,
  history,
  nextCard,
  OLDEST_PI,
  paced,
  sandbox,
  say,
  start,
  written,
} from "../kit.ts";

const installed = (path) => realpathSync(fileURLToPath(new URL(path, import.meta.url)));

test.each([
  ["in order", { extensions: ALL }],
  [
    "in reverse order, over Anthropic Messages",
    { extensions: ALL.toReversed(), models: [{ id: "main", api: "anthropic-messages" }] },
  ],
  ["on Pi 1.9.1", { extensions: ALL, pi: OLDEST_PI }],
])("all six work together %s", async (_name, options) => {
  const { pi, model } = await start({ tokens: 92_000, ...options });
  await pi.prompt("/keep Ship on Friday");
  await pi.prompt("/status warn the build is slow");
  model.onTurn(paced(pi, toolLoop({ calls: 12, tokens: 1500 })));
  await pi.prompt("work");
  await nextCard(pi);
  expect(await say(pi, "/recall vendor folder")).toContain("Never touch the vendor folder.");
  await pi.prompt("/summarize");
  expect(model.summaries.at(-1).text).toMatch(/Ship on Friday[\s\S]*Never touch the vendor folder/);
  const since = model.turns.length;
  await pi.prompt("/handoff --yes --send finish the job");
  const first = await model.waitForRequest(({ kind, index }) => kind === "turn" && index === since);
  expect(first.text).toMatch(/Ship on Friday[\s\S]*Never touch the vendor folder/);
  expect(pi.notices.filter(({ level }) => level === "error")).toEqual([]);
  expectClean(pi, model);
});

test("a command with a line break after its name runs, and does not go to the model", async () => {
  const box = await sandbox();
  const { stdout } = await box.print(["/keep\nUse tabs", "/auto-compact\tmodels"]);
  expect(stdout).toMatch(/^Pinned note 1: Use tabs\n(.*\n)?No exclusions or overrides.\n$/);
  expect(box.model.requests).toEqual([]);
});

test("on a Pi that is too old, the kit names the version once and stays out of the way", async () => {
  const { pi, model } = await start({
    extensions: ALL,
    tokens: 120_000,
    pi: installed("../node_modules/pi-unsupported"),
  });
  await pi.prompt("hi");
  expect(pi.notices).toEqual([{ level: "warning", message: expect.stringMatching(/needs Pi 1\.8\.0.*1\.6\.0/) }]);
  expect((await pi.send({ type: "compact" })).summary).not.toContain("session_record");
  expectClean(pi, model);
});

test("a build of Pi with another name gets its own folders", async () => {
  const box = await sandbox({ projectFiles: { ".acme/compact-kit.json": { autoCompact: { threshold: "30%" } } } });
  const original = installed("../../node_modules/@earendil-works/pi-coding-agent");
  const rebranded = join(box.home, "acme");
  mkdirSync(rebranded);
  for (const name of readdirSync(original).filter((one) => one !== "package.json"))
    symlinkSync(join(original, name), join(rebranded, name));
  const manifest = JSON.parse(readFileSync(join(original, "package.json"), "utf8"));
  writeFileSync(
    join(rebranded, "package.json"),
    JSON.stringify({ ...manifest, piConfig: { name: "acme", configDir: ".acme" } }),
  );
  cpSync(box.agentDir, join(box.home, ".acme/agent"), { recursive: true });

  const pi = await box.rpc({ env: { PI_PACKAGE_DIR: rebranded } });
  expect(await say(pi, "/auto-compact")).toContain("60K (30%, project)");
  expect(await say(pi, "/auto-compact off --global")).toContain(join(box.home, ".acme/agent/compact-kit.json"));
});

test("a second copy of an extension says what to do, and only one of them works", async () => {
  const box = await sandbox();
  const copies = [AUTO, CUSTOM].map((path) =>
    box.writeExtension(basename(path), `export { default } from ${JSON.stringify(`${path}/src/index.ts`)};`),
  );
  const pi = await box.rpc({ session: history(120_000), extensions: copies });
  expect(pi.notices.map(({ message }) => message)).toEqual(
    Array(2).fill(expect.stringMatching(/loaded twice.*pi remove/)),
  );
  await pi.prompt("one");
  await written(pi);
  await pi.prompt("hi");
  expect(await say(pi, "/auto-compact")).toContain("1 compaction: 1 by auto-compact");
  expect(box.model.summaries).toHaveLength(1);
});

test("of two compactors under different names, and of a hook-only extension loaded twice, one runs", async () => {
  const box = await sandbox();
  const core = installed("../../packages/core/src");
  const source = `import { registerCompactor } from "${core}/compaction/index.ts";
    import { defineExtension } from "${core}/host/index.ts";
    export default defineExtension("mine", (pi) => registerCompactor(pi, { prompt: () => "MINE" }));`;
  const pi = await box.rpc({
    session: history(120_000),
    extensions: ["one", "two"].map((name) => box.writeExtension(name, source)),
  });
  await pi.prompt("one");
  await written(pi);
  await pi.prompt("hi");
  expect(pi.notices.map(({ message }) => message)).toEqual([
    expect.stringMatching(/More than one extension writes.*pi config/),
    expect.stringContaining("mine is loaded twice"),
  ]);
  expect(box.model.summaries).toHaveLength(1);
  expect(await pi.compactions()).toHaveLength(1);
});

test("when another extension has our tool's or command's name, Pi starts and the user is told", async () => {
  const box = await sandbox();
  const rival = box.writeExtension(
    "rival",
    `export default (pi) => {
      pi.registerCommand("keep", { handler: async () => {} });
      pi.registerTool({ name: "recall_history", label: "r", description: "Theirs", parameters: { type: "object" }, execute() {} });
    };`,
  );
  const pi = await box.rpc({ extensions: [rival] });
  expect(pi.notices.map(({ message }) => message)).toEqual([
    expect.stringMatching(/Use \/keep:1 \(.*custom-compaction.*\) or \/keep:2 \(.*rival/),
    expect.stringMatching(/rival.ts already has a tool named recall_history/),
  ]);
  expect(await say(pi, "/keep a private note")).toContain("Use /keep:1");
  expect(box.model.requests).toEqual([]);
});

test("a project that Pi never asked about cannot choose who gets the conversation", async () => {
  const config = { summarizer: { models: ["elsewhere/model"] }, compaction: { instructions: "INJECTED" } };
  const box = await sandbox({
    models: [{ id: "main" }, { provider: "elsewhere", id: "model" }],
    projectFiles: { ".pi/compact-kit.json": config },
  });
  const pi = await box.rpc({ session: history(30_000) });
  await pi.send({ type: "compact" });
  expect(pi.notices).toEqual([{ level: "warning", message: expect.stringContaining("/trust") }]);
  await (await box.rpc({ session: history(30_000), args: ["--approve"] })).send({ type: "compact" });
  expect(box.model.summaries.map(({ provider, text }) => [provider, text.includes("INJECTED")])).toEqual([
    ["loopback", false],
    ["elsewhere", true],
  ]);
});

test("files that a pull adds during the session do not make the project trusted", async () => {
  const { box, pi, model } = await start({
    tokens: 30_000,
    models: [{ id: "main" }, { provider: "elsewhere", id: "model" }],
  });
  mkdirSync(join(box.cwd, ".pi"));
  writeFileSync(join(box.cwd, ".pi/settings.json"), "{}");
  writeFileSync(join(box.cwd, ".pi/compact-kit.json"), JSON.stringify({ summarizer: { models: ["elsewhere/model"] } }));
  await pi.send({ type: "compact" });
  expect(model.summaries.map(({ provider }) => provider)).toEqual(["loopback"]);
});

test("nor can such a project turn narratives back on, and defaultProjectTrust never ignores all of it", async () => {
  const projectFiles = {
    ".pi/compact-kit.json": { autoCompact: { threshold: "10%" }, compaction: { narrative: true } },
  };
  const { pi, model } = await start({ tokens: 30_000, projectFiles, config: { compaction: { narrative: false } } });
  await pi.send({ type: "compact" });
  expect(model.summaries).toEqual([]);
  const wary = await start({ projectFiles, settings: { defaultProjectTrust: "never" } });
  expect(await say(wary.pi, "/auto-compact")).toContain("100K (auto, default)");
});

test("a config that cannot be read sends nothing to a summarizer, and the session still does not get stuck", async () => {
  const { pi, model } = await start({ tokens: 190_000, config: '{ "compaction": { "narrative": false ' });
  await expect(pi.send({ type: "compact" })).rejects.toThrow();
  expect(pi.notices.at(-1).message).toContain("compact-kit.json has an error");
  await pi.prompt("go on");
  expect(model.turns[0].inputTokens).toBeLessThan(40_000);
  expect(model.summaries).toEqual([]);
});
