import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

export const ROOT = join(import.meta.dirname, "..");

/** The fields of a package.json that these scripts read. */
export interface Manifest {
  name: string;
  version: string;
  pi?: { extensions: string[] };
  scripts?: Record<string, string>;
  files?: string[];
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
}

export interface Extension {
  /** The folder's name, such as `handoff`. */
  id: string;
  folder: string;
  manifest: Manifest;
}

export function readManifest(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

export function writeJson(path: string, value: object): void {
  writeFileSync(path, `${JSON.stringify(value, null, 2)}\n`);
}

/** The packages whose `src/index.ts` the root manifest gives to Pi. */
export function listExtensions(): Extension[] {
  return (readManifest(ROOT).pi?.extensions ?? []).map((entry) => {
    const folder = join(ROOT, entry, "../..");
    return { id: basename(folder), folder, manifest: readManifest(folder) };
  });
}
