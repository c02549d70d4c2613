import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { parseSessionEntries, type SessionEntry, SessionManager } from "@earendil-works/pi-coding-agent";
import { errorText, plainText } from "@pi-compact-kit/core/host";
import { userPath } from "./cli.ts";
import { UserError } from "./user-error.ts";

/** A recorded Pi session, read into memory. Its file is never written to. */
export interface Recording {
  /** The file's name without its extensions, safe to print. */
  name: string;
  /** The folder that the session ran in. */
  cwd: string;
  /** The final branch from its root, in the current format. */
  entries: SessionEntry[];
}

const SESSION_FILE = /\.jsonl(\.gz)?$/i;

/** Reads `.jsonl` and `.jsonl.gz` files, and every such file under a folder. Paths are as the user typed them. */
export function loadRecordings(paths: readonly string[]): Recording[] {
  return paths.flatMap((typed) => {
    const path = userPath(typed);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new UserError(`${path} does not exist.`);
    return stats.isDirectory() ? loadFolder(path) : [loadFile(path)];
  });
}

/** One stray file must not stop a run over a whole folder. */
function loadFolder(folder: string): Recording[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => SESSION_FILE.test(name));
  const recordings = names.sort().flatMap((name) => {
    try {
      return [loadFile(join(folder, name))];
    } catch (error) {
      console.error(plainText(`Skipped: ${errorText(error)}`));
      return [];
    }
  });
  if (recordings.length === 0) throw new UserError(`${folder} holds no Pi session (.jsonl or .jsonl.gz).`);
  return recordings;
}

function loadFile(path: string): Recording {
  const lines = parseSessionEntries(readText(path)).filter((line) =>
    line?.type === "message" ? line.message?.role : line?.type,
  );
  const [header] = lines;
  if (header?.type !== "session") {
    throw new UserError(`${path} is not a Pi session: it does not start with a {"type":"session"} line.`);
  }
  // A broken line orphans its child, which would cut off the whole branch before it.
  const seen = new Set<string>();
  let previous: string | null = null;
  for (const line of lines) {
    if (line.type === "session") continue;
    if (line.parentId && !seen.has(line.parentId)) line.parentId = previous;
    seen.add(line.id);
    previous = line.id;
  }
  const entries = SessionManager.inMemory(header.cwd, undefined, lines).getBranch();
  return { name: plainText(basename(path).replace(SESSION_FILE, "")), cwd: header.cwd, entries };
}

function readText(path: string): string {
  try {
    const bytes = readFileSync(path);
    return new TextDecoder().decode(/\.gz$/i.test(path) ? gunzipSync(bytes) : bytes);
  } catch (error) {
    throw new UserError(`${path} cannot be read: ${errorText(error)}`);
  }
}
