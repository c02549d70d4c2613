import { spawn } from "node:child_process";
import { constants } from "node:os";
import { createWaits } from "../waits.ts";

/** How long Pi may take to shut down before it is killed. */
export const GRACE_MS = 1000;

/** How to start one Pi process. */
export interface Launch {
  /** Arguments for Node: its flags, Pi's script, then Pi's arguments. */
  argv: string[];
  cwd: string;
  env: Record<string, string>;
  timeoutMs: number | undefined;
  /** Registers what the sandbox must stop when it is disposed. */
  onDispose(stop: () => Promise<void>): void;
}

export interface RunResult {
  /** The exit code, or 128 plus the number of the signal that ended Pi. */
  code: number;
  stdout: string;
  stderr: string;
}

/** Starts Pi with pipes. Its waits fail as soon as it exits, and show `describeOutput()` and stderr. */
export function spawnPi({ argv, cwd, env, timeoutMs, onDispose }: Launch, describeOutput: () => string) {
  const child = spawn(process.execPath, argv, { cwd, env });
  const state: { stderr: string; code?: number } = { stderr: "" };
  const waits = createWaits(() => `${describeOutput()}\nstderr: ${state.stderr.slice(-2000) || "(empty)"}`, timeoutMs);
  const exited = new Promise((resolve) => child.once("exit", resolve).once("error", resolve));

  child.stdout.setEncoding("utf8");
  child.stderr.setEncoding("utf8").on("data", (chunk) => {
    state.stderr += chunk;
  });
  // Writing to a Pi that has exited fails here too, but the wait for its answer says why.
  child.stdin.on("error", () => {});
  child.once("error", (error) => waits.end(`Pi could not start (${error.message})`));
  child.once("close", (code, signal) => {
    state.code = code ?? 128 + (signal ? constants.signals[signal] : 0);
    waits.end(`Pi exited with code ${state.code}`);
  });

  // SIGTERM first: only an orderly exit ends Pi's shell commands and saves Node's compile cache.
  async function stop(): Promise<void> {
    child.kill("SIGTERM");
    const force = setTimeout(() => child.kill("SIGKILL"), GRACE_MS);
    await exited;
    clearTimeout(force);
  }
  onDispose(stop);

  return { child, state, waits, stop, exitCode: () => waits.until("Pi to exit", () => state.code) };
}

/** Runs Pi to its end. */
export async function runPi(launch: Launch, stdin = ""): Promise<RunResult> {
  let stdout = "";
  const { child, state, exitCode } = spawnPi(launch, () => `stdout: ${stdout.slice(-2000) || "(empty)"}`);
  child.stdout.on("data", (chunk) => {
    stdout += chunk;
  });
  child.stdin.end(stdin);
  const code = await exitCode();
  return { code, stdout, stderr: state.stderr };
}
