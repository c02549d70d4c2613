import { type ConfigLayer, findRule, matchesModel, type Scope, type Threshold } from "@pi-compact-kit/core/config";
import { cooldownMs, worthFreeing } from "@pi-compact-kit/core/context";
import type { SessionState } from "./journal.ts";

export type Source = "session" | Scope;

export interface PolicyInput {
  session: SessionState;
  /** Project first. */
  layers: readonly ConfigLayer[];
  /** `provider/model-id` */
  model: string;
  /** 0 when unknown. */
  window: number;
  /** Pi's `compaction.enabled`. */
  piEnabled: boolean;
  now: number;
}

/** What keeps auto-compact from firing, however large the context is. */
export type Hold =
  | { reason: "pi-disabled" | "no-window" | "small-window" }
  | { reason: "off"; source: Source }
  | { reason: "excluded"; source: Source; rule: string }
  | { reason: "cooldown"; until: number; cause: string };

export interface Policy {
  /** `tokens` is Infinity where there is no threshold. */
  threshold: { tokens: number; setting: Threshold; source: Source | "default"; pattern?: string };
  hold?: Hold;
}

export type Decision = Hold | { reason: "below" | "too-little" | "due" };

const SMALLEST_THRESHOLD = 22_000;

/** The default threshold. Infinity leaves the window to Pi. */
export function tieredThreshold(window: number): number {
  if (window <= SMALLEST_THRESHOLD) return Infinity;
  const percent = window >= 1_000_000 ? 40 : window >= 500_000 ? 55 : 50;
  return Math.max(SMALLEST_THRESHOLD, Math.floor((window * percent) / 100));
}

/** The session's settings and each file's, in order of precedence. */
export function scopesOf({ session, layers }: Pick<PolicyInput, "session" | "layers">) {
  const { enabled, threshold, rules: exclude } = session;
  const own: ConfigLayer["settings"]["autoCompact"] = { enabled, threshold, exclude };
  return [
    { source: "session" as Source, ...own },
    ...layers.map(({ scope, settings }) => ({ source: scope, ...settings.autoCompact })),
  ];
}

export function resolvePolicy(input: PolicyInput): Policy {
  const threshold = resolveThreshold(input);
  return { threshold, hold: findHold(input, threshold.tokens) };
}

/**
 * The one decision that the trigger obeys and the status prints.
 *
 * @param size `freeable` is what a compaction now would take out of the context, and `fixedTokens` what none can.
 */
export function decide(
  { threshold, hold }: Policy,
  size: { tokens: number; freeable: number; fixedTokens: number; keepTokens: number },
): Decision {
  const { tokens, freeable } = size;
  if (hold) return hold;
  if (tokens <= threshold.tokens) return { reason: "below" };
  return { reason: worthFreeing(freeable, threshold.tokens, size) ? "due" : "too-little" };
}

function resolveThreshold(input: PolicyInput): Policy["threshold"] {
  const { model, window } = input;
  const toTokens = (setting: Threshold) => {
    if (typeof setting === "number") return setting;
    if (setting === "auto") return tieredThreshold(window);
    return Math.floor((window * Number.parseFloat(setting)) / 100) || Infinity;
  };
  for (const { source, models = {}, threshold } of scopesOf(input)) {
    const [pattern] = Object.keys(models)
      .filter((candidate) => matchesModel(candidate, model))
      .sort((a, b) => specificity(b) - specificity(a));
    const setting = pattern ? models[pattern] : threshold;
    if (setting !== undefined) return { tokens: toTokens(setting), setting, source, pattern };
  }
  return { tokens: toTokens("auto"), setting: "auto", source: "default" };
}

function specificity(pattern: string): number {
  return pattern.replaceAll("*", "").length + (pattern.includes("*") ? 0 : 0.5);
}

/** The rule that excludes a model, unless an inclusion outranks it. */
export function findExclusion(input: Pick<PolicyInput, "session" | "layers" | "model">) {
  for (const { source, exclude = [] } of scopesOf(input)) {
    const rule = findRule(exclude, input.model);
    if (rule) return rule.startsWith("!") ? undefined : { source, rule };
  }
  return undefined;
}

function findHold(input: PolicyInput, threshold: number): Hold | undefined {
  if (!input.piEnabled) return { reason: "pi-disabled" };
  const toggle = scopesOf(input).find(({ enabled }) => enabled !== undefined);
  if (toggle?.enabled === false) return { reason: "off", source: toggle.source };
  const exclusion = findExclusion(input);
  if (exclusion) return { reason: "excluded", ...exclusion };
  if (threshold === Infinity) return { reason: input.window > 0 ? "small-window" : "no-window" };
  const { last, failures } = input.session;
  // Another model may well succeed, so a switch ends the cooldown.
  if (last?.event !== "failed" || failures === 0 || last.model !== input.model) return undefined;
  const until = last.at + cooldownMs(failures);
  return input.now < until ? { reason: "cooldown", until, cause: last.cause } : undefined;
}
