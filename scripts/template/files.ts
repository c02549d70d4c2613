import { globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** The text of the matching files, joined. */
export function readSource(folder: string, pattern = "**/*.ts"): string {
  return globSync(pattern, { cwd: folder })
    .map((file) => readFileSync(join(folder, file), "utf8"))
    .join("\n");
}

export function editFiles(folder: string, patterns: string | string[], change: (text: string) => string): void {
  for (const file of globSync(patterns, { cwd: folder })) {
    writeFileSync(join(folder, file), change(readFileSync(join(folder, file), "utf8")));
  }
}
