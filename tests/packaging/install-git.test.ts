import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { freshClone, ROOT, readJson, scratchFolder } from "./checkout.ts";
import { serveGit } from "./git-server.ts";
import { ALL, emptyPi, expectWorking, install } from "./installed.ts";

const scratch = scratchFolder();

test("a git install gives all six extensions, and a filter narrows it to one", { timeout: 300_000 }, async () => {
  await freshClone(join(scratch, "owner/pi-compact-kit"));
  await using git = await serveGit(scratch);
  await using box = await emptyPi();
  const source = git.source("owner/pi-compact-kit");

  await install(box, source);
  await expectWorking(box, ALL);
  const modules = join((await box.run(["list"])).stdout.trim().split("\n").at(-1).trim(), "node_modules");
  expect(existsSync(join(modules, "@pi-compact-kit/core"))).toBe(true);
  expect(existsSync(join(modules, "@earendil-works/pi-coding-agent")), "a second Pi").toBe(false);

  const settings = join(box.agentDir, "settings.json");
  const packages = [{ source, extensions: ["examples/message-renderer/**"] }];
  writeFileSync(settings, JSON.stringify({ ...readJson(settings), packages }));
  await expectWorking(box, ["message-renderer"]);
});

test("no extension has a dependency of its own, which a git install would not fetch", () => {
  for (const entry of readJson(ROOT, "package.json").pi.extensions) {
    const { dependencies } = readJson(ROOT, entry, "../../package.json");
    expect(Object.keys(dependencies), entry).toEqual(["@pi-compact-kit/core"]);
  }
});
