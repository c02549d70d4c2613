import {
  CURRENT_SESSION_VERSION,
  migrateSessionEntries,
  type SessionEntry,
  type SessionHeader,
} from "@earendil-works/pi-coding-agent";
import { lineBlocks, linesOf } from "./lines.ts";

export interface SessionFile {
  header: SessionHeader;
  /** Of every branch, in the file's order. */
  entries: SessionEntry[];
  /** The branch that Pi would resume. Read it with `readHistory`. */
  branch: SessionEntry[];
  /** From `/name`. It is not masked. */
  name: string | undefined;
  /** Some lines could not be read. As in Pi, the branch then starts after the last gap. */
  damaged: boolean;
}

export async function readSessionFile(file: string, signal?: AbortSignal): Promise<SessionFile> {
  let header: SessionHeader | undefined;
  const entries: SessionEntry[] = [];
  let damaged = false;
  for await (const block of lineBlocks(file, signal)) {
    for (const line of linesOf(block)) {
      if (!line.trim()) continue;
      if (!header) {
        header = parseHeader(line);
        continue;
      }
      const entry = parseEntry(line);
      if (entry) entries.push(entry);
      else damaged = true;
    }
  }
  if (!header) throw new Error("not a Pi session");
  if ((header.version ?? 1) === 1) {
    // Pi's migration would make up new ids on every reading.
    entries.forEach((entry, at) => void Object.assign(entry, { id: `e${at}`, parentId: at ? `e${at - 1}` : null }));
    header.version = 2;
  }
  migrateSessionEntries([header, ...entries]);
  const name = entries.findLast((entry) => entry.type === "session_info")?.name;
  return { header, entries, branch: branchTo(entries, entries.at(-1)?.id), name: name?.trim() || undefined, damaged };
}

/** @param text The start of a file. */
export function parseHeader(text: string): SessionHeader {
  const header = parseEntry(text.trimStart().split("\n", 1)[0] ?? "") as SessionHeader | undefined;
  if (header?.type !== "session" || typeof header.id !== "string") throw new Error("not a Pi session");
  // A later format may hide text in a way that is unknown here.
  if ((header.version ?? 1) > CURRENT_SESSION_VERSION) throw new Error("written by a newer Pi");
  return header;
}

/** Undefined for a line that is no entry. */
export function parseEntry(line: string): SessionEntry | undefined {
  try {
    const entry = JSON.parse(line);
    return typeof entry.type === "string" && (entry.type !== "message" || entry.message.role) ? entry : undefined;
  } catch {
    return undefined;
  }
}

/** Pi's own walk never ends on a file whose entries form a circle. */
export function branchTo(entries: readonly SessionEntry[], leafId: string | undefined): SessionEntry[] {
  const byId = new Map<unknown, SessionEntry>(entries.map((entry) => [entry.id, entry]));
  const branch: SessionEntry[] = [];
  for (let entry = byId.get(leafId); entry; entry = byId.get(entry.parentId)) {
    if (branch.push(entry) > entries.length) throw new Error("its entries form a circle");
  }
  return branch.reverse();
}
