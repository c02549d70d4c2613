import { execFile } from "node:child_process";
import { open, readdir, realpath, stat } from "node:fs/promises";
import { isAbsolute, join, relative, resolve } from "node:path";
import { promisify } from "node:util";
import { type ExtensionContext, parseArgs, SessionManager, SettingsManager } from "@earendil-works/pi-coding-agent";
import { errorText } from "../../host/index.ts";
import { parseHeader } from "./session-file.ts";

/** A session file, as far as its first line describes it. */
export interface ProjectSession {
  id: string;
  file: string;
  /** The folder that it ran in. */
  cwd: string;
  /** The file that it was forked or handed off from. */
  parentFile: string | undefined;
  modified: Date;
  bytes: number;
}

export interface Skipped {
  file: string;
  reason: string;
}

/** Room for a header's two paths. */
const HEADER_BYTES = 16_384;
const GIT_TIMEOUT_MS = 3000;

// SessionManager.list would parse every line of every file, and hold all their text.
export async function listProjectSessions(
  { cwd, sessionManager }: Pick<ExtensionContext, "cwd" | "sessionManager">,
  signal?: AbortSignal,
): Promise<{ sessions: ProjectSession[]; skipped: Skipped[] }> {
  const folders = [cwd, ...(await inOtherWorktrees(cwd, signal))];
  const ours = new Set(await Promise.all(folders.map(canonical)));
  const directories = sessionDirectories(cwd, folders, sessionManager.getSessionDir());
  const current = await canonical(sessionManager.getSessionFile() ?? "");
  const sessions: ProjectSession[] = [];
  const skipped: Skipped[] = [];
  const skip = (file: string) => (error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") skipped.push({ file, reason: error.code ?? errorText(error) });
  };

  for (const directory of new Set(await Promise.all(directories.map(canonical)))) {
    const names = (await readdir(directory).catch(skip(directory))) ?? [];
    const files = names.filter((name) => name.endsWith(".jsonl")).map((name) => join(directory, name));
    // In batches, to stay within the limit on open files.
    for (let at = 0; at < files.length; at += 32) {
      signal?.throwIfAborted();
      const batch = files.slice(at, at + 32).filter((file) => file !== current);
      for (const session of await Promise.all(batch.map((file) => describe(file).catch(skip(file))))) {
        // Projects can share a directory: a custom one, or the default of /a/b-c and /a/b/c.
        if (session && (ours.has(session.cwd) || ours.has(await canonical(session.cwd)))) sessions.push(session);
      }
    }
  }
  sessions.sort((a, b) => b.modified.getTime() - a.modified.getTime() || b.file.localeCompare(a.file));
  return { sessions, skipped };
}

/** The same folder in each worktree. Not the whole repository, which may be a home folder with many projects in it. */
async function inOtherWorktrees(cwd: string, signal?: AbortSignal): Promise<string[]> {
  const git = async (...args: string[]) =>
    (await promisify(execFile)("git", args, { cwd, signal, timeout: GIT_TIMEOUT_MS })).stdout;
  try {
    const [prefix, list] = await Promise.all([
      git("rev-parse", "--show-prefix"),
      git("worktree", "list", "--porcelain"),
    ]);
    return Array.from(list.matchAll(/^worktree (.+)$/gm), ([, root = ""]) => resolve(root, prefix.replace(/\n$/, "")));
  } catch {
    // Outside a repository the folder is the whole project.
    return [];
  }
}

/** @param own Empty under `--no-session`. */
function sessionDirectories(cwd: string, folders: string[], own: string): string[] {
  // This creates no file: Pi writes a session with its first message.
  const defaultOf = (folder: string) => SessionManager.create(folder).getSessionDir();
  const used = own || SessionManager.create(cwd, configuredDirectory(cwd)).getSessionDir();
  if (used === defaultOf(cwd)) return folders.map(defaultOf);
  const path = relative(cwd, resolve(cwd, used));
  // A directory inside the project, such as .pi/sessions, is a different one in each worktree.
  return path.startsWith("..") || isAbsolute(path) ? [resolve(cwd, used)] : folders.map((one) => join(one, path));
}

function configuredDirectory(cwd: string): string | undefined {
  const flag = parseArgs(process.argv.slice(2)).sessionDir;
  return flag || process.env.PI_CODING_AGENT_SESSION_DIR || SettingsManager.create(cwd).getSessionDir();
}

async function describe(file: string): Promise<ProjectSession | undefined> {
  const stats = await stat(file);
  // Opening a pipe would wait for ever.
  if (!stats.isFile()) throw new Error("not a file");
  const handle = await open(file);
  const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(HEADER_BYTES)).finally(() => handle.close());
  const { id, cwd, parentSession } = parseHeader(buffer.toString("utf8", 0, bytesRead));
  if (typeof cwd !== "string" || !isAbsolute(cwd)) throw new Error("it names no folder");
  const parentFile = typeof parentSession === "string" ? parentSession : undefined;
  return { id, file, cwd, parentFile, modified: stats.mtime, bytes: stats.size };
}

function canonical(path: string): Promise<string> {
  return realpath(path).catch(() => path);
}
