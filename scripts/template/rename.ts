import type { Names } from "./names.ts";

/** Each old name with its new one. */
export interface Renames {
  commands: Map<string, string>;
  tools: Map<string, string>;
  types: Map<string, string>;
}

const KIT_PREFIX = "compact-kit:";
/** Providers refuse a longer name. */
const MAX_TOOL_NAME = 64;

/** The main command becomes `command`, and the other commands and the tools carry it. Types carry the package's `name`. */
export function planRenames(names: Names, name: string, command: string): Renames {
  const pairs = (olds: string[], rename: (old: string) => string) => olds.map((old) => [old, rename(old)] as const);
  const ownType = (old: string) => `${name}:${old.replace(KIT_PREFIX, "")}`;
  return {
    commands: new Map(pairs(names.commands, (old) => (old === names.main ? command : `${command}-${old}`))),
    // As a suffix, because some providers want a letter first.
    tools: new Map(pairs(names.tools, (old) => `${old}_${command.replaceAll("-", "_")}`.slice(0, MAX_TOOL_NAME))),
    types: new Map([
      ...pairs(names.entryTypes, ownType),
      // The record leaves out messages with this prefix.
      ...pairs(names.otherKeys, (old) => (old.startsWith(KIT_PREFIX) ? KIT_PREFIX : "") + ownType(old)),
    ]),
  };
}

export function keepNames({ commands }: Names): Renames {
  return { commands: new Map(commands.map((command) => [command, command])), tools: new Map(), types: new Map() };
}

/** Renames in an example's source, tests and README. */
export function renameInExample(text: string, renames: Renames): string {
  const { commands, tools, types } = renames;
  const declared = swap(text, commands, /(?<=(?:defineCommand\(\s*pi,|registerCommand\()\s*")/, /(?=")/);
  // A tool's name may be an ordinary word, so only where it stands alone in quotes, or is called in a README.
  const quoted = swap(declared, new Map([...tools, ...types]), /(?<=["`])/, /(?=["`]|\(\{)/);
  return renameMentions(quoted, renames);
}

/** Renames what can mean nothing else: `/command`, and a tool's name with an underscore in it. */
export function renameMentions(text: string, { commands, tools }: Renames): string {
  // Not a part of a path, and not the start of a regular expression.
  const slashed = swap(text, commands, /(?<=(?:^|[\s"'`\\]|\\[nt])\/)/, /(?![\w/-]|\.\w)/);
  return swap(slashed, new Map([...tools].filter(([old]) => old.includes("_"))), /\b/, /\b/);
}

function swap(text: string, names: Map<string, string>, before: RegExp, after: RegExp): string {
  if (names.size === 0) return text;
  const pattern = new RegExp(`${before.source}(?:${[...names.keys()].join("|")})${after.source}`, "g");
  return text.replace(pattern, (old) => names.get(old) ?? old);
}
