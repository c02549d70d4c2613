import { hash } from "node:crypto";
import { globSync, mkdirSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";

const CACHE = join(tmpdir(), "jiti");
const md5 = (text, length) => hash("md5", text).slice(0, length);

/**
 * Pi's loader, jiti, caches a compiled file under its path, so each install would compile the same library again.
 * This gives each source file under `folder` the result for an identical file elsewhere, where there is one.
 * Pi still finds, reads and runs the installed files, and compiles any whose entry is missing or does not match.
 */
export function reuseCompiled(folder) {
  mkdirSync(CACHE, { recursive: true });
  const cached = Map.groupBy(readdirSync(CACHE), (name) => name.replace(/\.\w+\.mjs$/, ""));
  const isForeign = (path) => /node_modules\/(?!@pi-compact-kit|the-)./.test(path);
  for (const found of globSync(["**/src/**/*.ts", "**/node_modules/**/src/**/*.ts"], {
    cwd: folder,
    exclude: isForeign,
  })) {
    const file = realpathSync(join(folder, found));
    const source = readFileSync(file, "utf8");
    // The one way in which a path gets into the result.
    if (source.includes("import.meta")) continue;
    const stem = `${basename(dirname(file))}-${basename(file, ".ts")}`;
    const ending = `-${md5(source, 16)} */\n`;
    const read = (name) => readFileSync(join(CACHE, name), "utf8");
    const twin = cached.get(stem)?.find((name) => read(name).endsWith(ending));
    const own = `${stem}.${md5(file, 8)}.mjs`;
    if (twin && twin !== own) writeFileSync(join(CACHE, own), read(twin));
  }
}
