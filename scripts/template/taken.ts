import { listExtensions } from "../workspace.ts";
import { findNames } from "./names.ts";

/** Pi answers these too, but its list leaves them out. */
const UNLISTED = ["debug", "llama", "mcp", "radius"];

/** The commands of Pi and of the kit. Pi would not run a second command of the same name. */
export async function takenCommands(): Promise<string[]> {
  // The package does not export this list.
  const list = new URL("core/slash-commands.js", import.meta.resolve("@earendil-works/pi-coding-agent"));
  const { BUILTIN_SLASH_COMMANDS }: { BUILTIN_SLASH_COMMANDS: { name: string }[] } = await import(list.href);
  const kit = listExtensions().flatMap((extension) => findNames(extension).commands);
  return [...BUILTIN_SLASH_COMMANDS.map(({ name }) => name), ...UNLISTED, ...kit];
}
