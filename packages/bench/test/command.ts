import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

/** A folder that ends with the test, and the root scripts as npm runs them for a user who is in it. */
export function userFolder() {
  const folder = mkdtempSync(join(tmpdir(), "bench test "));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const script =
    (name) =>
    (...args) =>
      new Promise((resolve) => {
        const file = fileURLToPath(new URL(`../src/${name}.ts`, import.meta.url));
        const env = { ...process.env, INIT_CWD: folder };
        execFile(process.execPath, [file, ...args], { env }, (error, stdout, stderr) =>
          resolve({ code: error?.code ?? 0, stdout, stderr }),
        );
      });
  return { path: (name) => join(folder, name), bench: script("bench"), demo: script("demo") };
}
