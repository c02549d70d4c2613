import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { UserError } from "./user-error.ts";

export const THIS_CHECKOUT = fileURLToPath(new URL("../../../", import.meta.url));
export const AUTO_COMPACT = join(THIS_CHECKOUT, "packages/auto-compact");
export const CUSTOM_COMPACTION = join(THIS_CHECKOUT, "examples/custom-compaction");
export const CONTEXT = join(THIS_CHECKOUT, "examples/context");

/** The entry files that `pi install` would load from a checkout of the kit. */
export function extensionsIn(checkout: string): string[] {
  if (!existsSync(join(checkout, "packages/auto-compact")))
    throw new UserError(`${checkout} is not a checkout of the kit.`);
  if (!existsSync(join(checkout, "node_modules"))) throw new UserError(`Run \`npm run setup\` in ${checkout} first.`);
  const entries: string[] = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8")).pi.extensions;
  return entries.map((entry) => join(checkout, entry));
}
