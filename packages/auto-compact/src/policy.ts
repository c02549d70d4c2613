import { type ConfigLayer, findRule, matchesModel, type Scope, type Threshold } from "@pi-compact-kit/core/config";
import { type Policy, type PolicyInput, thresholdTokens } from "@pi-compact-kit/core/schedule";

export type Source = "session" | Scope;

/** The session's settings, and the files, project first. */
export interface Scopes {
  session: PolicyInput["session"];
  layers: readonly ConfigLayer[];
}

/** Each scope's settings, in order of precedence. */
export function scopesOf({ session, layers }: Scopes) {
  const { enabled, threshold, rules: exclude } = session;
  const own: ConfigLayer["settings"]["autoCompact"] = { enabled, threshold, exclude };
  return [
    { source: "session" as Source, ...own },
    ...layers.map(({ scope, settings }) => ({ source: scope, ...settings.autoCompact })),
  ];
}

/** What the user's settings come to for the active model. The scheduler decides the rest. */
export function resolvePolicy({ config, session, model, window, cost }: PolicyInput): Policy {
  const scopes = { session, layers: config.layers };
  const { setting } = findThreshold(scopes, model);
  const threshold = thresholdTokens(setting, { window, cost });
  const holds = [
    findSwitch(scopes)?.enabled === false && "off",
    session.undone && "undone",
    findExclusion(scopes, model) && "excluded",
    threshold === Infinity && (window > 0 ? "small-window" : "no-window"),
  ] as const;
  return { setting, threshold, midRun: config.autoCompact.midRun, hold: holds.find(Boolean) || undefined };
}

export function findThreshold(
  scopes: Scopes,
  model: string,
): { setting: Threshold; source?: Source; pattern?: string } {
  for (const { source, models = {}, threshold } of scopesOf(scopes)) {
    const [pattern] = Object.keys(models)
      .filter((candidate) => matchesModel(candidate, model))
      .sort((a, b) => specificity(b) - specificity(a));
    const setting = pattern ? models[pattern] : threshold;
    if (setting !== undefined) return { setting, source, pattern };
  }
  return { setting: "auto" };
}

function specificity(pattern: string): number {
  return pattern.replaceAll("*", "").length + (pattern.includes("*") ? 0 : 0.5);
}

/** The scope that turns auto-compact on or off. */
export function findSwitch(scopes: Scopes) {
  return scopesOf(scopes).find(({ enabled }) => enabled !== undefined);
}

/** The rule that excludes a model, unless an inclusion outranks it. */
export function findExclusion(scopes: Scopes, model: string) {
  for (const { source, exclude = [] } of scopesOf(scopes)) {
    const rule = findRule(exclude, model);
    if (rule) return rule.startsWith("!") ? undefined : { source, rule };
  }
  return undefined;
}
