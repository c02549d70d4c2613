import { posix } from "node:path";

// The session may come from another machine, so the file system is never asked.

/** `path` as seen from `folder`, with forward slashes. */
export function joinPath(folder: string, path: string): string {
  const joined = /^(?:[/~]|[A-Za-z]:[\\/])/.test(path) || !folder ? path : `${folder}/${path}`;
  // Nearly every path is already normal, and a long session has tens of thousands.
  if (!/\/\/|\.\/|\\|[./]$/.test(joined)) return joined;
  return posix.normalize(/^[A-Za-z]:/.test(joined) ? joined.replaceAll("\\", "/") : joined).replace(/(?<=.)\/$/, "");
}

/** One spelling for each file: relative to the working directory when it is inside it. */
export function resolvePath(path: string, cwd: string, folder = cwd): string {
  if (path.includes("://")) return path;
  const full = joinPath(folder, path);
  const root = `${joinPath("", cwd)}/`;
  return full.startsWith(root) ? full.slice(root.length) : full;
}

export const FOLDER_ALIAS = "$DIR";

/** The absolute folder that saves the most text when it is written once, if any saves enough to be worth a line. */
export function sharedFolder(paths: readonly string[]): string | undefined {
  const saved = new Map<string, number>();
  for (const path of paths.filter((one) => posix.isAbsolute(one) && one.length < 300)) {
    for (let folder = posix.dirname(path); folder.length > FOLDER_ALIAS.length; folder = posix.dirname(folder)) {
      saved.set(folder, (saved.get(folder) ?? -folder.length) + folder.length - FOLDER_ALIAS.length);
    }
  }
  return [...saved].filter(([, characters]) => characters > 200).sort((a, b) => b[1] - a[1])[0]?.[0];
}
