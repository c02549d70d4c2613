import { mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import { type ParseArgsOptionsConfig, parseArgs } from "node:util";
import { parseThreshold } from "@pi-compact-kit/core/config";
import { errorText, plainText } from "@pi-compact-kit/core/host";
import { UserError } from "./user-error.ts";

/** npm runs scripts in the repository's root, and leaves the folder where the user typed the command in INIT_CWD. */
export function userPath(typed: string): string {
  return resolve(process.env.INIT_CWD ?? "", typed.replace(/^~(?=\/|$)/, homedir()));
}

/** `parseArgs` with positionals and `--help`. */
export function readArguments<const Options extends ParseArgsOptionsConfig>(args: string[], options: Options) {
  try {
    const help = { type: "boolean", short: "h" } as const;
    return parseArgs({ args, options: { ...options, help }, allowPositionals: true });
  } catch (error) {
    throw new UserError(`${errorText(error).split(/\.\s/)[0]}. See --help.`);
  }
}

/** The value of an option such as `--window 200K`. */
export function readTokens(option: string, typed: string): number {
  const tokens = parseThreshold(typed);
  if (typeof tokens === "number") return tokens;
  throw new UserError(`${option} expects from 1k to 100m tokens, like 200k, not "${typed}".`);
}

/** Writes a result file into `folder`, as the user typed it, and says where it is. */
export function saveResult(folder: string, name: string, content: string): void {
  const path = resolve(userPath(folder), name);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  } catch (error) {
    throw new UserError(`Cannot write ${path}: ${errorText(error)}`);
  }
  console.error(plainText(`Wrote ${path}`));
}

/** Runs a command on this process's arguments. */
export async function runCommand(command: (args: string[]) => Promise<void>): Promise<void> {
  try {
    await command(process.argv.slice(2));
  } catch (error) {
    // Any other error may quote a session, escape codes included.
    const stack = error instanceof UserError ? undefined : error instanceof Error && error.stack;
    console.error(plainText(stack || errorText(error)));
    process.exitCode = 1;
  }
}
