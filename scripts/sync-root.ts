// Changesets leaves the root package alone, but Pi reads its version and changelog after a git install.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Extension, listExtensions, ROOT, readManifest, writeJson } from "./workspace.ts";

/** A changelog's entries, the newest first. */
function readEntries(folder: string): string[] {
  const path = join(folder, "CHANGELOG.md");
  const text = existsSync(path) ? readFileSync(path, "utf8") : "";
  return text.split(/^(?=## )/m).filter((part) => part.startsWith("## "));
}

/** Each change of the newest release once, with the extensions that have it unless all do. */
function mergeChanges(extensions: Extension[]): string[] {
  const changes = extensions.flatMap(({ id, folder }) => {
    const [newest = ""] = readEntries(folder);
    const items = newest.split(/^(?=- )/m).filter((part) => part.startsWith("- "));
    return items.map((item) => ({ id, text: item.slice(2).trim() }));
  });
  return [...Map.groupBy(changes, ({ text }) => text)].map(([text, group]) =>
    group.length === extensions.length ? `- ${text}` : `- **${group.map(({ id }) => id).join(", ")}**: ${text}`,
  );
}

/** An extension has the library's changes under "Patch Changes", however much they break. So no headings are kept. */
function dropBumpHeadings({ folder }: Extension): void {
  const path = join(folder, "CHANGELOG.md");
  writeFileSync(path, readFileSync(path, "utf8").replace(/^### (?:Major|Minor|Patch) Changes\n\n?/gm, ""));
}

const root = readManifest(ROOT);
const { version } = readManifest(join(ROOT, "packages/core"));
if (root.version !== version) {
  const extensions = listExtensions();
  extensions.forEach(dropBumpHeadings);
  const changes = mergeChanges(extensions).join("\n") || "No changes to the extensions in this release.";
  const parts = [`# ${root.name}`, `## ${version}`, changes, ...readEntries(ROOT)];
  writeFileSync(join(ROOT, "CHANGELOG.md"), `${parts.map((part) => part.trim()).join("\n\n")}\n`);
  writeJson(join(ROOT, "package.json"), { ...root, version });
}
console.log(`${root.name} is at ${version}.`);
