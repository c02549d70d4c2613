import { globSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hasTmux } from "@pi-compact-kit/testkit";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { commitAll, freshClone, ROOT, readJson, scratchFolder } from "./checkout.ts";
import { emptyPi, install } from "./installed.ts";
import { run } from "./shell.ts";

// Pi does not export its changelog parser.
const { parseChangelog } = await import(
  join(ROOT, "node_modules/@earendil-works/pi-coding-agent/dist/utils/changelog.js")
);

const clone = scratchFolder();
const entries = (folder) => parseChangelog(join(clone, folder, "CHANGELOG.md")).map(({ content }) => content);
const rootVersion = () => readJson(clone, "package.json").version;

async function release(changesets) {
  for (const [index, [name, bump, text]] of changesets.entries()) {
    const header = `---\n"@pi-compact-kit/${name}": ${bump}\n---`;
    writeFileSync(join(clone, `.changeset/test-${index}.md`), `${header}\n\n${text}\n`);
  }
  await commitAll(clone);
  await run(clone, "npm", "run", "release:version");
  return rootVersion();
}

describe("npm run release:version", () => {
  let first = "";
  let second = "";
  const users = {};

  async function installTarball() {
    const sources = (await run(clone, "npm", "run", "pack", "--", "Summarize")).match(/npm:@pi-compact-kit.*\.tgz/g);
    expect(sources).toEqual([expect.stringContaining("/summarize@")]);
    await install(users.tarball, sources[0]);
  }

  beforeAll(async () => {
    await freshClone(clone);
    // The first takes the repository's own pending changesets with it.
    first = await release([["summarize", "minor", "An older change."]]);
    users.tarball = await emptyPi();
    users.repository = await emptyPi();
    await Promise.all([installTarball(), install(users.repository, clone)]);
    // At its first start, Pi notes the version that it finds.
    for (const box of hasTmux ? Object.values(users) : []) await (await box.terminal())[Symbol.asyncDispose]();

    second = await release([
      ["handoff", "patch", "Goals may be longer.\n\n- Even with a list."],
      ["core", "patch", "Summaries retry sooner."],
    ]);
    await installTarball();
  }, 240_000);
  afterAll(() => Promise.all(Object.values(users).map((box) => box.dispose())));

  test("moves every package and the root to one new version", () => {
    const manifests = globSync(["{packages,examples}/*/package.json", "tests/package.json"], { cwd: clone });
    expect(manifests.length).toBeGreaterThan(7);
    for (const manifest of manifests) expect(readJson(clone, manifest).version, manifest).toBe(second);
    expect(new Set([readJson(ROOT, "package.json").version, first, second]).size).toBe(3);
  });

  test("leaves the lockfile alone and the files formatted", async () => {
    const changed = (await run(clone, "git", "diff", "--name-only", "--diff-filter=d")).trim().split("\n");
    expect(changed).not.toContain("pnpm-lock.yaml");
    await run(clone, "npm", "exec", "--", "biome", "format", ...changed);
  });

  test("tells each extension's users of its own changes and of the bundled library's", () => {
    expect(entries("examples/handoff")[0]).toMatch(/Goals may be longer.*Summaries retry sooner/s);
    expect(entries("examples/summarize")[0]).toBe(`## ${second}\n\n- Summaries retry sooner.`);
  });

  test("lists each change once in the root changelog, above the older releases", () => {
    const [newest, older] = entries(".");
    expect(newest).toMatch(/^- \*\*handoff\*\*: Goals may be longer\.\n+ {2}- Even with a list\.$/m);
    expect(newest.match(/^- Summaries retry sooner\.$/gm)).toHaveLength(1);
    expect(older).toContain(`## ${first}\n`);
    expect(older).toContain("- **summarize**: An older change.");
  });

  test.skipIf(!hasTmux)("Pi shows the new entry, and no older one, after a tarball is updated", async () => {
    const screen = await (await users.tarball.terminal({ rows: 40 })).waitFor("Summaries retry sooner.");
    expect(screen).toContain(`@pi-compact-kit/summarize ${second}`);
    expect(screen).not.toContain("An older change");
  });

  test.skipIf(!hasTmux)("Pi shows the root's new entry after the whole repository is updated", async () => {
    const screen = await (await users.repository.terminal({ rows: 40 })).waitFor("handoff: Goals may be longer.");
    expect(screen).toContain(`pi-compact-kit ${second}`);
    expect(screen).not.toContain("An older change");
  });
});
