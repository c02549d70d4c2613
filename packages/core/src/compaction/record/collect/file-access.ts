import { posix } from "node:path";
import type { Call } from "../../../transcript/item.ts";
import type { FileAccess } from "../history.ts";
import { resolvePath } from "./paths.ts";
import type { SimpleCommand } from "./shell.ts";

const PATH_KEY = /^(?:(?:target|notebook|absolute|relative)_?)?(?:file_?)?(?:path|file|filename)s?$/i;
const WRITING_TOOL = /write|edit|patch|create|replace|insert|append|update|save/i;
const READING_TOOL = /read|view|open|cat$/i;
const PATCHED_FILE = /^\*\*\* (Add|Update|Delete) File: (.+)$/gm;
const HAS_EXTENSION = /\.[A-Za-z][\w-]{0,11}$/;
const POWERSHELL: Record<string, string> = {
  "get-content": "cat",
  "set-content": "tee",
  "add-content": "tee",
  "out-file": "tee",
  "new-item": "tee",
  "remove-item": "rm",
  "move-item": "mv",
  "copy-item": "cp",
};

/** The files that a tool call names, going by the words that tools commonly use for themselves and their arguments. */
export function toolFiles({ tool, args }: Call, cwd: string): FileAccess[] {
  const paths = Object.keys(args)
    .filter((key) => PATH_KEY.test(key))
    .flatMap((key) => args[key])
    .filter((path) => typeof path === "string")
    .map((path) => path.replace(/^file:\/\/(?:\/(?=[A-Za-z]:))?/, ""))
    .filter((path) => path.trim() !== "" && !path.includes("://"));
  if (paths.length === 0) return /patch/i.test(tool) ? patchedFiles(args, cwd) : [];

  const writes = WRITING_TOOL.test(tool) && args.command !== "view";
  const action = /delete|remove/i.test(tool) ? "deleted" : writes ? "changed" : "read";
  // Any other tool may have been given a folder, or only searches the file.
  if (action === "read" && !READING_TOOL.test(tool) && args.command !== "view") return [];
  return paths.map((path) => ({
    path: resolvePath(path.replace(/(?::(?:\d[\d,+-]{0,40}|raw)){1,2}$/, ""), cwd),
    action,
  }));
}

function patchedFiles(args: Call["args"], cwd: string): FileAccess[] {
  const patch = Object.values(args).filter((value) => typeof value === "string");
  return [...patch.join("\n").matchAll(PATCHED_FILE)].map(([, verb, path = ""]) => ({
    path: resolvePath(path, cwd),
    action: verb === "Delete" ? "deleted" : "changed",
  }));
}

/** The files that a command line plainly reads or changes. Variables are not plain. */
export function shellFiles(commands: SimpleCommand[], cwd: string): FileAccess[] {
  return commands.flatMap((command) => {
    const resolve = (path: string) => resolvePath(path, cwd, command.folder);
    return commandFiles(command)
      .map(({ path, action, to }) => ({
        path: resolve(path),
        action,
        to: to && resolve(to) + (to.endsWith("/") ? "/" : ""),
      }))
      .filter(({ path, to = "" }) => !/[?$`{|^!\\]|^\/dev\/|(?:^|\/)\d*$/.test(path) && !/[$`]/.test(to))
      .filter(({ path, action }) => !path.includes("*") || action === "deleted" || action === "moved");
  });
}

function commandFiles({ program: typed, args: given, outputs }: SimpleCommand): FileAccess[] {
  const [name = "", ...args] = typed === "git" ? given : [typed, ...given];
  const cmdlet = Object.hasOwn(POWERSHELL, name.toLowerCase()) && POWERSHELL[name.toLowerCase()];
  const program = cmdlet || name;
  const takesValue = /^(?:head|tail|touch)$/.test(program) ? /^-[ncdtr]$/ : /^-(?:Value|Encoding|ItemType|e)$/i;
  const isValue = (index: number) => takesValue.test(args[index - 1] ?? "");
  const operands = args.filter((arg, index) => arg && !arg.startsWith("-") && !isValue(index));
  const named = operands.filter((word) => HAS_EXTENSION.test(word));
  const all = (action: FileAccess["action"], paths: string[]) => paths.map((path): FileAccess => ({ path, action }));
  // Inside `[[ ]]`, `>` compares.
  const files = all("changed", program === "[[" ? [] : outputs);

  if (/^(?:tee|touch)$/.test(program)) return [...files, ...all("changed", cmdlet ? named.slice(0, 1) : operands)];
  if (program === "rm" && !args.includes("--cached")) return [...files, ...all("deleted", operands)];
  if (/^(?:cat|head|tail|nl|less|bat)$/.test(program)) return [...files, ...all("read", operands)];
  if (program === "sed") {
    const inPlace = args.some((arg) => /^(?:-[Er]?i|--in-place)/.test(arg));
    return [
      ...files,
      ...all(
        inPlace ? "changed" : "read",
        named.filter((word) => args.includes("-e") || word !== operands[0]),
      ),
    ];
  }
  if (program !== "mv" && program !== "cp") return files;

  const flag = args.findIndex((arg) => /^(?:-t|-[Dd]estination)$/.test(arg));
  const target = (flag < 0 ? operands.at(-1) : args[flag + 1]) ?? "";
  const sources = operands.toSpliced(operands.lastIndexOf(target), 1);
  return sources.flatMap((path): FileAccess[] => {
    const isFile = HAS_EXTENSION.test(path);
    const into =
      target.endsWith("/") || sources.length > 1 || path.includes("*") || (isFile && !HAS_EXTENSION.test(target));
    if (program === "mv") return [{ path, action: "moved", to: into ? `${target}/` : target }];
    return isFile ? all("changed", [into ? posix.join(target, posix.basename(path)) : target]) : [];
  });
}
