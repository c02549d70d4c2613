import {
  type Api,
  getSupportedThinkingLevels,
  type Model,
  type ModelThinkingLevel,
  PI_ATTRIBUTION,
  type SimpleStreamOptions,
} from "@earendil-works/pi-ai";
import { type ExtensionAPI, SettingsManager, VERSION } from "@earendil-works/pi-coding-agent";
import type { Settings } from "../config/settings.ts";

const LEVELS: ModelThinkingLevel[] = ["off", "minimal", "low", "medium", "high", "xhigh", "max"];
/** The longest delay that a timer takes. */
const NEVER_MS = 2 ** 31 - 1;

/** A request made through the registry gets none of the session's request settings, so they are read again here. */
export function readRequestSettings(pi: ExtensionAPI, ours: Settings["summarizer"], model: Model<Api>) {
  const theirs = SettingsManager.inMemory(pi.getSettings());
  const provider = theirs.getProviderRetrySettings();
  const idleMs = theirs.getHttpIdleTimeoutMs() || NEVER_MS;
  const timeoutMs = provider.timeoutMs ?? idleMs;
  const chosenMs = ours.timeoutSeconds === "auto" ? undefined : Math.ceil(ours.timeoutSeconds * 1000);
  const thinking = thinkingLevel(model, ours.thinking, pi.getThinkingLevel());

  const options: SimpleStreamOptions = {
    ...provider,
    timeoutMs: Math.max(timeoutMs, chosenMs ?? 0),
    websocketConnectTimeoutMs: theirs.getWebSocketConnectTimeoutMs(),
    transport: theirs.getTransport(),
    thinkingBudgets: theirs.getThinkingBudgets(),
    reasoning: thinking === "off" ? undefined : thinking,
    identity: { userAgent: "detailed", version: VERSION, client: "pi-coding-agent", attribution: PI_ATTRIBUTION },
  };
  // Pi's own timeout ends a dead connection first. Ours is for one that sends keep-alives and never anything else.
  const silenceMs = chosenMs ?? Math.min(2 * Math.max(idleMs, timeoutMs), NEVER_MS);
  return { options, silenceMs, retry: theirs.getRetrySettings() };
}

/** The highest level that the model has at or below the wanted one. Pi's `clampThinkingLevel` would round up. */
export function thinkingLevel(
  model: Model<Api>,
  setting: Settings["summarizer"]["thinking"],
  session: ModelThinkingLevel,
): ModelThinkingLevel {
  const rank = (level: ModelThinkingLevel) => LEVELS.indexOf(level);
  const wanted = setting === "auto" ? Math.min(rank("low"), rank(session)) : rank(setting);
  const levels = getSupportedThinkingLevels(model).filter(
    (level) => !(hasOnlyASwitch(model) && (level === "minimal" || level === "low")),
  );
  return levels.findLast((level) => rank(level) <= wanted) ?? levels[0] ?? "off";
}

/** Pi lists every level for such a model, but sends each of them as a plain "on". */
function hasOnlyASwitch({ compat = {} }: Model<Api>): boolean {
  return (
    ("supportsReasoningEffort" in compat && compat.supportsReasoningEffort === false) ||
    ("thinkingFormat" in compat && compat.thinkingFormat === "qwen-chat-template")
  );
}
