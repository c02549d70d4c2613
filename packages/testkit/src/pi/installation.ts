import { readFileSync, realpathSync } from "node:fs";
import { findPackageJSON } from "node:module";
import { dirname, join } from "node:path";

const PI_PACKAGE = "@earendil-works/pi-coding-agent";

export interface Installation {
  /** The script behind the `pi` command. */
  cli: string;
  /** `.pi`, unless the build is rebranded. */
  configDirName: string;
}

/** Reads the Pi package in `folder`, or else the one that an import from here would find. */
export function findInstallation(folder?: string): Installation {
  const manifest = folder ? join(folder, "package.json") : findPackageJSON(PI_PACKAGE, import.meta.url);
  if (!manifest) throw new Error(`Cannot find ${PI_PACKAGE}. Install it as a dev dependency.`);
  const { bin = {}, piConfig } = JSON.parse(readFileSync(manifest, "utf8"));
  const [script] = Object.values<string>(bin);
  if (!script) throw new Error(`${manifest} has no "bin". Expected the folder of a ${PI_PACKAGE} package.`);
  return { cli: realpathSync(join(dirname(manifest), script)), configDirName: piConfig?.configDir ?? ".pi" };
}
