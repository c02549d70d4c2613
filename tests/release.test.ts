import { globSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createSandbox, hasTmux } from "@pi-compact-kit/testkit";
import { beforeAll, describe, expect, test } from "vitest";
import { commitAll, freshClone, ROOT, readJson, scratchFolder } from "./packaging/checkout.ts";
import { install } from "./packaging/installed.ts";
import { run } from "./packaging/shell.ts";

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
  beforeAll(async () => {
    await freshClone(clone);
    // The first takes the repository's own pending changesets with it.
    first = await release([["summarize", "minor", "An older change."]]);
    second = await release([
      ["handoff", "patch", "Goals may be longer.\n\n- Even with a list."],
      ["core", "patch", "Summaries retry sooner."],
    ]);
  }, 240_000);

  test("moves every package and the root to one new version", () => {
    const manifests = globSync(["{packages,examples}/*/package.json", "tests/package.json"], { cwd: clone });
    expect(manifests.length).toBeGreaterThan(7);
    for (const manifest of manifests) expect(readJson(clone, manifest).version, manifest).toBe(second);
    expect(new Set([readJson(ROOT, "package.json").version, first, second]).size).toBe(3);
  });

  test("leaves the lockfile valid and the files formatted", async () => {
    await run(clone, "npm", "run", "setup");
    const changed = (await run(clone, "git", "diff", "--name-only", "--diff-filter=d")).trim().split("\n");
    expect(changed).not.toContain("pnpm-lock.yaml");
    await run(clone, "npm", "exec", "--", "biome", "format", ...changed);
  });

  test("tells each extension's users of its own changes and of the bundled library's", () => {
    expect(entries("examples/handoff")[0]).toMatch(/Goals may be longer.*Summaries retry sooner/s);
    expect(entries("examples/summarize")[0]).toBe(`## ${second}\n\n### Patch Changes\n\n- Summaries retry sooner.`);
  });

  test("lists each change once in the root changelog, above the older releases", () => {
    const [newest, older] = entries(".");
    expect(newest).toMatch(/^- \*\*handoff\*\*: Goals may be longer\.\n+ {2}- Even with a list\.$/m);
    expect(newest.match(/^- Summaries retry sooner\.$/gm)).toHaveLength(1);
    expect(older).toContain(`## ${first}\n`);
    expect(older).toContain("- **summarize**: An older change.");
  });

  test("puts an extension's changelog in its tarball", async () => {
    await run(clone, "npm", "run", "pack");
    const tarball = `tarballs/pi-compact-kit-handoff-${second}.tgz`;
    expect(await run(clone, "tar", "-xzOf", tarball, "package/CHANGELOG.md")).toContain(entries("examples/handoff")[0]);
  });

  test.skipIf(!hasTmux)("makes Pi show the new entry, and only that, at the first start after an update", async () => {
    await using box = await createSandbox();
    await install(box, clone);
    await (await box.terminal())[Symbol.asyncDispose]();
    const third = await release([["handoff", "patch", "Titles are shorter."]]);

    const screen = await (await box.terminal({ rows: 40 })).waitFor("handoff: Titles are shorter.");
    expect(screen).toContain(`pi-compact-kit ${third}`);
    expect(screen).not.toContain("Goals may be longer");
  });
});
