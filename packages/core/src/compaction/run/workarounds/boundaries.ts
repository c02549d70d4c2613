import type { ExtensionAPI, ExtensionContext, TurnEndEvent } from "@earendil-works/pi-coding-agent";
import { countRecoveries } from "../../context/recoveries.ts";
import { recentBranch } from "../../context/snapshot.ts";
import type { createCommit } from "../commit.ts";

/**
 * - `overflow`: Pi cannot recover while the whole history is smaller than its tail.
 * - `full`: for the same reason it would leave the window too full for the next prompt.
 * - `retry`: the last request failed because of us, and Pi has no retries left.
 */
type Need = "overflow" | "full" | "retry";
type Rescue = ReturnType<typeof createCommit>["rescue"];

/** The first gives up the history, the second the summary and the work in hand, and the third the last turn. */
const MOST_RECOVERIES = 3;

const omit = (targetId: string) => ({ type: "context_edit", targetId, replacement: null }) as const;

/** Listens at Pi's boundaries, but only when Pi would be stuck: a handler there stops Pi's idle cache warming. */
export function createBoundaries(pi: ExtensionAPI, rescue: Rescue) {
  let stopListening: (() => void) | undefined;

  function atTurnEnd(handle: (event: TurnEndEvent, ctx: ExtensionContext) => ReturnType<Rescue>): void {
    const stop = pi.on("turn_end", (event, ctx) => {
      stop();
      return handle(event, ctx);
    });
  }

  /** The failed reply goes at once. While it stands, Pi would send a queued message in place of the retry. */
  function retryWith(entries: TurnEndEvent["entries"], { messageEntryId }: TurnEndEvent) {
    beforeSettle("retry");
    return { entries: [omit(messageEntryId), ...entries] };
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
    beforeSettle,

    rescueAtTurnEnd: () =>
      atTurnEnd(async (event, ctx) => {
        // A compaction on top of a length stop would switch off Pi's compact-and-retry.
        const cutShort = event.message.role === "assistant" && event.message.stopReason === "length";
        return cutShort ? undefined : rescue(event, ctx, "turn");
      }),

    /** Repeats a request that failed in a way that Pi does not retry. */
    retry: () => atTurnEnd(async (event) => retryWith(event.entries, event)),

    /** Pi recovers once, which our summary may use up by being larger than its own. With a message queued, it just goes on. */
    afterOverflow(ctx: ExtensionContext): void {
      const recoveries = countRecoveries(recentBranch(ctx));
      beforeSettle(recoveries > 0 ? undefined : "overflow");
      if (recoveries > 0 ? recoveries >= MOST_RECOVERIES : !ctx.hasPendingMessages()) return;
      atTurnEnd(async (event, ctx) => {
        const result = await rescue(event, ctx, "overflow");
        return result?.entries && retryWith(result.entries, event);
      });
    },
  };
}
