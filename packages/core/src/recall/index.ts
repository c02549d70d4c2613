import type { ImageContent } from "@earendil-works/pi-ai";
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { lazy } from "../host/lazy.ts";
import type { Recalled, RecallRequest } from "./request.ts";

export { RECALL_TOOL, type Recalled, type RecallRequest, toRequest } from "./request.ts";
export { recalledLines } from "./view.ts";

/**
 * Searches a branch, lists its entries or pages through one. Rejects with a message for whoever asked when the request
 * is bad. `text` and `images` are the answer as a model gets it.
 *
 * @param contextWindow The answer is sized to leave room in a window of this many tokens.
 */
export type Recall = (
  branch: SessionEntry[],
  request: RecallRequest,
  contextWindow?: number,
) => Promise<Recalled & { text: string; images: ImageContent[] }>;

/**
 * Makes a search for one session. It needs no running Pi. The index is built by the first call and follows the branch
 * given to each later one.
 *
 * @example
 * const recall = createRecall();
 * const { excerpts } = await recall(ctx.sessionManager.getBranch(), { query: "ECONNRESET" });
 * const ranked = excerpts.map((excerpt) => excerpt.id);
 */
export function createRecall(): Recall {
  let engine: Promise<Recall> | undefined;
  return async (...args) => {
    // Pi evaluates every imported file on each start, and most sessions never search.
    engine ??= lazy(() => import("./engine.ts")).then(({ createEngine }) => createEngine());
    return (await engine)(...args);
  };
}
