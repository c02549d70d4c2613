import { listAnswer, pageAnswer, type Room, searchAnswer } from "./answer.ts";
import type { Document } from "./document.ts";
import { parseQuery } from "./query.ts";
import { rank } from "./rank.ts";
import type { Recalled, RecallRequest } from "./request.ts";

const LATEST = 10;
const MAX_LISTED = 40;
const UNCOMPACTED = "Nothing has been compacted yet.";
export const NO_MATCH = "No match. Try fewer or other words.";

export interface Lookup {
  documents: Document[];
  request: RecallRequest;
  room: Room;
  /** On what could not be read. */
  notes: string[];
  /** Where else to look, for an answer that may not be the one. */
  wider?: string | undefined;
}

/** Answers a request from one history. */
export function lookUp(lookup: Lookup): Recalled {
  const { documents, request, room, notes } = lookup;
  const { query, id, offset = 0, around } = request;
  const at = id ? findEntry(documents, id) : -1;
  const document = documents[at];
  if (document) return around ? neighbours(lookup, at, around) : pageAnswer(document, offset, room.tokens);
  // With a query beside it, an unknown id is a model's filler.
  if (query) return search(lookup, query);
  if (id) throw new Error(sentences("No entry in this history has that id. Search to get one.", ...notes));
  return latest(lookup, around ?? LATEST);
}

/** An id quoted from a parent session has no prefix, or one that counts from there. It means the nearest that has it. */
export function findEntry(documents: Document[], typed: string): number {
  const id = tidyId(typed);
  const exact = documents.findLastIndex((document) => document.id.toLowerCase() === id);
  const bare = (full: string) => full.replace(/^p\d+:/, "").toLowerCase();
  const entryOf = ({ id, items, session }: Document) => bare(session ? String(items[0]?.entryId) : id);
  return exact >= 0 ? exact : documents.findLastIndex((document) => entryOf(document) === bare(id));
}

/** The earlier session that an entry's id names. */
export function sessionOf(typed: string): string | undefined {
  return /^(?!p\d+:)([^\s:]+):\S+$/.exec(tidyId(typed))?.[1];
}

function tidyId(typed: string): string {
  return typed.replace(/^[\s"'`[(#]+|[\s"'`\]),.]+$/g, "").toLowerCase();
}

function search({ documents, room, notes, wider }: Lookup, query: string): Recalled {
  const { hits, exact } = rank(documents, parseQuery(query));
  let found = `${exact} exact ${exact === 1 ? "match" : "matches"}.`;
  if (!exact) found = hits.length ? "No exact match. These come closest." : NO_MATCH;
  const uncompacted = documents.every(({ inContext }) => inContext) && UNCOMPACTED;
  // In a new session, the question that led to the search is itself a match.
  const doubtful = !exact || hits[0]?.document.inContext;
  return searchAnswer(sentences(found, uncompacted, doubtful && wider, ...notes), hits, room);
}

function neighbours({ documents, request, room }: Lookup, at: number, each: number): Recalled {
  const reach = Math.min(each, MAX_LISTED / 2);
  const first = Math.max(0, at - reach);
  const summary = `The entries around ${documents[at]?.id}, oldest first.`;
  return listAnswer(summary, documents.slice(first, at + reach + 1), at - first, room, request.offset);
}

/** What left the context last, since what came after it can still be seen. */
function latest({ documents, room, notes, wider }: Lookup, count: number): Recalled {
  const compacted = documents.filter(({ inContext }) => !inContext);
  const listed = (compacted.length > 0 ? compacted : documents).slice(-Math.min(count, MAX_LISTED));
  let summary = `The latest entries ${listed[0]?.session ? "of that session" : "that left the context"}, oldest first.`;
  if (compacted.length === 0) summary = sentences(UNCOMPACTED, listed[0] && "These are the latest entries.", wider);
  return listAnswer(sentences(summary, ...notes), listed, listed.length, room);
}

export function sentences(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}
