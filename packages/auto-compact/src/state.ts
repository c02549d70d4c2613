import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { type Config, createConfigLoader } from "@pi-compact-kit/core/config";
import { chooseCut, measureContext, readLimits } from "@pi-compact-kit/core/context";
import { modelName } from "@pi-compact-kit/core/host";
import { applyEvent, FRESH, type JournalEvent, journal, type SessionState } from "./journal.ts";
import { decide, type PolicyInput, resolvePolicy } from "./policy.ts";

export type State = ReturnType<typeof createState>;

/** Gathers what the policy needs from Pi, the config files and the session's journal. */
export function createState(pi: ExtensionAPI) {
  const loadConfig = createConfigLoader(pi);
  let config: Config | undefined;
  let session: SessionState | undefined;

  // From all entries, not the branch: moving in the tree does not undo `/auto-compact off`.
  const sessionOf = (ctx: ExtensionContext) => {
    session ??= journal.all(ctx.sessionManager.getEntries()).reduce(applyEvent, FRESH);
    return session;
  };

  /** Synchronous, for answers on the event bus, and so it uses the config as of the last `refresh`. */
  function current(ctx: ExtensionContext) {
    const limits = readLimits(pi, ctx);
    const input: PolicyInput = {
      session: sessionOf(ctx),
      layers: config?.layers ?? [],
      model: ctx.model ? modelName(ctx.model) : "",
      window: limits.window,
      piEnabled: limits.enabled,
      now: Date.now(),
    };
    return { limits, input, policy: resolvePolicy(input), midRun: config?.autoCompact.midRun ?? false };
  }

  async function refresh(ctx: ExtensionContext) {
    config = await loadConfig(ctx);
    return current(ctx);
  }

  return {
    current,
    refresh,

    record(ctx: ExtensionContext, event: JournalEvent): SessionState {
      session = applyEvent(sessionOf(ctx), event);
      pi.appendEntry(journal.type, journal.data(event));
      return session;
    },

    async assess(ctx: ExtensionContext) {
      const now = await refresh(ctx);
      const { tokens, entries, gainScale, fixedTokens } = measureContext(ctx, now.limits);
      // By Pi's cut, since `ctx.compact()` shows an error when Pi finds nothing to compact.
      const freeable = chooseCut(entries, { keep: now.limits.keepTokens }).freedTokens * gainScale;
      return {
        ...now,
        tokens,
        decision: decide(now.policy, { tokens, freeable, fixedTokens, keepTokens: now.limits.keepTokens }),
      };
    },
  };
}
