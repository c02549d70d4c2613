import { listAnswer, searchAnswer } from "../answer.ts";
import type { Document } from "../document.ts";
import { findEntry, type Lookup, lookUp, NO_MATCH, sentences, sessionOf } from "../look-up.ts";
import { parseQuery } from "../query.ts";
import { rank } from "../rank.ts";
import type { Recalled, RecallOptions } from "../request.ts";
import { openProject, type Project, shortId } from "./project.ts";
import { searchSessions } from "./search.ts";
import type { ProjectSession } from "./sessions.ts";

const MAX_SESSIONS = 10;
const NONE = "This project has no earlier session.";
/** Said whatever was found. Saying it only when one matched would tell a remote model what is in them. */
const LOCAL = "A session that used only local models is not given to a remote one.";

type Answer = { documents: Document[]; recalled: Recalled };

/** Answers a request that reaches beyond this session and its parents. */
export async function lookUpEarlier(own: Lookup, options: RecallOptions): Promise<Answer> {
  const { id, query, scope } = own.request;
  const project = await openProject(options);
  const caveat = options.reader === "model" && LOCAL;

  const idsSession = id && sessionOf(id);
  const holder = idsSession || (id && scope !== "project" && scope);
  for (const session of holder ? named(project, holder) : []) {
    const documents = (await project.read(session)) ?? [];
    if (id && findEntry(documents, id) >= 0) return { documents, recalled: lookUp({ ...own, documents }) };
  }
  // With a query beside it, an unknown id is a model's filler.
  if (id && !query) {
    const advice = "No entry has that id. Search to get one, and give all of it, as in 1a2b3c4d:5e6f7a8b.";
    throw new Error(sentences(advice, caveat, ...project.notes()));
  }
  if (!scope || isNamed(options.ctx.sessionManager.getSessionId(), scope)) {
    return { documents: own.documents, recalled: lookUp(own) };
  }
  if (scope === "project") return query ? search(own, project, project.sessions, caveat) : listSessions(own, project);

  const sessions = named(project, scope);
  if (query && sessions.length > 0) return search({ ...own, documents: [], notes: [] }, project, sessions, caveat);
  const documents = sessions[0] && (await project.read(sessions[0]));
  if (documents?.length) return { documents, recalled: lookUp({ ...own, documents, notes: project.notes() }) };
  const expected = `No session can be read by that id. The scope is "project", or a session's id from a hit.`;
  throw new Error(sentences(expected, caveat, ...project.notes()));
}

/** Several, if a file has been copied. */
function named({ sessions }: Project, typed: string): ProjectSession[] {
  return sessions.filter(({ id }) => isNamed(id, typed));
}

function isNamed(id: string, typed: string): boolean {
  return [id, shortId(id)].some((name) => name.toLowerCase() === typed);
}

async function search(
  own: Lookup,
  project: Project,
  sessions: ProjectSession[],
  caveat: string | false,
): Promise<Answer> {
  const { room, notes } = own;
  const query = parseQuery(own.request.query ?? "");
  const earlier = await searchSessions({ project, sessions, query, wanted: room.hits, known: own.documents });
  // Ranked apart from what is in view, where the question that led to the search would be the best match.
  const past = [...earlier.documents, ...own.documents.filter(({ inContext }) => !inContext)];
  const { hits, exact } = rank(past, query, earlier.frequencies);
  const inView = rank(
    own.documents.filter(({ inContext }) => inContext),
    query,
  );
  const alsoInView = inView.hits.slice(0, exact && !inView.exact ? 0 : undefined);

  let found = exact ? "Exact matches come first." : "No exact match. These come closest.";
  if (hits.length === 0) found = alsoInView.length > 0 ? "Only what is still in context matches." : NO_MATCH;
  const searched = `Searched ${sessions.length} earlier ${sessions.length === 1 ? "session" : "sessions"}.`;
  const summary = sentences(
    sessions.length ? searched : NONE,
    found,
    !hits.length && caveat,
    ...notes,
    ...project.notes(),
  );
  return { documents: [...past, ...own.documents], recalled: searchAnswer(summary, [...hits, ...alsoInView], room) };
}

/** For "what did we do yesterday?", which has no word to search for. */
async function listSessions({ request, room }: Lookup, project: Project): Promise<Answer> {
  const endings: Document[][] = [];
  const wanted = Math.min(request.around ?? room.hits, MAX_SESSIONS);
  for (const session of project.sessions) {
    if (endings.length === wanted) break;
    const entries = (await project.read(session)) ?? [];
    const last = (role: string) => entries.findLast(({ items }) => items.every(({ kind }) => kind === role));
    const ending = [last("user"), last("agent")];
    if (ending.some(Boolean)) endings.unshift(entries.filter((entry) => ending.includes(entry)));
  }
  const documents = endings.flat();
  const found = documents.length
    ? "The latest sessions, oldest first, each with its last request and answer."
    : "No earlier session can be shown.";
  const summary = sentences(project.sessions.length ? found : NONE, ...project.notes());
  return { documents, recalled: listAnswer(summary, documents, documents.length, room) };
}
