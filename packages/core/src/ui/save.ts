import { access, constants, mkdir, stat, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { errorText, lazy, plainText } from "../host/index.ts";

/** Writes a text to the file that was chosen, and returns its path. */
export type Save = (text: string) => Promise<string>;

/** Checks that a file can be written, before there is anything to lose. It is replaced only if the user agrees. */
export async function prepareSave(ctx: ExtensionContext, typed: string, signal: AbortSignal): Promise<Save> {
  const path = resolve(
    ctx.cwd,
    typed.replace(/^~(?=$|[\\/])/, () => homedir()),
  );
  const explain = (error: unknown): never => {
    throw new Error(`Cannot save to ${path}: ${errorText(error)}.`);
  };
  const askToReplace = async () => {
    const agreed = ctx.hasUI && (await ctx.ui.confirm("Replace this file?", plainText(path), { signal }));
    if (!agreed) throw new Error("it already exists");
    return true;
  };

  const check = async () => {
    const existing = await statIfPresent(path);
    if (/[\\/]$/.test(typed) || existing?.isDirectory()) throw new Error("it is a folder; add a file name");
    if (existing && !existing.isFile()) throw new Error("it is not a regular file");
    let nearest = path;
    while (nearest !== dirname(nearest) && !(await statIfPresent(nearest))) nearest = dirname(nearest);
    await access(nearest, constants.W_OK);
    return existing !== undefined && askToReplace();
  };
  const replace = await check().catch(explain);

  const write = async (text: string) => {
    await mkdir(dirname(path), { recursive: true });
    try {
      // The file may have appeared since the check. "wx" finds that out in the same step as creating it.
      await writeFile(path, text, { flag: "wx" });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
      if (!replace) await askToReplace();
      await (await lazy(() => import("write-file-atomic"))).default(path, text);
    }
    return path;
  };
  return (text) => write(`${plainText(text)}\n`).catch(explain);
}

function statIfPresent(path: string) {
  return stat(path).catch((error: NodeJS.ErrnoException) =>
    error.code === "ENOENT" ? undefined : Promise.reject(error),
  );
}
