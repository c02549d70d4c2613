import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { measureBranch, readLimits } from "@pi-compact-kit/core/context";
import { readSchedule } from "@pi-compact-kit/core/schedule";

/** The size that the scheduler goes by, and that `/auto-compact` and the cards show. Alone, what it would go by. */
export async function readSize(pi: ExtensionAPI, ctx: ExtensionContext) {
  const schedule = await readSchedule(pi, ctx);
  const limits = readLimits(pi, ctx);
  const size = measureBranch(ctx.sessionManager.getBranch(), limits.fixedTokens);
  const count = size.source === "reported" ? size.piTokens : undefined;
  return { tokens: Math.round((schedule ?? size).tokens), count, schedule, limits };
}
