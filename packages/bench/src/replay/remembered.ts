import { hash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { VERSION } from "@earendil-works/pi-coding-agent";
import { replaySide } from "./measure.ts";

/** The code that a result depends on, besides Pi. */
const SOURCES = [new URL(".", import.meta.url), new URL("model/", import.meta.resolve("@pi-compact-kit/testkit"))];

/** A side without extensions takes the same course every time, so its result is kept in `folder` for the next run. */
export function rememberingIn(folder: string): typeof replaySide {
  const sources = SOURCES.map((url) => fileURLToPath(url)).flatMap((path) =>
    readdirSync(path).map((name) => readFileSync(join(path, name), "utf8")),
  );
  return async (script, model, side) => {
    if (side.extensions.length > 0) return replaySide(script, model, side);
    const file = join(folder, `${hash("sha1", JSON.stringify([VERSION, sources, script, model, side]))}.json`);
    if (existsSync(file)) return JSON.parse(readFileSync(file, "utf8"));
    const result = await replaySide(script, model, side);
    const partial = `${file}.${process.pid}`;
    mkdirSync(folder, { recursive: true });
    writeFileSync(partial, JSON.stringify(result));
    renameSync(partial, file);
    return result;
  };
}
