import { open } from "node:fs/promises";
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { type Document, pastDocuments, unmaskedText } from "../document.ts";
import type { Query } from "../query.ts";
import { type Frequencies, rank } from "../rank.ts";
import { groupSimilar } from "../similar.ts";
import { blockBuffer, lineBlocks } from "./lines.ts";
import { DAMAGED, type Project } from "./project.ts";
import { createScan, KEPT, type Lead, type Place } from "./scan.ts";
import { idOfLine, parseEntry } from "./session-file.ts";
import type { ProjectSession } from "./sessions.ts";

/** Files being read at once, so that the disk works while a block is scanned. */
const LANES = 3;
/** How many leads are parsed and ranked together. */
const BATCH = 250;

interface Search {
  project: Project;
  sessions: ProjectSession[];
  query: Query;
  /** How many different hits are wanted. */
  wanted: number;
  /** Entries that the caller already has, and that a fork's parent must not bring again. */
  known: Document[];
}

interface Candidate {
  lead: Lead;
  /** Until `cleared`, it is one line as it stands in its file, which serves only to choose the sessions to read. */
  document: Document;
  cleared: boolean;
}

/**
 * The entries of earlier sessions that best match a query, oldest first. The bytes of all files are scanned, the best
 * lines are parsed, and only the sessions of the best of those are read, to see what they withhold.
 */
export async function searchSessions(search: Search): Promise<{ documents: Document[]; frequencies: Frequencies }> {
  const { project, query, wanted } = search;
  const { leads, frequencies } = await scanFiles(search);
  const truncated = leads.length === KEPT;
  const seen = Map.groupBy(search.known, keyOf);
  const isNew = (document: Document) =>
    !seen.get(keyOf(document))?.some((other) => unmaskedText(other) === unmaskedText(document));
  const closed = new Set<ProjectSession>();
  let pool: Candidate[] = [];

  /** The lead goes back to the front, for the next place that has its words. */
  const passOver = (lead: Lead) => {
    const [next, ...rest] = lead.places.slice(1);
    if (next) leads.unshift({ ...lead, places: [next, ...rest] });
  };

  async function draw(count: number): Promise<void> {
    for (let drawn = 0; drawn < count; drawn++) {
      const lead = leads.shift();
      if (!lead) return;
      const [place] = lead.places;
      project.signal?.throwIfAborted();
      const document = closed.has(place.session)
        ? undefined
        : await readLine(place).catch(project.skip(place.session.file));
      if (document && isNew(document)) pool.push({ lead, document, cleared: false });
      else passOver(lead);
    }
  }

  async function clear(session: ProjectSession): Promise<void> {
    const documents = await project.read(session);
    if (!documents) closed.add(session);
    const byId = new Map(documents?.map((document) => [document.items[0]?.entryId, document]));
    pool = pool.flatMap((candidate) => {
      if (candidate.cleared || candidate.lead.places[0].session !== session) return candidate;
      const document = byId.get(candidate.document.id);
      if (document && isNew(document)) {
        seen.set(keyOf(document), [...(seen.get(keyOf(document)) ?? []), document]);
        return { ...candidate, document, cleared: true };
      }
      passOver(candidate.lead);
      return [];
    });
  }

  for (let room = BATCH; ; ) {
    await draw(room);
    pool.sort((a, b) => timeOf(a.document).localeCompare(timeOf(b.document)));
    const { hits } = rank(
      pool.map(({ document }) => document),
      query,
      frequencies,
    );
    const groups = groupSimilar(hits).slice(0, wanted);
    const shown = new Set(groups.flatMap(({ hit, variants }) => [hit, ...variants]).map(({ document }) => document));
    const unread = pool.filter(({ document, cleared }) => !cleared && shown.has(document));
    const size = pool.length;
    for (const session of new Set(unread.map(({ lead }) => lead.places[0].session))) await clear(session);

    if (unread.length > 0) room = size - pool.length;
    // Few hits among many candidates are repeats, and more would be too.
    else if (groups.length < wanted && leads.length > 0 && hits.length < 2 * wanted) room = BATCH;
    else if (groups.length >= wanted || leads.length > 0 || !truncated || closed.size === 0) break;
    // Sessions that are withheld took the room of other leads.
    else return searchSessions({ ...search, sessions: search.sessions.filter((session) => !closed.has(session)) });
  }
  return { documents: pool.filter(({ cleared }) => cleared).map(({ document }) => document), frequencies };
}

async function scanFiles({ project, sessions, query }: Search) {
  const scan = createScan(query);
  const queue = sessions.values();
  const scanFile = async (session: ProjectSession, buffer: Buffer) => {
    const position = { line: 0, offset: 0 };
    for await (const block of lineBlocks(session.file, project.signal, buffer)) {
      scan.read(session, block, position);
      if (block.at(-1) !== 10 && !parseEntry(block.toString())) throw new Error(DAMAGED);
    }
  };
  const lane = async () => {
    const buffer = blockBuffer();
    for (const session of queue) {
      if (!scan.isFull()) await scanFile(session, buffer).catch(project.skip(session.file));
    }
  };
  await Promise.all(Array.from({ length: LANES }, lane));
  return { leads: scan.leads(), frequencies: scan.frequencies };
}

/** Undefined when the line is nothing that recall searches. */
async function readLine({ session, line, offset, length }: Place): Promise<Document | undefined> {
  const handle = await open(session.file);
  const { buffer } = await handle.read(Buffer.alloc(length), 0, length, offset).finally(() => handle.close());
  const entry = parseEntry(buffer.toString());
  return entry && pastDocuments([asMessage({ ...entry, id: entry.id || idOfLine(line), parentId: null })], [], "")[0];
}

/** The text of an entry that was replaced stands in the edit's line. */
function asMessage(entry: SessionEntry): SessionEntry {
  if (entry.type !== "context_edit" || !entry.replacement) return entry;
  const content = entry.replacement.content as string;
  return { ...entry, type: "custom_message", id: entry.targetId, customType: "", content, display: false };
}

/** The same in every session that shares the entry, as a fork does. */
function keyOf({ items: [item] }: Document): string {
  return `${item?.entryId} ${item?.timestamp}`;
}

function timeOf({ items: [item] }: Document): string {
  return String(item?.timestamp);
}
