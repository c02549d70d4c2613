import { cpSync, existsSync, mkdtempSync, readFileSync, realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { run } from "./shell.ts";

export const ROOT = join(import.meta.dirname, "../..");

export const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));

/** The pnpm that the root's scripts run, as a command. */
export const PNPM = ["npx", "--yes", readJson(ROOT, "package.json").packageManager];

/** A folder outside the checkout, removed when the test file ends. */
export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "pi-packaging-")));
  afterAll(() => rm(folder, { recursive: true, force: true }), 120_000);
  return folder;
}

/** What a fresh clone would hold if the working tree were committed now. */
export async function freshClone(folder) {
  const files = await run(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of files.split("\0")) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(folder, file));
  }
  await commitAll(folder);
}

export async function commitAll(folder) {
  const settings = ["user.name=test", "user.email=test@example.invalid", "commit.gpgsign=false"];
  await run(folder, "git", "init", "--quiet", "--initial-branch=main");
  await run(folder, "git", "add", "--all");
  await run(folder, "git", ...settings.flatMap((setting) => ["-c", setting]), "commit", "--no-verify", "-qm", "Test");
}
