import { mkdirSync, mkdtempSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";

/** Contents by relative path. A string or bytes are written as they are, anything else as JSON. */
export type Files = Record<string, unknown>;

export function writeFiles(folder: string, files: Files = {}): void {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    const raw = typeof content === "string" || content instanceof Uint8Array;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, raw ? content : `${JSON.stringify(content, null, 2)}\n`);
  }
}

/** Makes a scratch home and project, with an environment that takes nothing but PATH from this process. */
export function createHome(configDirName: string) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "pi-testkit-")));
  const home = join(root, "home");
  const agentDir = join(home, configDirName, "agent");
  const cwd = join(home, "project");
  const tmp = join(root, "tmp");
  const fallbackBin = join(root, "bin");
  const jitiCache = join(tmpdir(), "jiti");
  for (const folder of [agentDir, cwd, tmp, fallbackBin, jitiCache]) mkdirSync(folder, { recursive: true });

  // Pi keeps compiled extensions under TMPDIR. Sharing them saves loading a compiler at every start.
  symlinkSync(jitiCache, join(tmp, "jiti"), "junction");

  // Pi's terminal UI warns when these are missing, which would make screens differ between machines.
  for (const tool of ["fd", "rg"]) {
    const script = `#!/bin/sh\necho "${tool} is not installed" >&2\nexit 127\n`;
    writeFileSync(join(fallbackBin, tool), script, { mode: 0o755 });
  }

  const env: Record<string, string> = {
    PATH: [dirname(process.execPath), process.env.PATH, fallbackBin].join(delimiter),
    HOME: home,
    TMPDIR: tmp,
    LANG: "C.UTF-8",
    NODE_COMPILE_CACHE: join(tmpdir(), "node-compile-cache"),
    PI_CODING_AGENT_DIR: agentDir,
    PI_OFFLINE: "1",
  };
  return { root, home, agentDir, cwd, env };
}
