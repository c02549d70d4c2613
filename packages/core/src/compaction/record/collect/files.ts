import { posix } from "node:path";
import type { CallStep, FileAccess, FileState } from "../history.ts";
import { changedLines } from "./arguments.ts";
import { definedNames, isDocument } from "./definitions.ts";

/** Names are looked for in this many of the newest changes, which is far more than a record can list. */
const CHANGES_READ = 300;

/** Replays what the calls did to files, by their last use, oldest first. */
export function collectFiles(earlier: readonly FileState[], calls: readonly CallStep[], cwd: string): FileState[] {
  const files = new Map(earlier.map((file) => [file.path, file]));
  const put = (file: FileState) => {
    files.delete(file.path);
    files.set(file.path, file);
  };
  const recent = new Set(calls.filter(({ purpose }) => purpose === "change").slice(-CHANGES_READ));

  for (const call of calls) {
    for (const access of settledAccesses(call)) {
      const { path, action } = access;
      const known = files.get(path);
      if (action === "read") put(known && known.state !== "deleted" ? known : { path, state: "read", names: [] });
      else if (action === "changed") {
        const readable = recent.has(call) && call.files.length === 1 && !isDocument(path);
        put({ path, state: "changed", names: readable ? namesAfter(call, known?.names) : (known?.names ?? []) });
      } else {
        for (const [file, rest] of reached(path, files)) {
          files.delete(file.path);
          // A failed command may or may not have got this far, so neither is claimed.
          if (call.outcome !== "ok") continue;
          if (!access.to) put({ path: file.path, state: "deleted", names: [] });
          else put({ ...file, state: "changed", path: movedPath(file.path, rest, access.to) });
        }
      }
    }
  }
  return [...files.values()].filter(({ path }) => !isScratch(path, cwd));
}

function settledAccesses({ outcome, command, files }: CallStep): FileAccess[] {
  if (outcome === "ok") return files;
  // When `sed -i … && npm test` fails, the file has most likely been changed all the same.
  const chained = outcome === "failed" && /&&|[;\n]/.test(command ?? "");
  return chained ? files.filter(({ action }) => action !== "read") : [];
}

function namesAfter({ args }: CallStep, names: string[] = []): string[] {
  const { added, removed } = changedLines(args);
  const [defined, gone] = [definedNames(added), definedNames(removed)];
  if (typeof args.content === "string") return defined;
  const kept = names.filter((name) => defined.includes(name) || !gone.includes(name));
  return [...new Set([...kept, ...defined.filter((name) => !gone.includes(name))])];
}

/** The files that a path, a folder or a pattern stands for, each with the part of its path below the match. */
function reached(path: string, files: Map<string, FileState>): [FileState, string][] {
  const known = files.get(path);
  if (known) return [[known, ""]];
  if (!path.includes("*") && posix.extname(path)) return [[{ path, state: "read", names: [] }, ""]];
  const pattern = new RegExp(`^${path.replace(/[^\w/*]/g, "\\$&").replace(/\*+/g, "[^/]*")}(/.*)?$`);
  return [...files.values()].flatMap((file) => {
    const match = file.state !== "deleted" && pattern.exec(file.path);
    return match ? [[file, match[1] ?? ""]] : [];
  });
}

function movedPath(path: string, rest: string, to: string): string {
  const moved = path.slice(0, path.length - rest.length);
  return posix.normalize((to.endsWith("/") ? to + posix.basename(moved) : to) + rest);
}

function isScratch(path: string, cwd: string): boolean {
  return /\.(?:log|out|err|tmp|bak|orig|pid)$/.test(path) || (path.startsWith("/tmp/") && !cwd.startsWith("/tmp/"));
}
