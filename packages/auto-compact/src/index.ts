/**
 * auto-compact: decides WHEN a session is compacted. Whoever writes the summary, Pi or custom-compaction, is asked
 * well before the window is full.
 *
 *   /auto-compact [status]
 *   /auto-compact on | off
 *   /auto-compact threshold auto | economy | 60% | 150k
 *   /auto-compact exclude | include [provider/model-id or pattern]
 *   /auto-compact models
 *
 * A change holds for the session. With --global or --project it is written to compact-kit.json instead.
 */
import { createConfigLoader } from "@pi-compact-kit/core/config";
import { defineExtension, lazy, modelName } from "@pi-compact-kit/core/host";
import { joinScheduler } from "@pi-compact-kit/core/schedule";
import { defineCommand } from "@pi-compact-kit/core/ui";
import { resolvePolicy } from "./policy.ts";

const HELP = `  status             how full the context is, and what happens next
  on, off            compact early, or leave it to Pi
  threshold VALUE    auto, economy, a share such as 60%, or a size such as 150k
  exclude [MODEL…]   leave models to Pi; include undoes it
  models             list exclusions and overrides
A change holds for this session. --global or --project saves it in compact-kit.json.`;

export default defineExtension("auto-compact", (pi) => {
  const join = joinScheduler(pi, { policy: resolvePolicy });
  const loadConfig = createConfigLoader(pi);
  pi.on("session_start", async (_event, ctx) => {
    const { layers } = await loadConfig(ctx);
    if (layers.length > 0) (await lazy(() => import("./unmatched.ts"))).warnOfUnmatched(ctx, layers);
  });

  defineCommand(pi, "auto-compact", {
    description: "Show or change when the session is compacted",
    usage: "[status | on | off | threshold | exclude | include | models]",
    help: HELP,
    complete: async (typed, ctx) =>
      (await lazy(() => import("./complete.ts"))).complete(typed, ctx.modelRegistry.getAvailable().map(modelName)),
    async run(invocation) {
      join(invocation.ctx);
      await (await lazy(() => import("./command.ts"))).runCommand(pi, invocation);
    },
  });
});
