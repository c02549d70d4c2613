import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { shortPath } from "./files.ts";
import type { FileState } from "./history.ts";

/** What git says about a folder now. */
export interface Repository {
  root: string;
  /** Undefined when HEAD is detached. */
  branch?: string;
  /** "rebase", "merge" or the like, if one has stopped halfway. */
  unfinished?: string;
  /** Newest first. */
  commits: string[];
  uncommitted: FileState[];
  /** In the commits since `since`, newest first. */
  committed: FileState[];
}

/** A compaction waits for the answer. */
const TIME_LIMIT_MS = 1000;
const COMMITS = 8;
const COMMITS_READ = 200;
/** By what git leaves in its folder meanwhile. */
const OPERATIONS = {
  "rebase-merge": "rebase",
  "rebase-apply": "rebase",
  MERGE_HEAD: "merge",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
  BISECT_LOG: "bisect",
};

/**
 * Undefined outside a repository, in a folder that git ignores, or when git is missing or slow.
 *
 * @param since In ISO 8601.
 */
export async function askGit(cwd: string, since: string | undefined): Promise<Repository | undefined> {
  // It takes no lock that the agent's own git could run into, and starts no file system monitor.
  const git = (...args: string[]) =>
    promisify(execFile)("git", ["--no-optional-locks", "-c", "core.fsmonitor=false", ...args], {
      cwd,
      timeout: TIME_LIMIT_MS,
      maxBuffer: 2 ** 24,
    }).then(
      ({ stdout }) => stdout,
      () => undefined,
    );
  const log = (...args: string[]) => git("log", "--no-show-signature", "--no-color", "--no-renames", "-z", ...args);

  // The way to the root from `cwd`, which may be behind a link.
  const [up = "", gitDir] = (await git("rev-parse", "--show-cdup", "--absolute-git-dir"))?.split("\n") ?? [];
  if (!gitDir) return undefined;
  const [status, ignored, branch, commits = "", changes = ""] = await Promise.all([
    git("status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal"),
    up && git("check-ignore", "."),
    git("branch", "--show-current"),
    log(`-${COMMITS}`, "--format=%h %s"),
    since && log(`-${COMMITS_READ}`, `--since=${since}`, "--format=", "--name-status", "--no-relative"),
  ]);
  if (status === undefined || ignored) return undefined;

  const file = (code: string, path: string): FileState => ({
    path: shortPath(resolve(cwd, up, path), cwd) + (path.endsWith("/") ? "/" : ""),
    // `git rm --cached` leaves the file where it is.
    state: code.includes("D") && !existsSync(resolve(cwd, up, path)) ? "deleted" : "changed",
  });
  const committed = [...changes.matchAll(/([A-Z])\0([^\0]+)\0/g)].map(([, code = "", path = ""]) => file(code, path));
  return {
    root: resolve(cwd, up),
    branch: branch?.trim() || undefined,
    unfinished: Object.entries(OPERATIONS).find(([name]) => existsSync(resolve(gitDir, name)))?.[1],
    commits: commits.split("\0").filter(Boolean),
    uncommitted: status.split("\0").flatMap((row) => (row ? file(row.slice(0, 2), row.slice(3)) : [])),
    committed: [...Map.groupBy(committed, ({ path }) => path).values()].flatMap(([newest]) => newest ?? []),
  };
}
