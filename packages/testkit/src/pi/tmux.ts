import { execFileSync, spawn, spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Launch } from "./process.ts";

/** Whether tmux is installed, for `describe.skipIf(!hasTmux)`. */
export const hasTmux: boolean = spawnSync("tmux", ["-V"]).status === 0;

// Pi warns unless extended keys are on; their format is an option only from tmux 3.5.
const CONFIG = `set -g status off
set -g remain-on-exit on
set -g history-limit 50000
set -g default-terminal tmux-256color
set -s extended-keys on
set -sq extended-keys-format csi-u
`;

/** tmux reads an argument that ends in a semicolon as the end of a command. */
export const literal = (argument: string) => argument.replace(/;$/, "\\;");

/**
 * Runs Pi in a tmux server of its own, with its socket in `folder`. One control-mode client stays attached. It
 * records Pi's output, and when this process dies the client's stdin closes and takes the server and Pi with it.
 */
export function startTmux({ argv, cwd, env }: Launch, folder: string, columns: number, rows: number) {
  const config = join(folder, "tmux.conf");
  const logFile = join(folder, "control.log");
  const options = ["-u", "-S", join(folder, "socket"), "-f", config];
  writeFileSync(config, CONFIG);

  const size = ["-x", `${columns}`, "-y", `${rows}`];
  const session = ["new-session", ...size, "--", ...[process.execPath, ...argv].map(literal)];
  const log = openSync(logFile, "a");
  const client = spawn("tmux", [...options, "-C", ...session, ";", "set", "-s", "exit-unattached", "on"], {
    cwd,
    env,
    stdio: ["pipe", log, log],
  });
  closeSync(log);
  const exited = new Promise((resolve) => client.once("exit", resolve).once("error", resolve));

  const run = (args: string[], input?: string) =>
    execFileSync("tmux", [...options, ...args], { env, input, encoding: "utf8", stdio: "pipe", maxBuffer: Infinity });
  const readLog = () => readFileSync(logFile, "latin1");

  return {
    run,
    readLog,
    /** Grows whenever Pi writes. */
    logSize: () => statSync(logFile, { throwIfNoEntry: false })?.size,
    started: () => readLog().includes("%session-changed"),
    /** Every byte that Pi has written. */
    output(): string {
      // A round trip lets the server pass on whatever it has already read.
      run(["has-session"]);
      const escaped = Array.from(readLog().matchAll(/^%output %\d+ ([^\n]*)\n/gm), (match) => match[1]).join("");
      const bytes = escaped.replace(/\\([0-7]{3})/g, (_, octal) => String.fromCharCode(Number.parseInt(octal, 8)));
      return Buffer.from(bytes, "latin1").toString();
    },
    async stop(): Promise<void> {
      client.stdin?.destroy();
      await exited;
    },
  };
}
