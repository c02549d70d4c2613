import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { createCommit } from "../commit.ts";

/**
 * - `overflow`: Pi cannot recover while the whole history is smaller than its tail.
 * - `full`: for the same reason it would leave the window too full for the next prompt.
 * - `retry`: the last request failed because of us, and Pi has no retries left.
 */
type Need = "overflow" | "full" | "retry";

/** Listens at Pi's boundaries, but only when Pi would be stuck: a handler there stops Pi's idle cache warming. */
export function createBoundaries(pi: ExtensionAPI, rescue: ReturnType<typeof createCommit>["rescue"]) {
  let stopListening: (() => void) | undefined;

  return {
    rescueAtTurnEnd(moment: "turn" | "overflow"): void {
      const stop = pi.on("turn_end", (event, ctx) => {
        stop();
        // A compaction on top of a length stop would switch off Pi's compact-and-retry.
        const cutShort = event.message.role === "assistant" && event.message.stopReason === "length";
        return cutShort ? undefined : rescue(event, ctx, moment);
      });
    },

    beforeSettle(need: Need | undefined): void {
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
          const failed = event.context.contextEntries.findLast(({ messages }) => messages[0]?.role === "assistant");
          if (!failed || event.outcome !== "error") return undefined;
          const omit = { type: "context_edit", targetId: failed.sourceEntry.id, replacement: null } as const;
          return { entries: [...event.entries, omit], continue: true };
        });
    },
  };
}
