import type { ImageContent } from "@earendil-works/pi-ai";
import type { ExtensionContext, SessionEntry } from "@earendil-works/pi-coding-agent";
import { lazy } from "../host/index.ts";
import type { Recalled, RecallOptions, RecallRequest } from "./request.ts";

export type { SessionFile } from "./project/session-file.ts";
export type { ProjectSession } from "./project/sessions.ts";
export {
  type Excerpt,
  RECALL_TOOL,
  type Recalled,
  type RecallOptions,
  type RecallRequest,
  toRequest,
} from "./request.ts";
export { excerptLines, recalledLines } from "./view.ts";

/** The other sessions of this folder and its git worktrees, newest first. Only their first lines are read. */
export const listProjectSessions: typeof import("./project/sessions.ts").listProjectSessions = async (...args) =>
  (await lazy(() => import("./project/sessions.ts"))).listProjectSessions(...args);

/** Reads a session file and never writes to it, as `SessionManager.open` may. Rejects when it is not a session. */
export const readSessionFile: typeof import("./project/session-file.ts").readSessionFile = async (...args) =>
  (await lazy(() => import("./project/session-file.ts"))).readSessionFile(...args);

/** Whether no remote model has had a session's entries, as far as can be told. */
export const usedOnlyLocalModels = async (ctx: ExtensionContext, entries: readonly SessionEntry[]) =>
  (await lazy(() => import("./project/local.ts"))).usedOnlyLocalModels(ctx, entries);

/** Whether a session must be kept from a model: it used only local models, and this one is not local. */
export const isWithheldFrom = async (ctx: ExtensionContext, entries: readonly SessionEntry[], model = ctx.model) =>
  (await lazy(() => import("./project/local.ts"))).isWithheldFrom(ctx, entries, model);

/**
 * Searches a branch, lists its entries or pages through one. Rejects with a message for whoever asked when the request
 * is bad. `text` and `images` are the answer as a model gets it.
 *
 * @param contextWindow The answer is sized to leave room in a window of this many tokens.
 * @param options Without them, only the branch and the sessions that it was handed off from can be searched.
 */
export type Recall = (
  branch: SessionEntry[],
  request: RecallRequest,
  contextWindow?: number,
  options?: RecallOptions,
) => Promise<Recalled & { text: string; images: ImageContent[] }>;

/**
 * Makes a search. It needs no running Pi.
 *
 * @example
 * const recall = createRecall();
 * const { excerpts } = await recall(ctx.sessionManager.getBranch(), { query: "ECONNRESET" });
 * const ranked = excerpts.map((excerpt) => excerpt.id);
 */
export function createRecall(): Recall {
  // Pi evaluates every imported file on each start, and most sessions never search.
  return async (...args) => (await lazy(() => import("./engine.ts"))).recall(...args);
}
