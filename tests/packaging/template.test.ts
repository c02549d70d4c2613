import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { buildSession } from "@pi-compact-kit/testkit";
import { beforeAll, describe, expect, test } from "vitest";
import { commitAll, freshClone, readJson, scratchFolder } from "./checkout.ts";
import { reuseCompiled } from "./compiled.ts";
import { serveGit } from "./git-server.ts";
import { emptyPi, expectWorking, install } from "./installed.ts";
import { run } from "./shell.ts";

const EXAMPLES = ["context", "custom-compaction", "handoff", "message-renderer", "summarize"];
const scratch = scratchFolder();
const clone = join(scratch, "clone");
const work = join(scratch, "work");
const copyOf = (id) => join(work, `The ${id.toUpperCase()}`);

/** What a copy calls a command or a message type of its example. */
const namesOf = (id) => (old) => {
  if (old === "status-update") return `the-${id}:${old}`;
  return id === "custom-compaction" ? `the-${id}-${old}` : `the-${id}`;
};

/** The script alone, without the workspace install that `npm run new` repeats. */
const create = (...args) => run(work, process.execPath, join(clone, "scripts/new.ts"), ...args);

beforeAll(async () => {
  mkdirSync(work);
  await freshClone(clone);
  const [first, ...others] = EXAMPLES;
  await run(work, "npm", "--prefix", clone, "run", "new", "--", first, basename(copyOf(first)));
  for (const id of others) await create(id, basename(copyOf(id)));
}, 240_000);

describe("arguments", () => {
  test("a wrong or missing example name lists the choices", async () => {
    await expect(create("handof", "x")).rejects.toThrow(`"handof". The examples are`);
    const error = await create().catch(({ message }) => message);
    for (const id of EXAMPLES) expect(error).toContain(id);
    expect(existsSync(join(work, "x"))).toBe(false);
  });

  test("a folder name with unquoted spaces is refused", async () => {
    await expect(create("handoff", "my", "copy")).rejects.toThrow("Put quotes around");
    expect(existsSync(join(work, "my"))).toBe(false);
  });

  test("a file or a folder that is not empty is refused untouched", async () => {
    mkdirSync(join(work, "taken"));
    writeFileSync(join(work, "taken/README.md"), "mine");
    await expect(create("handoff", "taken")).rejects.toThrow("is not empty");
    await expect(create("handoff", "taken/README.md")).rejects.toThrow("is a file");
    expect(readdirSync(join(work, "taken"))).toEqual(["README.md"]);
    expect(readFileSync(join(work, "taken/README.md"), "utf8")).toBe("mine");
  });

  test("a folder that the workspace would take for its own is refused", async () => {
    await expect(create("handoff", join(clone, "examples/copy"))).rejects.toThrow("outside");
  });

  test.each([
    ["examples/Handoff/", "deep/er/Résumé (v2)/", "resume-v2", "resume-v2"],
    ["handoff", "summarize", "my-summarize", "my-summarize"],
    ["summarize", "요약", "my-summarize", "my-summarize"],
    ["summarize", "Changelog", "changelog", "my-changelog"],
    ["summarize", "Status", "status", "my-status"],
    ["summarize", "pi-notes", "pi-notes", "daily", ["--command", "/Daily"]],
  ])("%s copied to %s is named %s, with /%s", async (example, dir, name, command, flags = []) => {
    expect(await create(example, dir, ...flags)).toContain(`with /${command}.`);
    expect(readJson(work, dir, "package.json").name).toBe(name);
    expect(readFileSync(join(work, dir, "src/index.ts"), "utf8")).toContain(`defineCommand(pi, "${command}"`);
  });

  test("a --command that Pi has is refused, as is one with --replace", async () => {
    await expect(create("summarize", "x", "--command=y", "--replace")).rejects.toThrow("takes no --command");
    await expect(create("summarize", "x", "--command=compact")).rejects.toThrow("/compact is taken");
    expect(existsSync(join(work, "x"))).toBe(false);
  });
});

describe("a copy", () => {
  const dependenciesOf = (folder) => {
    const { dependencies, devDependencies, peerDependencies } = readJson(folder, "package.json");
    return { dependencies, devDependencies, peerDependencies };
  };

  // The copies take turns in one folder. One install then serves all that ask for the same packages.
  const copy = join(work, "In use");
  async function npmInstall(id) {
    const reusable = existsSync(copy) && isDeepStrictEqual(dependenciesOf(copy), dependenciesOf(copyOf(id)));
    const kept = reusable ? ["node_modules", "package-lock.json"] : [];
    mkdirSync(copy, { recursive: true });
    for (const name of readdirSync(copy)) if (!kept.includes(name)) rmSync(join(copy, name), { recursive: true });
    cpSync(copyOf(id), copy, { recursive: true });
    if (!reusable) await run(copy, "npm", "install");
    reuseCompiled(copy);
  }

  test("refuses to be packed without its library", async () => {
    await expect(run(copyOf("handoff"), "npm", "pack")).rejects.toThrow("npm ls");
  });

  test.each(EXAMPLES)("of %s has its own name", (id) => {
    const read = (file) => readFileSync(join(copyOf(id), file), "utf8");
    expect(readJson(copyOf(id), "package.json").name).toBe(`the-${id}`);
    expect(read("src/index.ts")).toContain(`defineExtension("the-${id}"`);
    expect(read("README.md")).toMatch(new RegExp(`^# the-${id}\n`));
    expect(read("README.md"), "a link into the repository").not.toContain("](../");
    expect(read("src/index.ts")).not.toMatch(/storedEntry.*"compact-kit:/);
    expect(read("README.md")).not.toMatch(/[ `"]\/(context|keep|recall|handoff|status|summarize)\b/);
  });

  // This example has commands, tools and stored types to rename.
  test("of custom-compaction installs, type-checks and passes its tests", { timeout: 400_000 }, async () => {
    await npmInstall("custom-compaction");
    await run(copy, "npm", "run", "typecheck");

    // The workspace runs all of these tests. Here every file must load, and the first tests of the commands must pass.
    const firsts = ["keep", "recall"].map(
      (name) => /^test\("([^"]+)"/m.exec(readFileSync(join(copy, `test/${name}.test.ts`), "utf8"))[1],
    );
    const output = await run(copy, "npm", "test", "--", "-t", firsts.map((name) => RegExp.escape(name)).join("|"));
    expect(output).toMatch(/Tests +2 passed/);
  });

  test.each(EXAMPLES)("of %s installs and runs in Pi", { timeout: 400_000 }, async (id) => {
    await npmInstall(id);
    await using box = await emptyPi();
    await install(box, copy);
    await expectWorking(box, [id], namesOf(id));
  });

  test("made with --replace answers to the original's names", { timeout: 400_000 }, async () => {
    await create("--replace", "custom-compaction", basename(copyOf("tickets")));
    await npmInstall("tickets");
    await using box = await emptyPi();
    await install(box, copy);
    await expectWorking(box, ["custom-compaction"]);
  });

  test("with a prompt of its own, writes a three-line note beside the original", { timeout: 400_000 }, async () => {
    await npmInstall("summarize");
    const entry = join(copy, "src/index.ts");
    writeFileSync(entry, readFileSync(entry, "utf8").replace(/PROMPT = `[^`]*`/, 'PROMPT = "Write a stand-up note."'));
    reuseCompiled(clone);
    await using box = await emptyPi();
    const note = "Did: parser\nNext: docs\nBlocked: no";
    box.model.onSummary(({ text }) => (text.includes("stand-up note") ? note : undefined));
    const session = buildSession().user("Fix the parser").filler({ tokens: 6000 });
    const pi = await box.rpc({ session, extensions: [join(clone, "examples/summarize"), copy] });

    for (const text of ["/the-summarize", "/summarize", "/the-summarize --last"]) await pi.prompt(text);
    expect(pi.notices.map(({ message }) => message)).toEqual([note, expect.stringContaining("Stand-in"), note]);
    const types = (await pi.entries()).flatMap(({ customType }) => customType ?? []);
    expect(types).toEqual(["the-summarize:summary", "compact-kit:summary"]);
  });

  test("works from its tarball", { timeout: 400_000 }, async () => {
    await npmInstall("summarize");
    await run(copy, "npm", "pack", "--pack-destination", scratch);
    await using box = await emptyPi();
    const source = `npm:the-summarize@file:${join(scratch, "the-summarize-0.1.0.tgz")}`;
    await install(box, source, { npm_config_offline: "true" });
    await expectWorking(box, ["summarize"], namesOf("summarize"));
  });

  test("works from its author's git repository", { timeout: 400_000 }, async () => {
    await npmInstall("summarize");
    await commitAll(copy);
    await run(scratch, "git", "clone", "--bare", copy, "author/copy");
    await using git = await serveGit(scratch);
    await using box = await emptyPi();
    await install(box, git.source("author/copy"));
    await expectWorking(box, ["summarize"], namesOf("summarize"));
  });
});
