// `npm run pack -- [extension]...`: one tarball per extension, with the library and its dependencies inside.
import { execFileSync } from "node:child_process";
import { basename, join } from "node:path";
import { quote } from "./quote.ts";
import { listExtensions, ROOT } from "./workspace.ts";

const extensions = listExtensions();
const named = process.argv.slice(2).map((name) => {
  const extension = extensions.find(({ id }) => id === basename(name).toLowerCase());
  if (extension) return extension;
  console.error(`There is no extension named "${name}". Choose from ${extensions.map(({ id }) => id).join(", ")}.`);
  return process.exit(1);
});

console.log("Install any of these, with no need for the checkout or a registry:\n");
for (const { id, folder, manifest } of named.length > 0 ? named : extensions) {
  // No version in the name: Pi shows a changelog only when a package is updated from the same source.
  const tarball = join(ROOT, "tarballs", `pi-compact-kit-${id}.tgz`);
  execFileSync("pnpm", ["pack", "--out", tarball], { cwd: folder, encoding: "utf8" });
  // Pi would take a bare path for an extension file.
  console.log(`  pi install ${quote(`npm:${manifest.name}@file:${tarball}`)}`);
}
