import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import lockfile from "proper-lockfile";
import writeFileAtomic from "write-file-atomic";
import { errorText } from "../host/index.ts";
import { type AutoCompactEdit, editConfig } from "./edit.ts";
import { configPath, type Scope } from "./load.ts";
import { readConfigText } from "./read.ts";

/**
 * @returns The file's path.
 * @throws With the cause, leaving the file as it was.
 */
export async function updateConfig(ctx: ExtensionContext, scope: Scope, edit: AutoCompactEdit): Promise<string> {
  const path = configPath(ctx, scope);
  try {
    if (scope === "project" && !ctx.isProjectTrusted()) throw new Error("this project is not trusted; see /trust");
    await mkdir(dirname(path), { recursive: true });
    // The retries outlast `stale`, so a lock left by a killed process only delays the write.
    const retries = { retries: 100, minTimeout: 10, maxTimeout: 100 };
    // By default a lost lock throws from a timer, which would end Pi. The write is atomic either way.
    const release = await lockfile.lock(path, { realpath: false, stale: 3000, retries, onCompromised() {} });
    try {
      await writeFileAtomic(path, editConfig(existsSync(path) ? readConfigText(path) : "", edit));
    } finally {
      await release();
    }
    return path;
  } catch (error) {
    throw new Error(`${path} was not changed: ${errorText(error)}`);
  }
}
