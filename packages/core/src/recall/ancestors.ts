import { stat } from "node:fs/promises";
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { errorText } from "../host/user-text.ts";
import { sessionMasker } from "../secrets/index.ts";
import { handoffLink } from "../transcript/handoff-link.ts";
import { pastDocuments } from "./branch-index.ts";
import type { Document } from "./document.ts";
import { isWithheld, type ModelUse, modelsUsed } from "./project/local.ts";
import { branchTo, readSessionFile, type SessionFile } from "./project/session-file.ts";
import type { RecallOptions } from "./request.ts";

type Link = NonNullable<ReturnType<typeof handoffLink.read>>;

interface Ancestor {
  /** Changes when the file does. */
  stamp: string;
  documents: Document[];
  models: ModelUse[];
  link?: Link;
}

/** Makes a function that gives the documents of the sessions that a branch was handed off from, oldest first. */
export function createAncestorIndex() {
  let cached: Ancestor[] = [];

  return async (branch: SessionEntry[], options?: RecallOptions) => {
    const ancestors: Ancestor[] = [];
    const followed = new Set<string>();
    const notes: string[] = [];
    // A session that was picked from a list is not this conversation's own past, and nor is any before it.
    let masked = false;
    try {
      for (let link = handoffLink.all(branch).at(-1); link; link = ancestors.at(-1)?.link) {
        followed.add(keyOf(link));
        masked ||= link.picked === true;
        const { mtimeMs, size } = await stat(link.parentFile);
        const stamp = `${keyOf(link)} ${mtimeMs} ${size} ${masked}`;
        const old = cached[ancestors.length];
        const prefix = `p${ancestors.length + 1}:`;
        const ancestor =
          old?.stamp === stamp ? old : { stamp, ...(await readAncestor(link, prefix, masked, options?.signal)) };
        // A session whose link we have followed is one we have read: the links form a cycle.
        if (ancestor.link && followed.has(keyOf(ancestor.link))) break;
        ancestors.push(ancestor);
      }
    } catch (error) {
      options?.signal?.throwIfAborted();
      notes.push(`A parent session could not be read (${errorText(error).slice(0, 200)}).`);
    }
    cached = ancestors;
    const given = ancestors.filter(({ models }) => !(options && isWithheld(options, models)));
    if (given.length < ancestors.length) notes.push("A parent session used only local models, and is left out.");
    return { documents: ([] as Document[]).concat(...given.map(({ documents }) => documents).reverse()), notes };
  };
}

function keyOf({ parentFile, parentLeafId }: Link): string {
  return `${parentFile} ${parentLeafId}`;
}

async function readAncestor({ parentFile, parentLeafId }: Link, prefix: string, masked: boolean, signal?: AbortSignal) {
  const file = await readSessionFile(parentFile, signal);
  const branch = branchTo(file.entries, parentLeafId);
  if (branch.length === 0) throw new Error(`the point of the handoff is not in ${parentFile}`);
  const documents = pastDocuments(branch, laterEdits(file, parentLeafId), prefix);
  if (masked) {
    const mask = await sessionMasker(branch);
    for (const document of documents) document.mask = mask;
  }
  return { documents, models: modelsUsed(file.entries), link: handoffLink.all(branch).at(-1) };
}

/** The parent may have been resumed since the handoff. What was hidden there must not come back here. */
function laterEdits({ entries, branch }: SessionFile, leafId: string): SessionEntry[] {
  const current = new Set(branch);
  const descendants = new Set<string | null>([leafId]);
  return entries.slice(entries.findIndex(({ id }) => id === leafId) + 1).flatMap((entry) => {
    if (descendants.has(entry.parentId)) descendants.add(entry.id);
    if (entry.type !== "context_edit") return [];
    if (descendants.has(entry.id)) return [entry];
    // The parent has moved to another branch, whose replacement text is not ours to show.
    return current.has(entry) ? [{ ...entry, replacement: null }] : [];
  });
}
