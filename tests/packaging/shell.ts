import { execFile, execFileSync } from "node:child_process";
import { delimiter } from "node:path";
import { promisify } from "node:util";

// What the test run's own npm, npx, pnpm and vitest have added. A user's shell has none of it.
const FROM_THIS_RUN =
  /^(npm_(?!config_)|npm_config_(local_prefix|prefix|package|call|user_agent|yes|loglevel)$|INIT_CWD|NODE_(PATH|ENV)|VITEST|GIT_(DIR|INDEX_FILE|WORK_TREE))/;

/** A user's shell: the machine's own Node, npm and registry settings, and none of the workspace's tools. */
export const userEnv = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !FROM_THIS_RUN.test(name))),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.includes("node_modules"))
    .join(delimiter),
  NO_COLOR: "1",
  npm_config_audit: "false",
  npm_config_prefer_offline: "true",
  npm_config_update_notifier: "false",
};

/** Lets the npm that Pi starts in a scratch home use the machine's registry settings and cache. */
export function npmEnv() {
  const { userconfig, cache } = JSON.parse(execFileSync("npm", ["config", "list", "--json"], { env: userEnv }));
  const network = Object.entries(userEnv).filter(([name]) => /^npm_config_|_proxy$|_CERT/i.test(name));
  return { ...Object.fromEntries(network), npm_config_userconfig: userconfig, npm_config_cache: cache };
}

/** Resolves with stdout, and rejects with all the output when the command fails. */
export async function run(cwd, command, ...args) {
  try {
    return (await promisify(execFile)(command, args, { cwd, env: userEnv, maxBuffer: 1 << 26 })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}
