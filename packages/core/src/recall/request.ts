export { RECALL_TOOL } from "../transcript/summary-format.ts";

/** A search, or with `id` a page of one entry. */
export interface RecallRequest {
  query?: string;
  id?: string;
  /** In characters. Default: 0. */
  offset?: number;
}

/** A stretch of one entry. */
export interface Excerpt {
  /** The entry's id. `p1:` comes before it for an entry of the parent session, `p2:` for that one's parent. */
  id: string;
  /** Whose text this is, such as `user message` or `tool output: bash npm test`. */
  source: string;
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
  /** Asks for the next page, when there is one. */
  next?: { id: string; offset: number };
}

/** Cleans up a model's arguments, where an unused one often arrives as null or an empty string. */
export function toRequest(args: unknown): RecallRequest {
  const { query, id, offset } = (args ?? {}) as Record<string, unknown>;
  const text = (value: unknown) => String(value ?? "").trim();
  const request: RecallRequest = {};
  if (text(query)) request.query = text(query);
  if (text(id)) request.id = text(id);
  if (request.id && text(offset)) {
    request.offset = Number(text(offset).replaceAll(",", ""));
    if (!Number.isSafeInteger(request.offset) || request.offset < 0) {
      throw new Error("The offset must be a whole number of characters, 0 or more.");
    }
  }
  return request;
}
