import type {
  CompactionEntry,
  JsonAgentSessionEvent,
  RpcCommand,
  RpcExtensionUIRequest,
  RpcResponse,
  SessionEntry,
  SessionStats,
} from "@earendil-works/pi-coding-agent";
import type { FindOptions, WaitOptions } from "../waits.ts";

export interface ExtensionError {
  type: "extension_error";
  extensionPath: string;
  event: string;
  error: string;
}

/** Anything Pi writes in RPC mode, other than the response to a command. */
export type RpcEvent = JsonAgentSessionEvent | RpcExtensionUIRequest | ExtensionError;

/** The `data` of the response to a command. */
export type RpcData<Type extends RpcCommand["type"]> =
  Extract<RpcResponse, { command: Type; success: true }> extends { data: infer Data } ? Data : undefined;

/** A call of `ctx.ui.notify`. */
export interface Notice {
  message: string;
  level: "info" | "warning" | "error";
}

export type Dialog = Extract<RpcExtensionUIRequest, { method: "select" | "confirm" | "input" | "editor" }>;

/** A string answers `select`, `input` and `editor`, a boolean answers `confirm`, and `undefined` cancels. */
export type DialogAnswer = string | boolean | undefined;

export interface PromptOptions extends WaitOptions {
  /** How to queue the prompt when a run is active. Without it, Pi refuses such a prompt. */
  streamingBehavior?: "steer" | "followUp";
}

/** What happened between sending a prompt and its end. */
export interface PromptResult {
  events: RpcEvent[];
  notices: Notice[];
}

/** A `pi --mode rpc` process. */
export interface RpcPi extends AsyncDisposable {
  /**
   * Resolves when the run has settled, or when the extension command that took the prompt has returned. Rejects
   * when Pi refuses the prompt. A model error is not a refusal: it ends the run.
   */
  prompt(message: string, options?: PromptOptions): Promise<PromptResult>;
  /** Sends any RPC command. Resolves with the response's `data`, and rejects with Pi's error. */
  send<Command extends RpcCommand>(command: Command, options?: WaitOptions): Promise<RpcData<Command["type"]>>;
  /** The first event, past or future, of this type. Pass `since: pi.events.length` to skip past ones. */
  waitFor<Type extends RpcEvent["type"]>(type: Type, options?: FindOptions): Promise<Extract<RpcEvent, { type: Type }>>;
  /** The first event, past or future, that matches. */
  waitFor(matches: (event: RpcEvent) => unknown, options?: FindOptions): Promise<RpcEvent>;
  /** The first notice, past or future, that contains the text or matches the pattern. `since` counts notices. */
  waitForNotice(pattern: string | RegExp, options?: FindOptions): Promise<Notice>;
  /** Answers dialogs from now on. Until then, each is cancelled. */
  onDialog(answer: (dialog: Dialog) => DialogAnswer | Promise<DialogAnswer>): void;

  readonly events: readonly RpcEvent[];
  readonly notices: readonly Notice[];
  /** The current text of each `ctx.ui.setStatus` key. Earlier values are in `events`. */
  readonly statuses: Readonly<Record<string, string>>;
  readonly errors: readonly ExtensionError[];
  readonly stderr: string;
  readonly pid: number | undefined;

  /** Every entry of the session, on any branch. */
  entries(): Promise<SessionEntry[]>;
  /** The entries from the root to the current leaf. */
  branch(): Promise<SessionEntry[]>;
  /** The compaction entries of the branch, oldest first. */
  compactions(): Promise<CompactionEntry[]>;
  stats(): Promise<SessionStats>;
  /** The current session's file, to pass as `resume`. */
  sessionFile(): Promise<string>;

  /** `/reload`. Needs the `sessionControl` extension. */
  reload(): Promise<void>;
  /** `/tree` to an entry. Needs the `sessionControl` extension. */
  navigate(entryId: string, options?: { summarize?: boolean }): Promise<void>;
  /** Appends a `context_edit`; `null` hides the entry from the model. Needs the `sessionControl` extension. */
  editContext(entryId: string, replacement: string | null): Promise<void>;

  /** Closes stdin, which asks Pi to shut down. Resolves with the exit code. */
  close(): Promise<number>;
  /** Resolves with the exit code: 137 after the default SIGKILL. */
  kill(signal?: NodeJS.Signals): Promise<number>;
}
