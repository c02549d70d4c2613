import { posix } from "node:path";
import type { Step } from "../history.ts";

/** Writes a path whole the first time, and after that only as much of it as tells it from the others. */
export function pathNamer(steps: readonly Step[]): () => (path: string) => string {
  const owners = new Map<string, string | null>();
  const endings = (path: string) => [posix.basename(path), path.split("/").slice(-2).join("/")];
  for (const path of new Set(
    steps.flatMap((step) => (step.kind === "call" ? step.files.map((file) => file.path) : [])),
  )) {
    for (const ending of new Set(endings(path))) owners.set(ending, owners.has(ending) ? null : path);
  }
  return () => {
    const written = new Set<string>();
    return (path) => {
      if (written.has(path)) return endings(path).find((ending) => owners.get(ending) === path) ?? path;
      written.add(path);
      return path;
    };
  };
}

export const FOLDER_ALIAS = "$DIR";

/** The folder outside the working directory that saves the most text when it is written once, if any saves much. */
export function sharedFolder(steps: readonly Step[], cwd: string): string | undefined {
  const saved = new Map<string, number>();
  for (const step of steps.slice(-600)) {
    if (step.kind !== "call" || step.purpose === "look") continue;
    const path = /\bcd (\/[\w./-]{1,200})/.exec(step.command ?? "")?.[1] ?? step.files[0]?.path ?? "";
    if (!/^\/[\w./-]{1,200}$/.test(path) || `${path}/`.startsWith(`${cwd}/`)) continue;
    for (let folder = step.command ? path : posix.dirname(path); folder.length > 10; folder = posix.dirname(folder)) {
      saved.set(folder, (saved.get(folder) ?? 0) + folder.length - FOLDER_ALIAS.length);
    }
  }
  return [...saved].filter(([, characters]) => characters > 300).sort((a, b) => b[1] - a[1])[0]?.[0];
}

export function withAlias(text: string, folder: string | undefined): string {
  if (!folder || !text.includes(folder)) return text;
  return text.replace(new RegExp(`(?<![\\w./-])${folder.replaceAll(".", "\\.")}(?![\\w.-])`, "g"), () => FOLDER_ALIAS);
}

/** Paths become relative only while the command stays in the working directory, or they would name other files. */
export function withoutCwd(command: string, cwd: string): string {
  if (cwd.length < 2) return command;
  const idle = [`cd ${cwd} && `, `cd "${cwd}" && `, `cd ${cwd}; `, `cd ${cwd}\n`].find((one) =>
    command.startsWith(one),
  );
  const rest = command.slice(idle?.length);
  return /\bcd /.test(rest)
    ? rest.replace(`cd ${cwd}/`, (cd, at) => (at === 0 ? "cd " : cd))
    : rest.replaceAll(`${cwd}/`, "");
}
