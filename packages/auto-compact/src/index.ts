/**
 * auto-compact: decides WHEN a session is compacted. Whoever writes the summary, Pi or custom-compaction, is asked
 * well before the window is full.
 *
 *   /auto-compact [status]
 *   /auto-compact on | off
 *   /auto-compact threshold 60% | 150k | auto
 *   /auto-compact exclude | include [provider/model-id or pattern]
 *   /auto-compact models
 *
 * A change holds for the session. With --global or --project it is written to compact-kit.json instead.
 */
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { defineExtension, lazy, modelName } from "@pi-compact-kit/core/host";
import { showFooter } from "./footer.ts";
import { createState } from "./state.ts";
import { DRAFT_READY, registerTrigger } from "./trigger.ts";
import { warnOfUnmatched } from "./unmatched.ts";

export default defineExtension("auto-compact", (pi) => {
  const state = createState(pi);
  // Pi gives completions no context.
  let registry: ExtensionContext["modelRegistry"] | undefined;

  const refresh = async (ctx: ExtensionContext) => showFooter(ctx, (await state.refresh(ctx)).policy);

  pi.on("session_start", async (_event, ctx) => {
    registry = ctx.modelRegistry;
    const { policy, input } = await state.refresh(ctx);
    showFooter(ctx, policy);
    warnOfUnmatched(ctx, input.layers);
  });
  pi.on("agent_start", (_event, ctx) => refresh(ctx));
  pi.on("model_select", (_event, ctx) => refresh(ctx));

  const compactIfDue = registerTrigger(pi, state);

  pi.registerCommand("auto-compact", {
    description: "Show or change when the session is compacted",
    getArgumentCompletions: async (typed) =>
      (await lazy(() => import("./complete.ts"))).complete(typed, registry?.getAvailable().map(modelName) ?? []),
    async handler(args, ctx) {
      if (args === DRAFT_READY) return compactIfDue(ctx);
      return (await lazy(() => import("./command.ts"))).runCommand(pi, state, args, ctx);
    },
  });
});
