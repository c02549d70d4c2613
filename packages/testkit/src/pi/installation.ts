import { readFileSync, realpathSync } from "node:fs";
import { findPackageJSON } from "node:module";
import { dirname, join, resolve } from "node:path";

const PI_PACKAGE = "@earendil-works/pi-coding-agent";

export interface Installation {
  /** The script behind the `pi` command. */
  cli: string;
  /** `.pi`, unless the build is rebranded. */
  configDirName: string;
}

function resolveFrom(importer: string): string | undefined {
  try {
    return findPackageJSON(PI_PACKAGE, importer);
  } catch {
    return undefined;
  }
}

/**
 * Reads the Pi package in `folder`, or else the one that an import would find: from here, then from the working
 * folder, since a testkit linked from outside a project does not see that project's packages.
 */
export function findInstallation(folder?: string): Installation {
  const manifest = folder
    ? join(folder, "package.json")
    : (resolveFrom(import.meta.url) ?? resolveFrom(resolve("package.json")));
  if (!manifest) throw new Error(`Cannot find ${PI_PACKAGE}. Install it as a dev dependency.`);
  const { bin = {}, piConfig } = JSON.parse(readFileSync(manifest, "utf8"));
  const [script] = Object.values<string>(bin);
  if (!script) throw new Error(`${manifest} has no "bin". Expected the folder of a ${PI_PACKAGE} package.`);
  return { cli: realpathSync(join(dirname(manifest), script)), configDirName: piConfig?.configDir ?? ".pi" };
}
