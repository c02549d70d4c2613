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
  /** Some lines could not be read. */
  damaged: boolean;
}

export async function readSessionFile(file: string, signal?: AbortSignal): Promise<SessionFile> {
  let header: SessionHeader | undefined;
  const entries: SessionEntry[] = [];
  let damaged = false;
  let number = 0;
  for await (const block of lineBlocks(file, signal)) {
    for (const line of linesOf(block)) {
      number++;
      if (!line.trim()) continue;
      if (!header) {
        header = parseHeader(line);
        continue;
      }
      const entry = parseEntry(line);
      damaged ||= !entry;
      const kept = entry ?? placeholder(line);
      if (!kept) continue;
      if (!kept.id) Object.assign(kept, { id: idOfLine(number), parentId: entries.at(-1)?.id ?? null });
      entries.push(kept);
    }
  }
  if (!header) throw new Error("not a Pi session");
  header.version = Math.max(2, header.version ?? 1);
  migrateSessionEntries([header, ...entries]);
  const name = String(entries.findLast((entry) => entry.type === "session_info")?.name ?? "").trim() || undefined;
  // A placeholder is not where Pi would resume.
  const leaf = entries.findLast(({ timestamp }) => timestamp !== "");
  return { header, entries, branch: branchTo(entries, leaf?.id), name, damaged };
}

/** The first format has no ids, and Pi's migration would make up new ones on every reading. */
export function idOfLine(number: number): string {
  return `line${number}`;
}

/** Keeps the branch in one piece across a broken message. Any other broken line may have hidden what came before. */
function placeholder(line: string): SessionEntry | undefined {
  const [, id, parentId] = /^\{"type":"message","id":"([^"]+)","parentId":"([^"]+)"/.exec(line) ?? [];
  return id && parentId ? { type: "custom", customType: "", id, parentId, timestamp: "" } : undefined;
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
