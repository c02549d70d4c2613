import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { lazy } from "../host/lazy.ts";
import type { FlagSpec } from "./arguments.ts";
import type { Command, Completions } from "./command-types.ts";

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
