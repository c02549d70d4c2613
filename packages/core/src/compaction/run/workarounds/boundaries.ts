import type { BoundaryResult, ExtensionAPI, ExtensionContext, TurnEndEvent } from "@earendil-works/pi-coding-agent";
import { countRecoveries } from "../../context/overflow.ts";
import { recentBranch } from "../../context/snapshot.ts";
import type { createCommit } from "../commit.ts";

/**
 * - `length`: Pi cannot recover from a length stop while the whole history is smaller than its tail.
 * - `full`: for the same reason it would leave the window too full for the next prompt.
 * - `retry`: we have taken out a failed reply, and Pi has not tried again itself.
 */
type Need = "length" | "full" | "retry";

/** The first gives up the history, the second the summary and the work in hand, and the third the last turn. */
const MOST_RECOVERIES = 3;

/** Listens at Pi's boundaries, but only when Pi would be stuck: a handler there stops Pi's idle cache warming. */
export function createBoundaries(pi: ExtensionAPI, rescue: ReturnType<typeof createCommit>["rescue"]) {
  let stopListening: (() => void) | undefined;
  let failedId: string | undefined;

  /** Pi takes the reply out once more when it begins a retry. If the run settles all the same, the user has cancelled that. */
  const wasCancelled = (ctx: ExtensionContext) =>
    recentBranch(ctx).filter((entry) => entry.type === "context_edit" && entry.targetId === failedId).length > 1;

  function atTurnEnd(handle: (event: TurnEndEvent, ctx: ExtensionContext) => Promise<BoundaryResult | undefined>) {
    const stop = pi.on("turn_end", (event, ctx) => {
      stop();
      return handle(event, ctx);
    });
  }

  /** The failed reply goes at once. While it stands, Pi would send a queued message in place of the retry. */
  function retryWith(entries: TurnEndEvent["entries"], { messageEntryId }: TurnEndEvent): BoundaryResult {
    beforeSettle("retry");
    failedId = messageEntryId;
    return { entries: [{ type: "context_edit", targetId: messageEntryId, replacement: null }, ...entries] };
  }

  function beforeSettle(need: Need | undefined): void {
    stopListening?.();
    stopListening =
      need &&
      pi.on("agent_before_settle", async (event, ctx) => {
        stopListening?.();
        if (need === "full") return rescue(event, ctx, "turn");
        // Pi sets a reply that was cut short aside only once.
        if (!event.context.canContinue || (need === "retry" && wasCancelled(ctx))) return undefined;
        const result = need === "length" ? await rescue(event, ctx, "overflow") : {};
        return result && { ...result, continue: true };
      });
  }

  return {
    beforeSettle,

    rescueAtTurnEnd: () =>
      atTurnEnd(async (event, ctx) => {
        // A compaction on top of a length stop would switch off Pi's compact-and-retry.
        const cutShort = event.message.role === "assistant" && event.message.stopReason === "length";
        return cutShort ? undefined : rescue(event, ctx, "turn");
      }),

    /** Repeats a request that failed because of us, whether or not Pi would. */
    retry: () => atTurnEnd(async (event) => retryWith(event.entries, event)),

    /** Pi recovers once, which our summary may use up by being larger than its own. */
    recover: () =>
      atTurnEnd(async (event, ctx) => {
        const result = countRecoveries(recentBranch(ctx)) < MOST_RECOVERIES && (await rescue(event, ctx, "overflow"));
        return result ? retryWith(result.entries ?? [], event) : undefined;
      }),
  };
}
