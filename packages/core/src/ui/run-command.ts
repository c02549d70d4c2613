import type { ExtensionAPI, ExtensionCommandContext } from "@earendil-works/pi-coding-agent";
import { errorText, notify, plainText } from "../host/index.ts";
import { type FlagSpec, parseArguments } from "./arguments.ts";
import type { Command } from "./index.ts";
import { hideLastReply } from "./print-mode.ts";
import { createScreen } from "./screen.ts";

interface Call<Spec extends FlagSpec> {
  pi: ExtensionAPI;
  ctx: ExtensionCommandContext;
  name: string;
  command: Command<Spec>;
  args: string;
  cancel: AbortController;
  /** Earlier calls of the same command that are still running. */
  others: AbortController[];
  /** Aborted once the session has shut down. From then on `pi` and `ctx` throw. */
  ended: AbortSignal;
}

// Only after other flags: in "document --help" it is part of the text.
const ASKS_FOR_HELP = /^(?:--[a-z]+\s+)*(?:--?|[–—])(?:help|h)$/i;

/** Runs one call of a command, and reports how it ended. */
export async function runCommand<Spec extends FlagSpec>(call: Call<Spec>): Promise<void> {
  const { pi, ctx, name, command, args, cancel, others, ended } = call;
  if (ended.aborted) return;
  const { signal } = cancel;
  const { hasUI, mode } = ctx;
  const screen = createScreen({ pi, ctx, name, signal, cancel: () => cancel.abort() });
  let usage = `\nUsage: /${name} ${command.usage}`;
  const help = [command.description + usage, command.help].filter(Boolean).join("\n\n");

  try {
    // RPC's `abort` stops the agent only. No command hears of it.
    if (args.trim().toLowerCase() === "--cancel") {
      for (const other of others) other.abort();
      if (others.length === 0) notify(ctx, `/${name} is not running.`);
      return;
    }
    if (ASKS_FOR_HELP.test(args.trim())) return await screen.say(help);
    const { flags, text } = command.flags ? parseArguments(args, command.flags) : { flags: {}, text: args.trim() };
    usage = "";
    await command.run({ ctx, flags, text, signal, screen, help });
  } catch (error) {
    screen.clear();
    if (!hasUI) process.exitCode = 1;
    if (ended.aborted) {
      if (mode !== "tui") console.error(`/${name}: ${errorText(error)}`);
    } else if (signal.aborted) {
      notify(ctx, `/${name} was cancelled.`);
    } else {
      notify(ctx, errorText(error) + usage, "error");
      const restores = mode === "tui" && command.restoresInput !== false && args.trim();
      if (restores && !ctx.ui.getEditorText()) ctx.ui.setEditorText(plainText(`/${name} ${args}`));
    }
  } finally {
    screen.clear();
    // A reply from before Pi started answers nothing that was asked in this run.
    if (mode === "print" && !ended.aborted) hideLastReply(pi, ctx, performance.timeOrigin);
  }
}
