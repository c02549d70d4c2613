import { posix } from "node:path";
import type { Call } from "../transcript/item.ts";
import { resolvePath } from "./paths.ts";
import type { SimpleCommand } from "./shell.ts";

export interface FileAccess {
  /** Relative to the working directory when it is inside it. */
  path: string;
  action: "read" | "modified" | "deleted";
  /** The file's path before it was moved. */
  from?: string;
}

const PATH_KEY = /^(?:(?:target|notebook|absolute|relative)_?)?(?:file_?)?(?:path|file|filename)s?$/i;
const WRITING_TOOL = /write|edit|patch|create|replace|insert|append|update|save/i;
const READING_TOOL = /read|view|open|cat$/i;
const PATCHED_FILE = /^\*\*\* (Add|Update|Delete) File: (.+)$/gm;
const HAS_EXTENSION = /[^/.]\.[A-Za-z]\w{0,9}$/;
const READERS = new Set(["cat", "head", "tail", "nl", "less", "bat"]);
/** Their first operand is a pattern or a script. */
const SEARCHERS = new Set(["sed", "grep", "rg", "awk", "jq"]);

/** The files that a tool call names, going by the words that tools commonly use for themselves and their arguments. */
export function toolFiles({ tool, args }: Call, cwd: string): FileAccess[] {
  const paths = Object.keys(args)
    .filter((key) => PATH_KEY.test(key))
    .flatMap((key) => args[key])
    .filter((path): path is string => typeof path === "string" && path.trim() !== "");
  if (paths.length === 0) return /patch/i.test(tool) ? patchedFiles(args, cwd) : [];

  const action = /delete|remove/i.test(tool)
    ? "deleted"
    : WRITING_TOOL.test(tool) && args.command !== "view"
      ? "modified"
      : "read";
  // Any other tool may have been given a folder.
  const takesFiles = action !== "read" || READING_TOOL.test(tool);
  return paths
    .map((path) => path.replace(/^@|:(?:\d[\d,+-]{0,40}|raw)$/g, ""))
    .filter((path) => takesFiles || (HAS_EXTENSION.test(path) && !path.includes("*")))
    .map((path) => ({ path: resolvePath(path, cwd), action }));
}

function patchedFiles(args: Call["args"], cwd: string): FileAccess[] {
  const patch = Object.values(args).filter((value) => typeof value === "string");
  return [...patch.join("\n").matchAll(PATCHED_FILE)].map(([, verb, path = ""]) => ({
    path: resolvePath(path, cwd),
    action: verb === "Delete" ? "deleted" : "modified",
  }));
}

/** The files that a command line plainly reads or changes. Globs and variables are not plain. */
export function shellFiles(commands: SimpleCommand[], cwd: string): FileAccess[] {
  const files: FileAccess[] = [];
  for (const command of commands) {
    const resolve = (path: string) => resolvePath(path, cwd, command.folder);
    const add = (action: FileAccess["action"], paths: string[], from?: string) => {
      for (const path of paths.filter((word) => !/^\d*$/.test(word)).map(resolve)) {
        if (!/[*?$`{]|^\/dev\//.test(path)) files.push({ path, action, from: from && resolve(from) });
      }
    };
    const [program = "", ...args] = command.program === "git" ? command.args : [command.program, ...command.args];
    const operands = args.filter((arg) => arg && !arg.startsWith("-"));
    const named = (words: string[]) => words.filter((word) => HAS_EXTENSION.test(word) && !/[|\\^]/.test(word));
    add("modified", command.outputs);
    if (program === "tee" || program === "touch") add("modified", operands);
    else if (program === "rm" && !args.includes("--cached")) add("deleted", named(operands));
    else if (READERS.has(program)) add("read", operands);
    else if (SEARCHERS.has(program)) {
      const inPlace = program === "sed" && args.some((arg) => /^(?:-[Er]?i|--in-place)/.test(arg));
      add(inPlace ? "modified" : "read", named(operands.slice(1)));
    } else if (program === "mv" || program === "cp") {
      const target = operands.at(-1) ?? "";
      for (const source of named(operands.slice(0, -1))) {
        const path = HAS_EXTENSION.test(target) ? target : posix.join(target, posix.basename(source));
        add("modified", [path], program === "mv" ? source : undefined);
      }
    }
  }
  return files;
}
