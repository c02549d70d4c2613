import { readFileSync, statSync } from "node:fs";
import { parseSessionEntries, type SessionEntry, SessionManager } from "@earendil-works/pi-coding-agent";
import { errorText } from "../host/user-text.ts";
import { handoffLink } from "../transcript/handoff-link.ts";
import { createBranchIndex } from "./branch-index.ts";
import type { Document } from "./document.ts";

type Link = NonNullable<ReturnType<typeof handoffLink.read>>;

interface Ancestor {
  /** Changes when the file does. */
  stamp: string;
  documents: Document[];
  link?: Link;
}

/** Makes a function that gives the documents of the sessions that a branch was handed off from, oldest first. */
export function createAncestorIndex(): (branch: SessionEntry[]) => { documents: Document[]; problem?: string } {
  let cached: Ancestor[] = [];

  return (branch) => {
    const ancestors: Ancestor[] = [];
    const followed = new Set<string>();
    let problem: string | undefined;
    try {
      for (let link = handoffLink.all(branch).at(-1); link; link = ancestors.at(-1)?.link) {
        followed.add(keyOf(link));
        const { mtimeMs, size } = statSync(link.parentFile);
        const stamp = `${keyOf(link)} ${mtimeMs} ${size}`;
        const old = cached[ancestors.length];
        const ancestor = old?.stamp === stamp ? old : { stamp, ...readAncestor(link, ancestors.length + 1) };
        // A session whose link we have followed is one we have read: the links form a cycle.
        if (ancestor.link && followed.has(keyOf(ancestor.link))) break;
        ancestors.push(ancestor);
      }
    } catch (error) {
      problem = `A parent session could not be read (${errorText(error).slice(0, 200)}).`;
    }
    cached = ancestors;
    return { documents: ([] as Document[]).concat(...ancestors.map(({ documents }) => documents).reverse()), problem };
  };
}

function keyOf({ parentFile, parentLeafId }: Link): string {
  return `${parentFile} ${parentLeafId}`;
}

function readAncestor({ parentFile, parentLeafId }: Link, generation: number): Omit<Ancestor, "stamp"> {
  // SessionManager.open would write to the file, to migrate it or to end its last line.
  const entries = parseSessionEntries(readFileSync(parentFile, "utf8")).filter(Boolean);
  const session = SessionManager.inMemory(undefined, undefined, entries);
  if (!session.getEntry(parentLeafId)) throw new Error(`the point of the handoff is not in ${parentFile}`);
  const branch = session.getBranch(parentLeafId);
  for (const edit of laterEdits(session, parentLeafId)) branch.push({ ...edit, parentId: branch.at(-1)?.id ?? null });
  const documents = createBranchIndex(`p${generation}:`)(branch);
  for (const document of documents) document.inContext = false;
  return { documents, link: handoffLink.all(branch).at(-1) };
}

/** The parent may have been resumed since the handoff. What was hidden there must not come back here. */
function laterEdits(session: SessionManager, leafId: string): SessionEntry[] {
  const entries = session.getEntries();
  const current = new Set(session.getBranch());
  const descendants = new Set<string | null>([leafId]);
  return entries.slice(entries.findIndex(({ id }) => id === leafId) + 1).flatMap((entry) => {
    if (descendants.has(entry.parentId)) descendants.add(entry.id);
    if (entry.type !== "context_edit") return [];
    if (descendants.has(entry.id)) return [entry];
    // The parent has moved to another branch, whose replacement text is not ours to show.
    return current.has(entry) ? [{ ...entry, replacement: null }] : [];
  });
}
