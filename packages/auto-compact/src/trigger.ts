import { setImmediate, setTimeout } from "node:timers/promises";
import { type ExtensionAPI, type ExtensionContext, getLatestCompactionEntry } from "@earendil-works/pi-coding-agent";
import { cooldownMs } from "@pi-compact-kit/core/context";
import { emit, listen, notify, type Trigger } from "@pi-compact-kit/core/host";
import { showFooter } from "./footer.ts";
import type { State } from "./state.ts";

/** The argument with which auto-compact calls its own command when a draft has finished. */
export const DRAFT_READY = "--draft-ready";

/**
 * Acts on the policy, and keeps the journal of every compaction, whoever started it.
 *
 * @returns What to run for {@link DRAFT_READY}.
 */
export function registerTrigger(pi: ExtensionAPI, state: State): (ctx: ExtensionContext) => Promise<void> {
  /** Our `ctx.compact()` in flight, with the cause of its failure if custom-compaction has named one. */
  let ours: { cause?: string } | undefined;
  let declined = false;
  let closed = false;

  function compacted(ctx: ExtensionContext, trigger: Trigger): void {
    // The event's own entry can be an older one with the same summary.
    const entry = getLatestCompactionEntry(ctx.sessionManager.getBranch());
    if (!entry) return;
    state.record(ctx, {
      event: "compacted",
      entryId: entry.id,
      trigger,
      tokensBefore: entry.tokensBefore,
      at: Date.now(),
    });
    showFooter(ctx, state.current(ctx).policy);
  }

  function failed(ctx: ExtensionContext, cause: string, tell: boolean): void {
    const { failures } = state.record(ctx, {
      event: "failed",
      cause,
      model: state.current(ctx).input.model,
      at: Date.now(),
    });
    showFooter(ctx, state.current(ctx).policy);
    if (!tell || failures > 1) return;
    const pause = `auto-compact is paused for ${cooldownMs(failures) / 60_000} minutes; /auto-compact on resumes it now.`;
    notify(ctx, `${pause}\n${cause}`, "warning");
  }

  async function compact(ctx: ExtensionContext): Promise<void> {
    if (await emit(pi, "compaction-due", { ctx }).postponed) return;
    // ctx.compact() would abort a run that has started meanwhile.
    if (ours || !ctx.isIdle()) return;
    const attempt: { cause?: string } = {};
    ours = attempt;
    // While agent_settled is held open, Pi defers prompts instead of refusing them, and print mode does not exit.
    const error = await new Promise<Error | undefined>((resolve) =>
      ctx.compact({ onComplete: () => resolve(undefined), onError: resolve }),
    );
    ours = undefined;
    if (error && !closed) failed(ctx, attempt.cause ?? error.message, true);
  }

  pi.on("agent_settled", async (event, ctx) => {
    // After Esc the user wants the keyboard back, and /compact aborts the run in order to compact it itself.
    if (event.aborted) return;
    const { decision, tokens, policy } = await state.assess(ctx);
    showFooter(ctx, policy);
    if ((decision.reason === "off" || decision.reason === "excluded") && tokens > policy.threshold.tokens) {
      state.record(ctx, { event: "skipped", reason: decision.reason });
    }
    if (decision.reason !== "due") return;

    // Another extension may just have called ctx.compact(), which Pi shows only a moment later.
    await setImmediate();
    while (!closed && !ctx.isIdle()) await setTimeout(20);
    if (!closed && (await state.assess(ctx)).decision.reason === "due") await compact(ctx);
  });

  // Other extensions may still be settling, with prompts held back that a compaction would make Pi drop. A command
  // waits in the same queue, so it runs after them.
  listen(pi, "draft-ready", ({ ctx }) => {
    const reachable = pi.getCommands().some(({ name, source }) => name === "auto-compact" && source === "extension");
    if (reachable && ctx.isIdle()) pi.sendUserMessage(`/auto-compact ${DRAFT_READY}`, { expandPromptTemplates: true });
  });

  listen(pi, "compaction-declined", () => {
    declined = true;
  });

  listen(pi, "ceiling", (query) => {
    const { policy, midRun } = state.current(query.ctx);
    if (!policy.hold) Object.assign(query, { tokens: policy.threshold.tokens, midRun });
  });

  listen(pi, "summary-failed", (failure) => {
    if (failure.trigger !== "auto-compact") return;
    failure.reported = true;
    if (ours) ours.cause = failure.cause;
    else failed(failure.ctx, failure.cause, true);
  });

  listen(pi, "compacted", ({ ctx, trigger }) => compacted(ctx, trigger));

  // Pi calls every ctx.compact() "manual".
  pi.on("session_compact", ({ reason }, ctx) => compacted(ctx, reason === "manual" && ours ? "auto-compact" : reason));

  pi.on("session_compact_failed", ({ reason, errorMessage }, ctx) => {
    // Pi has told the user. Trying again as the run settles would repeat the failure, or undo the Esc.
    if (reason !== "manual" && !declined) failed(ctx, errorMessage ?? "Compaction cancelled", false);
    declined = false;
  });

  pi.on("session_shutdown", () => {
    closed = true;
  });

  return async (ctx) => {
    if (ctx.isIdle() && (await state.assess(ctx)).decision.reason === "due") await compact(ctx);
  };
}
