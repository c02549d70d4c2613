import { spawnSync } from "node:child_process";
import { existsSync, globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { history, sandbox, start } from "./kit.ts";

const root = fileURLToPath(new URL("..", import.meta.url));
const pages = globSync(["README.md", "docs/*.md", "{packages,examples}/*/README.md"], { cwd: root });
const read = (page) => readFileSync(join(root, page), "utf8");
const samples = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code);

/** Inside this package, so that imports resolve, and ignored by git. */
function scratch() {
  const folder = mkdtempSync(join(root, "tests/.samples-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test("the TypeScript samples pass the type checker", () => {
  const folder = scratch();
  const files = pages.flatMap((page) =>
    samples(page, "ts").map((code, index) => [`${page.replace(/\W/g, "-")}-${index}.ts`, code]),
  );
  expect(files.length).toBeGreaterThan(3);
  for (const [name, code] of files) writeFileSync(join(folder, name), code);
  writeFileSync(
    join(folder, "tsconfig.json"),
    JSON.stringify({ extends: "../../tsconfig.base.json", files: files.map(([name]) => name) }),
  );
  const { stdout, status } = spawnSync(join(root, "node_modules/.bin/tsc"), ["-p", folder], { encoding: "utf8" });
  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
});

test("the sample extension runs", async () => {
  const extension = join(scratch(), "release-notes.ts");
  writeFileSync(extension, samples("docs/extensions.md", "ts")[0]);
  const box = await sandbox({ extensions: [extension] });
  expect(await box.print("/release-notes", { session: history(2000) })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Stand-in"),
  });
});

test("the sample config is valid", async () => {
  const { pi } = await start({
    config: samples("docs/configuration.md", "jsonc")[0],
    models: [{ id: "main" }, { provider: "claude-bridge", id: "x" }],
  });
  expect(pi.notices).toEqual([]);
});

test("every relative link leads to a file", () => {
  const links = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => join(dirname(page), target)),
  );
  expect(links.length).toBeGreaterThan(10);
  expect(links.filter((link) => !existsSync(join(root, link)))).toEqual([]);
});
