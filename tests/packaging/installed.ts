import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { buildSession, createSandbox } from "@pi-compact-kit/testkit";
import { expect } from "vitest";
import { reuseCompiled } from "./compiled.ts";
import { npmEnv } from "./shell.ts";

const STAND_IN = "Stand-in summary";
const env = npmEnv();

/** A user's Pi with no extensions. Its summarizer's window is small, so that summaries are made in chunks. */
export function emptyPi() {
  return createSandbox({
    models: [{ id: "main" }, { id: "small", contextWindow: 16_000 }],
    agentFiles: { "compact-kit.json": { summarizer: { models: ["loopback/small"] } } },
  });
}

export async function install(box, source, extraEnv = {}) {
  const result = await box.run(["install", source], { env: { ...env, ...extraEnv }, timeoutMs: 240_000 });
  expect(result.code, result.stdout + result.stderr).toBe(0);
  reuseCompiled(/^(npm|git):/.test(source) ? box.agentDir : resolve(box.cwd, source));
}

/** Between them, these reach every dependency that the library loads on first use. */
const EXTENSIONS = {
  "auto-compact": {
    commands: ["auto-compact"],
    async use(pi, box) {
      await pi.prompt("/auto-compact threshold 60% --global");
      expect(readFileSync(join(box.agentDir, "compact-kit.json"), "utf8")).toContain('"60%"');
    },
  },
  "message-renderer": {
    commands: ["status"],
    async use(pi, _box, own) {
      await pi.prompt("/status warn The disk is full");
      expect((await pi.branch()).at(-1)).toMatchObject({
        customType: own("status-update"),
        content: "The disk is full",
      });
    },
  },
  summarize: {
    commands: ["summarize"],
    async use(pi, box) {
      const before = box.model.summaries.length;
      await pi.prompt("/summarize --out notes.md");
      await pi.waitForNotice("Saved to");
      expect(readFileSync(join(box.cwd, "notes.md"), "utf8")).toContain(STAND_IN);
      expect(box.model.summaries.length - before, "chunks and their merge").toBeGreaterThan(2);
    },
  },
  "custom-compaction": {
    commands: ["keep", "recall"],
    async use(pi) {
      await pi.prompt("/keep Deploy only on Fridays");
      const { summary } = await pi.send({ type: "compact" });
      expect(summary).toContain(STAND_IN);
      expect(summary).toContain("Deploy only on Fridays");
      const { notices } = await pi.prompt("/recall staging password");
      expect(notices.at(-1).message).toContain("vault 7");
    },
  },
  context: {
    commands: ["context"],
    async use(pi) {
      const say = async (command) => (await pi.prompt(command)).notices.at(-1).message;
      expect(await say("/context")).toMatch(/Your messages[\s\S]*Next: /);
      if ((await pi.compactions()).length === 0) await pi.send({ type: "compact" });
      expect(await say("/context summary")).toContain(STAND_IN);
      expect(await say("/context undo")).toContain("Compaction undone");
    },
  },
  // Last, because it leaves the session.
  handoff: {
    commands: ["handoff"],
    async use(pi, box) {
      await pi.prompt("/handoff --yes --send Write the docs");
      const request = await box.model.waitForRequest(({ kind, index }) => kind === "turn" && index > 0);
      expect(request.text).toContain(STAND_IN);
      expect(request.text).toContain("Write the docs");
    },
  },
};

export const ALL = Object.keys(EXTENSIONS);

/** Starts Pi as it is configured, checks that exactly these extensions start in silence, and uses each. `own` gives a copy's names. */
export async function expectWorking(box, ids, own = (name) => name) {
  const session = buildSession().user("The staging password is in vault 7").assistant("Noted");
  await using pi = await box.rpc({ session: session.filler({ tokens: 45_000 }) });
  const { commands } = await pi.send({ type: "get_commands" });
  const installed = commands.filter(({ sourceInfo }) => sourceInfo.origin === "package").map(({ name }) => name);
  expect(installed.sort()).toEqual(ids.flatMap((id) => EXTENSIONS[id].commands.map(own)).sort());

  await pi.prompt("hi");
  expect(pi.notices, "a silent start").toEqual([]);

  const prompt = (text) => pi.prompt(text.replace(/(?<=^\/)\S+/, own));
  for (const id of ALL.filter((id) => ids.includes(id))) await EXTENSIONS[id].use({ ...pi, prompt }, box, own);
  expect(pi.notices.filter(({ level }) => level !== "info")).toEqual([]);
  expect(pi.errors).toEqual([]);
  expect(box.model.requests.filter(({ refused }) => refused)).toEqual([]);
  expect(pi.stderr).toBe("");
}
