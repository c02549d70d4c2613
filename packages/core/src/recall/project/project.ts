import { basename } from "node:path";
import { type ContextEditEntry, parseSkillBlock } from "@earendil-works/pi-coding-agent";
import { errorText, plainText } from "../../host/index.ts";
import { sessionMasker } from "../../secrets/index.ts";
import { type Document, pastDocuments, textOf } from "../document.ts";
import type { RecallOptions } from "../request.ts";
import { findHidden, readEdits } from "./hidden.ts";
import { isWithheld } from "./local.ts";
import { readSessionFile } from "./session-file.ts";
import { listProjectSessions, type ProjectSession } from "./sessions.ts";

/** A file has to be parsed whole to know what it withholds, which takes about twice its size in memory. */
const MAX_BYTES = 200e6;
const MAX_NAMED_FILES = 3;
const NAME_LENGTH = 60;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
export const DAMAGED = "damaged lines were skipped";

export type Project = Awaited<ReturnType<typeof openProject>>;

/** The project's earlier sessions, for one recall. All that is shown of them comes through `read`. */
export async function openProject(options: RecallOptions) {
  const { ctx, signal } = options;
  const { sessions: all, skipped } = await listProjectSessions(ctx, signal);
  const problems = new Map(skipped.map(({ file, reason }) => [file, reason]));
  for (const { file, bytes } of all) if (bytes > MAX_BYTES) problems.set(file, `over ${MAX_BYTES / 1e6} MB`);
  /** One bad file never stops a search. */
  const skip = (file: string) => (error: NodeJS.ErrnoException) => {
    signal?.throwIfAborted();
    problems.set(file, error.code ?? errorText(error).slice(0, 80));
    return undefined;
  };

  const hiddenIn = findHidden(ctx.sessionManager, all, (file) => readEdits(file, signal).catch(skip(file)));

  async function read(session: ProjectSession): Promise<Document[] | undefined> {
    const file = await readSessionFile(session.file, signal);
    const { header, entries, branch, name, damaged } = file;
    if (isWithheld(options, entries)) return undefined;
    if (damaged) problems.set(session.file, DAMAGED);
    const id = shortId(session.id);
    const documents = pastDocuments(branch, (await hiddenIn(session, file)).map(omission), `${id}:`);

    const mask = await sessionMasker(branch);
    for (const document of documents) document.mask = mask;
    const opening = documents.find(({ items }) => items[0]?.kind === "user") ?? documents[0];
    const title = name ? mask(name) : opening ? withoutSkill(textOf(opening)) : "";
    const described = { id, name: oneLine(title, NAME_LENGTH), time: String(header.timestamp) };
    for (const document of documents) document.session = described;
    return documents;
  }

  return {
    /** Newest first. */
    sessions: all.filter(({ bytes }) => bytes <= MAX_BYTES),
    signal,
    skip,
    /** Masked, and without what is withheld. Undefined when the reader may not have the session, or it is broken. */
    read: (session: ProjectSession) => read(session).catch(skip(session.file)),
    /** On the files that could not be read so far. */
    notes(): string[] {
      if (problems.size === 0) return [];
      const named = [...problems]
        .slice(0, MAX_NAMED_FILES)
        .map(([file, why]) => `${oneLine(basename(file), 80)} (${why})`);
      const more = problems.size > named.length ? ` and ${problems.size - named.length} more` : "";
      return [`Could not be read in full: ${named.join(", ")}${more}.`];
    },
  };
}

/** The start of a uuid is a clock, which sessions of the same minute share. */
export function shortId(id: string): string {
  return UUID.test(id) ? id.slice(-8) : id;
}

function omission(targetId: string): ContextEditEntry {
  return { type: "context_edit", id: `omit ${targetId}`, parentId: null, timestamp: "", targetId, replacement: null };
}

function withoutSkill(text: string): string {
  const skill = parseSkillBlock(text);
  return skill ? `/skill:${skill.name} ${skill.userMessage ?? ""}` : text;
}

function oneLine(text: string, length: number): string {
  const line = plainText(text).replace(/\s+/g, " ").trim();
  return (line.length > length ? `${line.slice(0, length - 1)}…` : line).toWellFormed();
}
