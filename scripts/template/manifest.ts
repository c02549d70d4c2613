import { type Manifest, ROOT, readManifest } from "../workspace.ts";
import type { CopyPlan } from "./plan.ts";

/** Pi for types and tests, the test tools, and a Node that is new enough for both. */
const TOOLS = /^(@earendil-works\/.+|@types\/node|fast-check|node|typebox|typescript|vite|vitest)$/;

/** The example's manifest, with nothing that needs the workspace. */
export function standaloneManifest({ example, name }: CopyPlan): object {
  const tools = Object.entries(readManifest(ROOT).devDependencies ?? {}).filter(([tool]) => TOOLS.test(tool));
  return {
    ...example.manifest,
    name,
    version: "0.1.0",
    // Without this check, npm packs an uninstalled copy and leaves the library out.
    scripts: { ...example.manifest.scripts, prepack: "npm ls --omit=dev --omit=peer @pi-compact-kit/core" },
    dependencies: vendored(example.manifest.dependencies),
    devDependencies: { ...Object.fromEntries(tools), ...vendored(example.manifest.devDependencies) },
    // The node package fetches its binary in an install script.
    allowScripts: { node: true, protobufjs: false },
  };
}

/** A library's manifest, without the scripts whose tests and tsconfig stay behind. */
export function libraryManifest({ scripts: _, ...manifest }: Manifest): object {
  return manifest;
}

function vendored(dependencies: Record<string, string> = {}): Record<string, string> {
  return Object.fromEntries(
    Object.entries(dependencies).map(([name, range]) => [
      name,
      range.startsWith("workspace:") ? `file:vendor/${name.split("/")[1]}` : range,
    ]),
  );
}
