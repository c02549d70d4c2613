import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import type { Threshold } from "@pi-compact-kit/core/config";
import { formatDuration, formatTokens } from "@pi-compact-kit/core/host";
import { journal, type Schedule } from "@pi-compact-kit/core/schedule";
import { findExclusion, findSwitch, findThreshold, type Scopes, type Source, scopesOf } from "./policy.ts";

const BAR_WIDTH = 20;
const TRIGGERS = {
  "auto-compact": "by auto-compact",
  manual: "on request",
  threshold: "when the window was nearly full",
  overflow: "after an overflow",
  unknown: "without auto-compact",
};

export function toScopes({ state, config }: Schedule): Scopes {
  return { session: state.session, layers: config.layers };
}

/** A person's questions first, and the history after them. */
export function describeStatus(schedule: Schedule, branch: SessionEntry[]): string {
  const { tokens, window, threshold, narrative, config, problem } = schedule;
  const share = window ? ` of ${formatTokens(window)} (${Math.round((tokens / window) * 100)}%)` : "";
  const drafts = { none: "none", writing: "being written", ready: "ready" };
  const problems = [
    ...(problem ? [problem] : []),
    ...(narrative?.skipped ?? []),
    ...config.layers.flatMap((layer) => layer.problems.slice(0, 10)),
  ];
  return [
    `Context: ${bar(tokens, threshold, window)}${formatTokens(tokens)}${share}`,
    `Next: ${describeNext(schedule)}`,
    `Summarizer: ${describeSummarizer(schedule)}`,
    narrative?.model &&
      `Draft: ${drafts[narrative.draft]}${narrative.owed ? "; the last summary still lacks its narrative" : ""}`,
    ...(problems.length > 0 ? problems.map((one) => `Problem: ${one}`) : ["Problems: none"]),
    "",
    `Threshold: ${describeThreshold(schedule)}`,
    `So far: ${describeHistory(schedule, branch)}`,
  ]
    .filter((line) => line !== undefined)
    .join("\n");
}

/** The scheduler's decision, and where the setting behind it comes from. */
export function describeNext(schedule: Schedule): string {
  const { next, reason, model, config } = schedule;
  const where = (source: Source | undefined) => {
    if (source === "session") return "for this session";
    const faulty = config.layers.some(({ scope, problems }) => scope === source && problems.length > 0);
    return `in the ${source} config${faulty ? ", which has an error" : ""}`;
  };
  const exclusion = findExclusion(toScopes(schedule), model);
  if (reason === "off") return next.replace(".", ` ${where(findSwitch(toScopes(schedule))?.source)}.`);
  return reason === "excluded" ? next.replace(".", () => ` ${where(exclusion?.source)} (${exclusion?.rule}).`) : next;
}

function describeSummarizer({ narrative, model }: Schedule): string {
  if (!narrative) return `Pi's own, on ${model || "no model"}. You wait for it; with custom-compaction you would not.`;
  return narrative.model ?? "none: a summary is the record alone, at no cost";
}

export function describeThreshold(schedule: Schedule): string {
  const { policy, limit, model } = schedule;
  const { setting, source = "default", pattern } = findThreshold(toScopes(schedule), model);
  const origin = [typeof setting === "string" && setting, pattern && `for ${pattern}`, source]
    .filter(Boolean)
    .join(", ");
  const tokens = policy?.threshold ?? Infinity;
  if (tokens === Infinity) return `none (${origin})`;
  const late = tokens >= limit ? `; the window's own limit, ${formatTokens(limit)}, comes first` : "";
  return `${formatTokens(tokens)} (${origin})${late}${policy?.midRun ? "" : "; only between runs (midRun is false)"}`;
}

export function describeModels(scopes: Scopes): string {
  const show = (threshold: Threshold) => (typeof threshold === "number" ? formatTokens(threshold) : threshold);
  const lines = scopesOf(scopes).flatMap(({ source, exclude = [], models = {}, threshold }) =>
    [
      ...exclude.map((rule) => (rule.startsWith("!") ? `${rule.slice(1)}: included` : `${rule}: excluded`)),
      ...Object.entries(models).map(([pattern, own]) => `${pattern}: threshold ${show(own)}`),
      ...(threshold === undefined ? [] : [`all models: threshold ${show(threshold)}`]),
    ].map((line) => `${line} (${source})`),
  );
  return lines.join("\n") || "No exclusions or overrides.";
}

function describeHistory({ state: { last, skips } }: Schedule, branch: SessionEntry[]): string {
  const times = (count: number, what: string) => `${count} ${what}${count === 1 ? "" : "s"}`;
  const known = new Map(
    journal.all(branch).flatMap((one) => (one.event === "compacted" ? [[one.entryId, one.trigger]] : [])),
  );
  const triggers = branch.flatMap((entry) =>
    entry.type === "compaction" && !(entry.details as { undo?: boolean })?.undo
      ? (known.get(entry.id) ?? "unknown")
      : [],
  );
  const counts = Object.entries(TRIGGERS).flatMap(([trigger, words]) => {
    const count = triggers.filter((other) => other === trigger).length;
    return count > 0 ? `${count} ${words}` : [];
  });
  const ago = last && `${formatDuration(Date.now() - last.at)} ago`;
  return [
    triggers.length > 0 ? `${times(triggers.length, "compaction")}: ${counts.join(", ")}.` : "no compaction.",
    last?.event === "compacted" && `The last was ${ago}, from ${formatTokens(last.tokensBefore)}.`,
    last?.event === "failed" && last.kind !== "interrupted" && `An attempt failed ${ago}.`,
    skips.off > 0 && `Skipped ${times(skips.off, "time")} while turned off.`,
    skips.excluded > 0 && `Skipped ${times(skips.excluded, "time")} for an excluded model.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function bar(tokens: number, threshold: number, window: number): string {
  if (!window) return "";
  const cell = (size: number) => Math.round((size / window) * BAR_WIDTH);
  const cells = Array.from({ length: BAR_WIDTH }, (_, index): string => (index < cell(tokens) ? "█" : "░"));
  if (threshold < window) cells.splice(cell(threshold), 0, "│");
  return `${cells.join("")} `;
}
