/** A fork copies entries, so text that one session has hidden still stands in the files of its relatives. */
import { basename } from "node:path";
import type { ContextEditEntry, ExtensionContext, SessionEntry } from "@earendil-works/pi-coding-agent";
import { readMarks } from "../../transcript/marks.ts";
import { readHistory } from "../../transcript/read.ts";
import { lineBlocks, linesOf } from "./lines.ts";
import { parseEntry, type SessionFile } from "./session-file.ts";
import type { ProjectSession } from "./sessions.ts";

const EDIT = '"context_edit"';

type Kin = Pick<ProjectSession, "id" | "file" | "parentFile">;

/** Makes a function that gives the ids of a session's entries which something off its own branch withholds. */
export function findHidden(
  current: ExtensionContext["sessionManager"],
  sessions: readonly ProjectSession[],
  editsIn: (file: string) => Promise<ContextEditEntry[] | undefined>,
) {
  const withheld = withheldHere(current);
  const own = {
    id: current.getSessionId(),
    file: current.getSessionFile() ?? "",
    parentFile: current.getHeader()?.parentSession,
  };
  const familyOf = familiesOf([...sessions, own]);
  const families = Map.groupBy(sessions, familyOf);
  const editsByFile = new Map<string, ContextEditEntry[]>();

  return async (session: ProjectSession, { entries, branch }: SessionFile): Promise<string[]> => {
    let edits = entries.filter(isEdit);
    for (const { file } of families.get(familyOf(session)) ?? []) {
      if (file === session.file) continue;
      if (!editsByFile.has(file)) editsByFile.set(file, (await editsIn(file)) ?? []);
      edits = edits.concat(editsByFile.get(file) ?? []);
    }
    const applied = new Set(branch.map(({ id }) => id));
    const copies = branch.filter((entry) => isCopy(entry, withheld.get(entry.id)));
    const edited = edits.filter(({ id }) => !applied.has(id));
    return [...new Set([...copies.map(({ id }) => id), ...edited.map(({ targetId }) => targetId)])];
  };
}

/** The entries that recall does not show as they were written in this session, by id. */
function withheldHere(current: ExtensionContext["sessionManager"]): Map<string, SessionEntry> {
  const branch = current.getBranch();
  const shown = new Set(branch.map(({ id }) => id));
  for (const { targetId } of branch.filter(isEdit)) shown.delete(targetId);
  for (const id of readMarks(branch).withdrawn) shown.delete(id);
  return new Map(current.getEntries().flatMap((entry) => (shown.has(entry.id) ? [] : [[entry.id, entry]])));
}

/** Not by every field: a fork may give an entry another parent, and an extension may change details in memory. */
function isCopy(entry: SessionEntry, other: SessionEntry | undefined): boolean {
  const said = (one: SessionEntry) => JSON.stringify(readHistory([{ ...one, parentId: null }]));
  return other !== undefined && said(entry) === said(other);
}

/** Makes a function that names a session's family: those that descend from one session, and copies of their files. */
function familiesOf(sessions: readonly Kin[]): (session: Kin) => string {
  // By name, since the folder may have moved since the path was stored.
  const byName = new Map(sessions.map((session) => [basename(session.file), session]));
  return (session) => {
    let root = session;
    for (let steps = 0; root.parentFile && steps < sessions.length; steps++) {
      const parent = byName.get(basename(root.parentFile));
      if (!parent) return basename(root.parentFile);
      root = parent;
    }
    return root.id;
  };
}

/** The context edits on all of a file's branches. Its other lines are not parsed. */
export async function readEdits(file: string, signal?: AbortSignal): Promise<ContextEditEntry[]> {
  const edits: ContextEditEntry[] = [];
  for await (const block of lineBlocks(file, signal)) {
    if (!block.includes(EDIT)) continue;
    for (const line of linesOf(block)) {
      const entry = line.includes(EDIT) ? parseEntry(line) : undefined;
      if (entry && isEdit(entry)) edits.push(entry);
    }
  }
  return edits;
}

function isEdit(entry: SessionEntry): entry is ContextEditEntry {
  return entry.type === "context_edit";
}
