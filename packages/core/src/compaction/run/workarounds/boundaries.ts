import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { countRecoveries } from "../../context/recoveries.ts";
import { recentBranch } from "../../context/snapshot.ts";
import type { createCommit } from "../commit.ts";

/**
 * - `overflow`: Pi cannot recover while the whole history is smaller than its tail.
 * - `full`: for the same reason it would leave the window too full for the next prompt.
 * - `retry`: the last request failed because of us, and Pi has no retries left.
 */
type Need = "overflow" | "full" | "retry";

/** The first gives up the history, the second the summary and the work in hand, and the third the last turn. */
const MOST_RECOVERIES = 3;

const omit = (targetId: string) => ({ type: "context_edit", targetId, replacement: null }) as const;

/** Listens at Pi's boundaries, but only when Pi would be stuck: a handler there stops Pi's idle cache warming. */
export function createBoundaries(pi: ExtensionAPI, rescue: ReturnType<typeof createCommit>["rescue"]) {
  let stopListening: (() => void) | undefined;

  function rescueAtTurnEnd(moment: "turn" | "overflow"): void {
    const stop = pi.on("turn_end", async (event, ctx) => {
      stop();
      // A compaction on top of a length stop would switch off Pi's compact-and-retry.
      const cutShort = event.message.role === "assistant" && event.message.stopReason === "length";
      const result = cutShort ? undefined : await rescue(event, ctx, moment);
      if (!result || moment === "turn") return result;
      // So it does on top of a refusal, which leaves the retry to us.
      beforeSettle("retry");
      return { entries: [omit(event.messageEntryId), ...(result.entries ?? [])] };
    });
  }

  function beforeSettle(need: Need | undefined): void {
    stopListening?.();
    stopListening =
      need &&
      pi.on("agent_before_settle", async (event, ctx) => {
        stopListening?.();
        if (need === "full") return rescue(event, ctx, "turn");
        if (need === "overflow") {
          // The run can continue only if Pi set the failed reply aside in order to retry, which it does once.
          const result = event.context.canContinue ? await rescue(event, ctx, "overflow") : undefined;
          return result && { ...result, continue: true };
        }
        if (event.outcome !== "error") return undefined;
        const last = event.context.contextEntries.findLast(({ messages }) => messages[0]?.role === "assistant");
        const [reply] = last?.messages ?? [];
        const failed = last && reply?.role === "assistant" && reply.stopReason === "error";
        return { entries: failed ? [...event.entries, omit(last.sourceEntry.id)] : event.entries, continue: true };
      });
  }

  return {
    rescueAtTurnEnd,
    beforeSettle,

    /** Pi recovers once, which our summary may use up by being larger than its own. With a message queued, it just goes on. */
    afterOverflow(ctx: ExtensionContext): void {
      const recoveries = countRecoveries(recentBranch(ctx));
      if (recoveries > 0 ? recoveries < MOST_RECOVERIES : ctx.hasPendingMessages()) rescueAtTurnEnd("overflow");
      beforeSettle(recoveries > 0 ? undefined : "overflow");
    },
  };
}
