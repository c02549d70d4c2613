import type { ExtensionCommandContext, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { AutocompleteItem } from "@earendil-works/pi-tui";
import type { FlagSpec, Flags } from "./arguments.ts";
import type { Screen } from "./screen.ts";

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
