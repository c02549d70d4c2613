import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { ROOT, readManifest, writeJson } from "../workspace.ts";
import { editFiles } from "./files.ts";
import { libraryManifest, standaloneManifest } from "./manifest.ts";
import type { CopyPlan } from "./plan.ts";
import { standaloneReadme } from "./readme.ts";
import { renameInExample, renameMentions } from "./rename.ts";

const LEFT_BEHIND = /^(node_modules|\.turbo|.*\.tgz)$/;

export function copyExample(plan: CopyPlan): void {
  const { example, target, name, renames } = plan;
  const write = (file: string, text: string) => writeFileSync(join(target, file), text);
  const edit = (files: string | string[], change: (text: string) => string) => editFiles(target, files, change);

  cpSync(example.folder, target, { recursive: true, filter: (path) => !LEFT_BEHIND.test(basename(path)) });
  for (const library of ["core", "testkit"]) vendor(join(ROOT, "packages", library), join(target, "vendor", library));

  writeJson(join(target, "package.json"), standaloneManifest(plan));
  // With one name, the copy and its original never both run, and the user is told if both are installed.
  if (!plan.replaces)
    edit("src/index.ts", (text) => text.replace(`defineExtension("${example.id}"`, `defineExtension("${name}"`));
  edit(["{src,test}/**/*.ts", "README.md"], (text) => renameInExample(text, renames));
  // The library names the recall tool to the model, and commands to the user.
  edit(["vendor/core/src/**/*.ts", "package.json"], (text) => renameMentions(text, renames));
  edit("README.md", (text) => standaloneReadme(text, plan));
  edit("tsconfig.json", (text) => {
    const { extends: _, ...own } = JSON.parse(text);
    const base = JSON.parse(readFileSync(join(ROOT, "tsconfig.base.json"), "utf8"));
    const compilerOptions = { ...base.compilerOptions, ...own.compilerOptions };
    return `${JSON.stringify({ ...own, compilerOptions }, null, 2)}\n`;
  });
  write("CHANGELOG.md", `# ${name}\n\n## 0.1.0\n\n- First version.\n`);
  write(".gitignore", "node_modules/\n*.tgz\n");
}

/** Copies what a library would publish. */
function vendor(from: string, to: string): void {
  const manifest = readManifest(from);
  for (const file of [...(manifest.files ?? []), "LICENSE", "README.md"]) {
    if (existsSync(join(from, file))) cpSync(join(from, file), join(to, file), { recursive: true });
  }
  writeJson(join(to, "package.json"), libraryManifest(manifest));
}
