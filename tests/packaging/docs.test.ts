import { spawnSync } from "node:child_process";
import { existsSync, globSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSession, STAND_IN_SUMMARY, toolLoop } from "@pi-compact-kit/testkit";
import { expect, onTestFinished, test } from "vitest";
import { AUTO, CUSTOM, history, paced, sandbox, say, start } from "../kit.ts";

const root = fileURLToPath(new URL("../..", import.meta.url));
const pages = globSync(["README.md", "docs/*.md", "{packages,examples}/*/README.md", "tests/README.md"], { cwd: root });
const read = (page) => readFileSync(join(root, page), "utf8");
const samples = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code);

/** Inside this package, so that imports resolve, and ignored by git. */
function scratch() {
  const folder = mkdtempSync(join(root, "tests/.samples-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** The path of a file that holds the page's sample with this text in it. */
function sample(page, text, language = "ts") {
  const path = join(scratch(), "sample.ts");
  writeFileSync(
    path,
    samples(page, language).find((code) => code.includes(text)),
  );
  return path;
}

/** Samples of earlier releases' manuals that today's no longer shows. */
const released = (name, release = "v1") => join(root, `tests/fixtures/${release}-manual`, name);

test("the TypeScript samples pass the type checker", () => {
  const folder = scratch();
  const files = pages.flatMap((page) =>
    samples(page, "ts").map((code, index) => [`${page.replace(/\W/g, "-")}-${index}.ts`, code]),
  );
  expect(files.length).toBeGreaterThan(3);
  for (const [name, code] of files) writeFileSync(join(folder, name), code);
  writeFileSync(
    join(folder, "tsconfig.json"),
    JSON.stringify({
      extends: "../../tsconfig.base.json",
      files: [...files.map(([name]) => name), ...globSync(released("*", "*"))],
    }),
  );
  const { stdout, status } = spawnSync(join(root, "node_modules/.bin/tsc"), ["-p", folder], { encoding: "utf8" });
  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
});

test.each([
  ["docs/extensions.md", "release-notes"],
  ["docs/library.md", "todo"],
])("the command in %s runs", async (page, name) => {
  const box = await sandbox({ extensions: [sample(page, `defineExtension("${name}"`)] });
  const pi = await box.rpc({ session: history(2000) });
  expect(await say(pi, `/${name}`)).toContain("Stand-in");
});

test("the sample tests pass", () => {
  const folder = scratch();
  const tests = pages.flatMap((page) => samples(page, "ts")).filter((code) => code.includes('from "vitest"'));
  mkdirSync(join(folder, "src"));
  writeFileSync(join(folder, "src/index.ts"), readFileSync(sample("docs/extensions.md", "defineCommand")));
  writeFileSync(join(folder, "package.json"), JSON.stringify({ type: "module", pi: { extensions: ["src/index.ts"] } }));
  expect(tests).toHaveLength(3);
  for (const [index, code] of tests.entries()) writeFileSync(join(folder, `sample-${index}.test.ts`), code);
  const { stdout, stderr, status } = spawnSync(
    join(root, "node_modules/.bin/vitest"),
    ["run", "--testTimeout=60000", "--maxWorkers=1", "--no-isolate"],
    { cwd: folder, encoding: "utf8" },
  );
  expect(status, stdout + stderr).toBe(0);
});

/** What the model is sent after a `/compact` by this extension. */
async function compactWith(extension, session) {
  const { pi, model } = await start({ extensions: [extension].flat(), session });
  await pi.send({ type: "compact" });
  await pi.prompt("Carry on");
  expect(pi.errors).toEqual([]);
  return { asked: model.summaries[0].text, sent: model.turns[0].text, compaction: (await pi.compactions())[0] };
}

test.each([
  ["today's", () => [CUSTOM, sample("docs/extensions.md", "Open tickets", "js")]],
  ["the second release's", () => released("tickets.ts", "v2")],
])("%s sample section gives the model the open tickets, after the default sections", async (_name, extensions) => {
  const session = buildSession()
    .user("Work through APP-1 and APP-2.")
    .tool("bash", { command: "tickets --new" }, "APP-3 is new")
    .assistant("Closed APP-1.")
    .filler({ tokens: 40_000 });
  const { sent } = await compactWith(extensions(), session);
  expect(sent).toMatch(/User: Work through APP-1.*Open tickets:\s+<record_section>\s*APP-2, APP-3\s*</s);
});

test("the sample cut keeps the whole of a last request that is longer than the tail", async () => {
  const session = history(40_000).user("Now read the logs.");
  const request = session.lastId;
  for (let log = 0; log < 6; log++) session.tool("read", { path: `${log}.log` }, "line\n".repeat(4000));
  const { compaction } = await compactWith(sample("docs/extensions.md", "keepLastRequest"), session.assistant("Read."));
  expect(compaction.firstKeptEntryId).toBe(request);
});

test("a compactor with only a prompt still gets the default record", async () => {
  const { asked, sent } = await compactWith(released("compactor.ts"), history(40_000));
  expect(asked).toContain("List the goal, the decisions and the next step");
  expect(sent).toContain(STAND_IN_SUMMARY);
  expect(sent).toContain("User: Never touch the vendor folder.");
});

test("the sample listener, today's and the first release's, hears of a mid-run compaction once", async () => {
  const { pi, model } = await start({
    extensions: [AUTO, released("compactor.ts"), released("events.ts"), sample("docs/library.md", "listen(")],
    config: { autoCompact: { threshold: "50k" } },
    tokens: 40_000,
  });
  model.onTurn(paced(pi, toolLoop({ calls: 5, tokens: 4000 })));
  const { notices } = await pi.prompt("Carry on");
  expect(await pi.compactions()).toHaveLength(1);
  expect(notices.map(({ message }) => message)).toEqual(["Compacted", "Compacted"]);
});

test("the library's page lists exactly what core exports", () => {
  const listed = read("packages/core/README.md")
    .split(/^## /m)[1]
    .split(/^(?=\| `)/m)
    .slice(1)
    .map((rows) => {
      const names = rows.split("\n").flatMap((row) => row.split("|")[2]?.match(/\w+/g) ?? []);
      return [`./${/\w+/.exec(rows)[0]}`, names.sort()];
    });
  const exported = Object.entries(JSON.parse(read("packages/core/package.json")).exports).map(([subpath, file]) => {
    const statements = read(join("packages/core", file)).matchAll(
      /^export (?:(?:type )?\{([^}]*)\}|(?:async )?\w+ (\w+))/gm,
    );
    const names = [...statements].flatMap(([, list, name]) => name ?? list.replaceAll("type ", "").match(/\w+/g));
    return [subpath, names.sort()];
  });
  expect(Object.fromEntries(listed)).toEqual(Object.fromEntries(exported));
});

test("the library's page lists every stored entry with its version", () => {
  const declared = globSync("{packages,examples}/*/src/**/*.ts", { cwd: root }).flatMap((file) => [
    ...read(file).matchAll(/storedEntry<.*?>\(\s*"(compact-kit:[^"]+)"(?:, \{\s+version: (\d+))?/gs),
  ]);
  expect(declared.length).toBeGreaterThan(10);
  const page = read("packages/core/README.md").replace(/ +/g, " ");
  for (const [, type, version = 1] of declared) expect(page).toContain(`| \`${type}\` | ${version} |`);
});

test("the sample config is valid", async () => {
  const { pi } = await start({
    config: samples("docs/configuration.md", "jsonc")[0],
    models: [{ id: "main" }, { provider: "claude-bridge", id: "x" }],
  });
  expect(pi.notices).toEqual([]);
});

test("every relative link leads to a file, and to a heading in it", () => {
  const links = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].map(([, target, anchor]) => ({
      file: target ? join(dirname(page), target) : page,
      anchor,
    })),
  );
  const anchors = (file) =>
    [...read(file).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const leads = ({ file, anchor }) => existsSync(join(root, file)) && (!anchor || anchors(file).includes(anchor));
  expect(links.length).toBeGreaterThan(10);
  expect(links.filter((link) => !leads(link))).toEqual([]);
});
