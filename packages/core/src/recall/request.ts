import type { ExtensionContext } from "@earendil-works/pi-coding-agent";

export { RECALL_TOOL } from "../transcript/summary-format.ts";

/** A search; with `id`, a page of one entry; with neither, a list of the latest entries that left the context. */
export interface RecallRequest {
  query?: string;
  id?: string;
  /** In characters. Default: 0. */
  offset?: number;
  /** With `id`, lists this many entries on each side of it. On its own, it is how many of the latest to list. */
  around?: number;
  /** `"project"` adds the project's earlier sessions, or without a query lists them. A session's id means that one. */
  scope?: string | undefined;
}

/** What lets a recall reach other sessions, and whom it is for. */
export interface RecallOptions {
  ctx: Pick<ExtensionContext, "cwd" | "sessionManager" | "modelRegistry" | "model">;
  /** The `recall.project` setting. */
  project: boolean;
  /**
   * `"model"` is `ctx.model`, which gets no local-only session unless it is local. `"list"` is a user who can scroll,
   * and so gets more hits and whole entries.
   */
  reader: "model" | "user" | "list";
  signal?: AbortSignal | undefined;
}

export interface EarlierSession {
  /** To pass as `scope`. */
  id: string;
  /** Its name, or else the start of its first message. */
  name: string;
  /** When it started, in ISO 8601. */
  time: string;
}

/** A stretch of one entry. */
export interface Excerpt {
  /** The entry's id. Before it comes `p1:` in the parent session, `p2:` in that one's parent, or an earlier session's id. */
  id: string;
  /** Set when the entry is from an earlier session of the project. */
  session?: EarlierSession;
  /** Whose text this is, such as `user message` or `tool output: bash npm test`. */
  source: string;
  /** When the entry was written, in ISO 8601. */
  time?: string;
  imageCount?: number;
  /** Some of the entries that matched in nearly the same words. */
  similarIds?: string[];
  /** For tool calls, the entries that hold their output. */
  outputIds: string[];
  /** The model can still see this entry. */
  inContext: boolean;
  text: string;
  /** Where `text` starts in the entry. */
  offset: number;
  /** Where the match starts in `text`. A page has none. */
  match?: number;
  /** Of the whole entry. */
  length: number;
}

export interface Recalled {
  /** One line on what was found. */
  summary: string;
  /** Best first. A page is one excerpt. */
  excerpts: Excerpt[];
  /** The excerpts are the starts of consecutive entries, oldest first. */
  listed?: boolean;
  /** Asks for the next page, when there is one. */
  next?: { id: string; offset: number };
}

/** Cleans up a model's arguments, where an unused one often arrives as null or an empty string. */
export function toRequest(args: unknown): RecallRequest {
  const { query, id, offset, around, scope } = (args ?? {}) as Record<string, unknown>;
  const text = (value: unknown) => String(value ?? "").trim();
  const request: RecallRequest = {};
  if (text(query)) request.query = text(query);
  if (text(id)) request.id = text(id);
  if (request.id && text(offset)) request.offset = wholeNumber(text(offset), "The offset", "characters");
  const count = wholeNumber(text(around), "The count", "entries");
  if (count > 0) request.around = count;
  const where = text(scope)
    .replace(/^["'`]|["'`]$/g, "")
    .toLowerCase();
  if (!["", "session", "current", "this", "default"].includes(where)) request.scope = where;
  return request;
}

function wholeNumber(typed: string, name: string, unit: string): number {
  const number = Number(typed.normalize("NFKC").replaceAll(",", ""));
  if (Number.isSafeInteger(number) && number >= 0) return number;
  throw new Error(`${name} must be a whole number of ${unit}, 0 or more.`);
}
