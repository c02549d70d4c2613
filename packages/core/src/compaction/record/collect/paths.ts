import { posix } from "node:path";

// The session may come from another machine, so the file system is never asked.

/** `path` as seen from `folder`, with forward slashes. */
export function joinPath(folder: string, path: string): string {
  const joined = /^(?:[/~]|[A-Za-z]:[\\/])/.test(path) || !folder ? path : `${folder}/${path}`;
  // Nearly every path is already normal, and a long session has tens of thousands.
  if (!/\/\/|\.\/|\\|[./]$/.test(joined)) return joined;
  return posix
    .normalize(/^[A-Za-z]:|(?:^|\/)\.\.?\\/.test(joined) ? joined.replaceAll("\\", "/") : joined)
    .replace(/(?<=.)\/$/, "");
}

/** One spelling for each file: relative to the working directory when it is inside it. */
export function resolvePath(path: string, cwd: string, folder = cwd): string {
  if (path.includes("://")) return path;
  const full = joinPath(folder, path);
  const root = `${joinPath("", cwd)}/`;
  // Windows ignores case, and tools differ on the drive letter's.
  const inside = /^[A-Za-z]:/.test(root) ? full.toLowerCase().startsWith(root.toLowerCase()) : full.startsWith(root);
  return inside ? full.slice(root.length) : full;
}
