import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { type ModelServer, type ModelServerOptions, startModelServer } from "./model/server.ts";
import { DEFAULT_MODEL, withDefaults } from "./model/spec.ts";
import { createHome, type Files, writeFiles } from "./pi/home.ts";
import { findInstallation } from "./pi/installation.ts";
import { type Launch, type RunResult, runPi } from "./pi/process.ts";
import { startRpc } from "./pi/rpc.ts";
import type { RpcPi } from "./pi/rpc-types.ts";
import { startTerminal, type Terminal, type TerminalOptions } from "./pi/terminal.ts";
import { copySession, listSessions, type SessionSource } from "./session/files.ts";
import type { WaitOptions } from "./waits.ts";

export interface SandboxOptions extends ModelServerOptions {
  /** Files or package folders, each passed to Pi as `-e`. */
  extensions?: readonly string[];
  /** Pi's `settings.json`, over defaults that make retries fast and start-up quiet. */
  settings?: { retry?: object; [key: string]: unknown };
  /** Files for Pi's agent folder. */
  agentFiles?: Files;
  /** Files for the working folder. Pi trusts it only with `args: ["--approve"]` or `defaultProjectTrust: "always"`. */
  projectFiles?: Files;
  /** The folder of another `pi-coding-agent` package to run. */
  pi?: string;
  /** Added to Pi's environment. */
  env?: Record<string, string>;
}

export interface RunOptions extends WaitOptions {
  /** Added to the sandbox's environment for this process. */
  env?: Record<string, string>;
}

export interface StartOptions extends RunOptions {
  /** A builder or a session file. Pi opens a copy, so the original never changes. */
  session?: SessionSource;
  /** A session file to open in place, such as one that an earlier process of this sandbox wrote. */
  resume?: string;
  /** Loaded after the sandbox's own. */
  extensions?: readonly string[];
  /** More command-line arguments. */
  args?: readonly string[];
}

/** A scratch home and project whose Pi processes all talk to one scripted model. */
export interface Sandbox extends AsyncDisposable {
  readonly model: ModelServer;
  readonly home: string;
  /** With `cwd`, all that Pi's SDK needs: `createAgentSession({ agentDir, cwd })`. */
  readonly agentDir: string;
  readonly cwd: string;
  /** Pi's whole environment. */
  readonly env: Record<string, string>;
  rpc(options?: StartOptions): Promise<RpcPi>;
  /** Runs `pi --print`, or `pi --mode json`, with these prompts. */
  print(prompts: string | readonly string[], options?: StartOptions & { mode?: "text" | "json" }): Promise<RunResult>;
  terminal(options?: StartOptions & TerminalOptions): Promise<Terminal>;
  /** Runs `pi` with exactly these arguments. */
  run(args: readonly string[], options?: RunOptions & { stdin?: string }): Promise<RunResult>;
  /** Writes a throwaway extension and returns its path, for `extensions`. */
  writeExtension(name: string, source: string): string;
  /** Copies a session into the sandbox and returns its path, for `resume`. */
  addSession(session: SessionSource): string;
  /** The sandbox's session files, the most recently written last. */
  sessionFiles(): string[];
  /** Stops every process and the model, and removes the scratch folder. */
  dispose(): Promise<void>;
}

/**
 * Prepares a place to run the real `pi` with no network, no API keys and none of the user's configuration.
 *
 * @example
 * await using box = await createSandbox({ extensions: ["./src/index.ts"] });
 * box.model.onTurn(["Hello"]);
 * const pi = await box.rpc();
 * await pi.prompt("hi");
 */
export async function createSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  const { cli, configDirName } = findInstallation(options.pi);
  const nodeFlags = process.env.PI_TESTKIT_NODE_FLAGS?.match(/\S+/g) ?? [];
  const defaultModel = withDefaults(options.models?.[0] ?? DEFAULT_MODEL);
  const { root, home, agentDir, cwd, env } = createHome(configDirName);
  Object.assign(env, options.env);
  const model = await startModelServer(options);
  const stops: (() => Promise<void>)[] = [];

  async function dispose(): Promise<void> {
    try {
      await Promise.all(stops.splice(0).map((stop) => stop()));
    } finally {
      await model.close().finally(() => rm(root, { recursive: true, force: true, maxRetries: 3 }));
    }
  }

  const settings = {
    defaultProvider: defaultModel.provider,
    defaultModel: defaultModel.id,
    cacheWarming: "off",
    quietStartup: true,
    theme: "dark",
    // Pi 1.9 opens a new home with a full-screen advert that takes the first keys.
    radiusIntroShown: true,
    ...options.settings,
    retry: { baseDelayMs: 1, ...options.settings?.retry },
  };
  try {
    const generated = { "models.json": { providers: model.providers }, "settings.json": settings };
    writeFiles(agentDir, { ...generated, ...options.agentFiles });
    writeFiles(cwd, options.projectFiles);
  } catch (error) {
    await dispose();
    throw error;
  }

  const addSession = (session: SessionSource) => copySession(session, { agentDir, cwd, model: defaultModel });

  const launch = (args: readonly string[], own: RunOptions): Launch => ({
    argv: [...nodeFlags, cli, ...args],
    cwd,
    env: { ...env, ...own.env },
    timeoutMs: own.timeoutMs ?? options.timeoutMs,
    onDispose: (stop) => stops.push(stop),
  });

  function startArgs({ session, resume, extensions = [], args = [] }: StartOptions): string[] {
    if (session && resume) throw new Error("Pass either `session` or `resume`, not both.");
    const file = session ? addSession(session) : resume;
    const loads = [...(options.extensions ?? []), ...extensions].flatMap((path) => ["-e", resolve(path)]);
    return [...loads, ...(file ? ["--session", resolve(file)] : []), ...args];
  }

  return {
    model,
    home,
    agentDir,
    cwd,
    env,
    rpc: async (start = {}) => startRpc(launch(["--mode", "rpc", ...startArgs(start)], start)),
    async print(prompts, start = {}) {
      const mode = start.mode === "json" ? ["--mode", "json"] : ["--print"];
      return runPi(launch([...startArgs(start), ...mode, "--", ...[prompts].flat()], start));
    },
    terminal: async (start = {}) =>
      startTerminal(launch(startArgs(start), start), mkdtempSync(join(root, "tmux-")), start),
    run: (args, own = {}) => runPi(launch(args, own), own.stdin),
    writeExtension(name, source) {
      const file = join("extensions", /\.[cm]?[jt]s$/.test(name) ? name : `${name}.ts`);
      writeFiles(root, { [file]: source });
      return join(root, file);
    },
    addSession,
    sessionFiles: () => listSessions(agentDir),
    dispose,
    [Symbol.asyncDispose]: dispose,
  };
}
