// Each extension's `prepack`. It is JavaScript because it must also run before the workspace has installed its Node.
import { existsSync } from "node:fs";

// npm would keep `workspace:*` in the manifest, and cannot follow pnpm's links to the library's dependencies.
if (!process.env.npm_config_user_agent?.startsWith("pnpm/")) refuse("Only pnpm can pack this package.");
// pnpm would leave the library out without a word.
if (!existsSync("node_modules/@pi-compact-kit/core")) refuse("@pi-compact-kit/core is not installed.");

/** @param {string} reason */
function refuse(reason) {
  console.error(`${reason} Run \`npm run pack\` in the repository's root.`);
  process.exit(1);
}
