import type { ExtensionAPI, ExtensionCommandContext, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { AutocompleteItem } from "@earendil-works/pi-tui";
import { lazy } from "../host/index.ts";
import type { FlagSpec, Flags } from "./arguments.ts";
import type { Screen } from "./screen.ts";

export type { FlagSpec } from "./arguments.ts";
export { type Card, outputPad, renderCard } from "./card.ts";
export type { ListContent } from "./list.ts";
export type { Screen } from "./screen.ts";
export type { Draw, Paint, Verbatim, ViewerContent, ViewerOptions } from "./viewer.ts";

/** The scrollable Markdown component behind a command's `screen`, for a screen of your own. It loads on first use. */
export const loadViewer = async () => (await lazy(() => import("./viewer.ts"))).createViewer;

/** One use of a command. */
export interface Invocation<Spec extends FlagSpec = FlagSpec> {
  ctx: ExtensionCommandContext;
  flags: Flags<Spec>;
  /** What follows the flags, as typed. */
  text: string;
  /** Aborted by Esc, by `/<command> --cancel` from an RPC client, and when the session ends or is replaced. */
  signal: AbortSignal;
  screen: Screen;
  /** What `--help` shows. */
  help: string;
}

export type Completions = AutocompleteItem[] | null;

export interface Command<Spec extends FlagSpec = FlagSpec> {
  description: string;
  /** The arguments, as in `[--out FILE] [focus]`. */
  usage: string;
  /** Further lines for `--help`, below the description and the usage. */
  help?: string;
  /** The flags that may lead the text. Leave it out to parse the arguments yourself: `text` is then all of them. */
  flags?: Spec;
  /** False leaves the editor empty after a failure. By default it gets back what was typed. */
  restoresInput?: boolean;
  /** Replaces the completion of flags. Pi puts the chosen `value` in place of everything that was typed. */
  complete?(typed: string, ctx: ExtensionContext): Completions | Promise<Completions>;
  /** To fail, throw an error whose message is for the user. */
  run(invocation: Invocation<Spec>): Promise<void> | void;
}

/**
 * Registers a command that behaves in every mode. Its flags are parsed and completed, it answers `--help`, it can be
 * cancelled, and a failure is shown, sets the exit code in print and JSON modes, and gives back what the user typed.
 *
 * @example
 * defineCommand(pi, "shout", {
 *   description: "Show a text in capitals",
 *   usage: "[--twice] <text>",
 *   flags: { twice: true },
 *   run: ({ flags, text, screen }) => screen.show("Shout", text.toUpperCase().repeat(flags.twice ? 2 : 1)),
 * });
 */
export function defineCommand<const Spec extends FlagSpec>(pi: ExtensionAPI, name: string, command: Command<Spec>) {
  const shutdown = new AbortController();
  const running = new Set<AbortController>();
  // Not `AbortSignal.any`: Node pins such a signal while it has a listener, and with it a session that a host has dropped.
  pi.on("session_shutdown", () => {
    for (const controller of [shutdown, ...running]) controller.abort();
  });
  // Pi gives completions no context.
  let session: ExtensionContext | undefined;
  pi.on("session_start", (_event, ctx) => {
    session = ctx;
  });

  pi.registerCommand(name, {
    description: `${command.description}: /${name} ${command.usage}`,
    getArgumentCompletions: (typed) =>
      command.complete && session ? command.complete(typed, session) : completeFlags(typed, command.flags ?? {}),
    handler(args, ctx) {
      const cancel = new AbortController();
      const others = [...running];
      running.add(cancel);
      return lazy(() => import("./run-command.ts"))
        .then(({ runCommand }) => runCommand({ pi, ctx, name, command, args, cancel, others, ended: shutdown.signal }))
        .finally(() => running.delete(cancel));
    },
  });
}

function completeFlags(typed: string, flags: FlagSpec): Completions {
  const [, before = "", start] = /^((?:--\w+ +)*)(--?\w*)$/.exec(typed.toLowerCase()) ?? [];
  // With a list open, Enter picks from it, so a finished flag must not open one.
  return Object.keys(flags)
    .map((flag) => `--${flag}`)
    .filter((flag) => start && flag.startsWith(start) && flag !== start)
    .map((flag) => ({ label: flag, value: `${before}${flag} ` }));
}
