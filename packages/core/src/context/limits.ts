import { type ExtensionAPI, type ExtensionContext, SettingsManager } from "@earendil-works/pi-coding-agent";

/** What the active model and Pi's settings allow. Reading it does not depend on the size of the session. */
export interface Limits {
  /** 0 when unknown. */
  window: number;
  /** Pi's `compaction.enabled`. */
  enabled: boolean;
  /** Pi's `compaction.keepRecentTokens`. */
  keepTokens: number;
  /** The system prompt and the tool declarations, which no compaction frees. */
  fixedTokens: number;
  /** The size above which the context must be compacted before the next request. */
  limit: number;
  /**
   * Pi's tail alone would not fit under Pi's threshold, so Pi would compact on every turn or too late to prevent an
   * overflow. `limit` is then ours, not Pi's.
   */
  cramped: boolean;
}

/** Pi takes this off the room that is left before it sets a reply's length. */
export const PI_MARGIN = 4096;
const REPLY_ROOM = PI_MARGIN + 1500;

export function readLimits(pi: ExtensionAPI, ctx: ExtensionContext): Limits {
  const { model } = ctx;
  const window = (model?.api === "pi-virtual" ? ctx.getContextUsage()?.contextWindow : model?.contextWindow) ?? 0;
  const settings = SettingsManager.inMemory({ compaction: pi.getSettings().compaction }).getCompactionSettings(model);
  const active = new Set(pi.getActiveTools());
  const tools = pi.getAllTools().filter(({ name }) => active.has(name));
  const declarations = JSON.stringify(
    tools.map(({ name, description, parameters }) => [name, description, parameters]),
  );
  const fixedTokens = Math.ceil((ctx.getSystemPrompt().length + declarations.length) / 4);

  const piLimit = window - settings.reserveTokens;
  const ourLimit = Math.floor(Math.min(window * 0.75, Math.max(window - REPLY_ROOM, window / 2)));
  const cramped = piLimit < Math.min(ourLimit, fixedTokens + settings.keepRecentTokens + window / 10);
  const limit = window > 0 ? (cramped ? ourLimit : piLimit) : Infinity;
  return { window, enabled: settings.enabled, keepTokens: settings.keepRecentTokens, fixedTokens, limit, cramped };
}
