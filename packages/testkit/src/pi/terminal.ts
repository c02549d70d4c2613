import { textMatcher } from "../text-matcher.ts";
import { createWaits, type WaitOptions } from "../waits.ts";
import { GRACE_MS, type Launch } from "./process.ts";
import { hasTmux, literal, startTmux } from "./tmux.ts";

const POLL_MS = 25;
/** Each look at the screen starts a process or two, so a screen that stands still is looked at less often. */
const QUIET_POLL_MS = 250;

// A bare ESC byte merges with the next key into Alt+key when Pi reads both at once. This spelling cannot.
const ESCAPE_KEY = "\x1b[27u";

export interface ScreenOptions {
  /** Keeps colours and styles, as escape codes. */
  ansi?: boolean;
  /** Includes lines that scrolled off. There are some only with Pi's `tuiMode: "regular"`. */
  scrollback?: boolean;
}

export interface TerminalOptions {
  /** Default: 80. */
  columns?: number;
  /** Default: 24. */
  rows?: number;
  /** Resolves on this text rather than when the editor is ready, for a dialog that holds up the start. */
  readyWhen?: string | RegExp;
}

/** Pi's terminal UI under tmux. Input returns before Pi has acted on it, so follow it with `waitFor`. */
export interface Terminal extends AsyncDisposable {
  /** Types text key by key, which may open the completion list. */
  type(text: string): void;
  /** Presses keys by their tmux names: `Enter`, `Escape`, `Tab`, `Down`, `PageDown`, `C-o`. */
  press(...keys: string[]): void;
  /** Pastes text and presses Enter. Pasting keeps the completion list from taking that key. */
  submit(text: string): void;
  /** Resolves with the screen once it contains the text, matches the pattern or passes the test. */
  waitFor(
    wanted: string | RegExp | ((screen: string) => unknown),
    options?: WaitOptions & ScreenOptions,
  ): Promise<string>;
  screen(options?: ScreenOptions): string;
  /** Everything that Pi has written to the terminal, escape codes included. */
  raw(): string;
  resize(columns: number, rows: number): void;
  /** Resolves with the exit code. The last screen stays readable. */
  waitForExit(options?: WaitOptions): Promise<number>;
}

export async function startTerminal(launch: Launch, folder: string, options: TerminalOptions): Promise<Terminal> {
  if (!hasTmux) throw new Error("box.terminal() needs tmux. Install it, or skip the test when `hasTmux` is false.");
  const tmux = startTmux(launch, folder, options.columns ?? 80, options.rows ?? 24);
  const waits = createWaits(() => (tmux.started() ? `screen:\n${screen()}` : tmux.readLog()), launch.timeoutMs);
  let looked = { at: 0, logSize: tmux.logSize() };
  let exiting = false;
  const poll = setInterval(() => {
    const now = { at: performance.now(), logSize: tmux.logSize() };
    if (!exiting && now.logSize === looked.logSize && now.at - looked.at < QUIET_POLL_MS) return;
    looked = now;
    waits.changed();
  }, POLL_MS).unref();
  const show = (format: string) => tmux.run(["display-message", "-p", format]).trim();

  function screen({ ansi, scrollback }: ScreenOptions = {}): string {
    return tmux.run(["capture-pane", "-p", ...(ansi ? ["-e"] : []), ...(scrollback ? ["-S", "-"] : [])]).trimEnd();
  }

  function exitCode(): number | undefined {
    const [dead, status, killedBy, server] = show("#{pane_dead},#{pane_dead_status},#{pane_dead_signal},#{pid}").split(
      ",",
    );
    if (dead !== "1") return undefined;
    if (status) return Number(status);
    if (killedBy) return 128 + Number(killedBy);
    // tmux can miss the SIGCHLD of a pane that is closing, and then never collects its status.
    signal(Number(server), "SIGCHLD");
    return undefined;
  }

  // Text goes through stdin and a buffer, where tmux interprets none of it.
  function type(text: string): void {
    if (text) tmux.run(["load-buffer", "-", ";", "paste-buffer", "-d", "-r"], text);
  }

  /** Like `waits.until`, but gives up once Pi has exited. */
  function whileRunning<T>(what: string, check: () => T | undefined, wait?: WaitOptions): Promise<T> {
    const checkOrFail = () => {
      const code = exitCode();
      const value = check();
      if (value !== undefined || code === undefined) return value;
      throw new Error(
        `Pi exited with code ${code} while waiting for ${what}\nscreen:\n${screen({ scrollback: true })}`,
      );
    };
    return waits.until(what, checkOrFail, wait);
  }

  const waitFor: Terminal["waitFor"] = (wanted, wait) => {
    const matches = typeof wanted === "function" ? wanted : textMatcher(wanted);
    return whileRunning(`the screen to show ${wanted}`, () => [screen(wait)].find(matches), wait);
  };
  const waitForExit: Terminal["waitForExit"] = (wait) => {
    exiting = true;
    return waits.until("Pi to exit", exitCode, wait);
  };

  async function shutDown(): Promise<void> {
    if (tmux.started() && exitCode() === undefined) {
      const pid = Number(show("#{pane_pid}"));
      signal(pid, "SIGTERM");
      await waitForExit({ timeoutMs: GRACE_MS }).catch(() => signal(pid, "SIGKILL"));
    }
    waits.end("The terminal closed");
    clearInterval(poll);
    await tmux.stop();
  }
  let stopped: Promise<void> | undefined;
  const stop = () => (stopped ??= shutDown());
  launch.onDispose(stop);

  await waits.until("tmux to start", () => tmux.started() || undefined);
  // Pi draws its editor early, but sets the window title only once input and extensions are wired up.
  if (options.readyWhen) await waitFor(options.readyWhen);
  else await whileRunning("Pi to start", () => show("#{==:#{pane_title},#{host}}") === "0" || undefined);

  return {
    type,
    press(...keys) {
      for (const key of keys) {
        if (key === "Escape") type(ESCAPE_KEY);
        else tmux.run(["send-keys", "--", literal(key)]);
      }
    },
    submit: (text) => type(`\x1b[200~${text}\x1b[201~\r`),
    waitFor,
    screen,
    raw: tmux.output,
    resize: (columns, rows) => void tmux.run(["resize-window", "-x", `${columns}`, "-y", `${rows}`]),
    waitForExit,
    [Symbol.asyncDispose]: stop,
  };
}

function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch {
    // The process exited by itself since the last look.
  }
}
