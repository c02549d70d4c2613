import {
  DEFAULT_COMPACTION_SETTINGS,
  type ExtensionAPI,
  type ExtensionContext,
  SettingsManager,
} from "@earendil-works/pi-coding-agent";
import { PI_MARGIN } from "../../host/models.ts";

/** What the active model and Pi's settings allow. Reading it does not depend on the size of the session. */
export interface Limits {
  /** 0 when unknown. */
  window: number;
  /** Pi's `compaction.enabled`. */
  enabled: boolean;
  /** Pi's `compaction.reserveTokens`. */
  reserveTokens: number;
  /** Pi's `compaction.keepRecentTokens`: the tail. */
  keepTokens: number;
  /** Whether the user has set that. */
  tailIsSet: boolean;
  /** The system prompt and the tool declarations, which no compaction frees. */
  fixedTokens: number;
  /** Where Pi compacts by itself: past its reserve, once it has more than its tail to cut from. At most `full`. */
  limit: number;
  /** Above this, the window has no room for a useful reply. */
  full: number;
}

const REPLY_TOKENS = 1500;

export function readLimits(pi: ExtensionAPI, ctx: ExtensionContext): Limits {
  const { model } = ctx;
  const window = (model?.api === "pi-virtual" ? ctx.getContextUsage()?.contextWindow : model?.contextWindow) ?? 0;
  const { compaction } = pi.getSettings();
  const settings = SettingsManager.inMemory({ compaction }).getCompactionSettings(model);
  const active = new Set(pi.getActiveTools());
  const tools = pi.getAllTools().filter(({ name }) => active.has(name));
  const declarations = JSON.stringify(
    tools.map(({ name, description, parameters }) => [name, description, parameters]),
  );
  const fixedTokens = Math.ceil((ctx.getSystemPrompt().length + declarations.length) / 4);
  const { enabled, reserveTokens, keepRecentTokens: keepTokens } = settings;
  const tailIsSet =
    compaction?.keepRecentTokens !== undefined || keepTokens !== DEFAULT_COMPACTION_SETTINGS.keepRecentTokens;
  return toLimits({ window, enabled, reserveTokens, keepTokens, tailIsSet, fixedTokens });
}

export function toLimits(given: Omit<Limits, "limit" | "full">, summaryTokens = 0): Limits {
  const { window, reserveTokens, keepTokens, fixedTokens } = given;
  if (!window) return { ...given, limit: Infinity, full: Infinity };
  const full = Math.max(window - PI_MARGIN - REPLY_TOKENS, window / 2);
  return {
    ...given,
    full,
    limit: Math.min(full, Math.max(window - reserveTokens, fixedTokens + summaryTokens + keepTokens)),
  };
}
