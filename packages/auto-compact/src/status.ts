import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import type { Threshold } from "@pi-compact-kit/core/config";
import { formatTokens } from "@pi-compact-kit/core/host";
import { journal, type SessionState } from "./journal.ts";
import { type PolicyInput, type Source, scopesOf } from "./policy.ts";
import type { State } from "./state.ts";

type Assessment = Awaited<ReturnType<State["assess"]>>;

const BAR_WIDTH = 20;
const TRIGGERS = { "auto-compact": "ours", manual: "manual", threshold: "Pi threshold", overflow: "Pi overflow" };

export function describeStatus(assessment: Assessment, branch: SessionEntry[], compactorPresent: boolean): string {
  const { tokens, limits, input, policy } = assessment;
  const { off, excluded } = input.session.skips;
  const share = limits.window
    ? ` of ${formatTokens(limits.window)} (${Math.round((tokens / limits.window) * 100)}%)`
    : "";
  return [
    `auto-compact · ${input.model || "no model"}`,
    `Context: ${bar(tokens, policy.threshold.tokens, limits.window)}${formatTokens(tokens)}${share}`,
    `Threshold: ${describeThreshold(assessment)}`,
    `Now: ${describeDecision(assessment)}`,
    `Mid-run: ${describeMidRun(assessment, compactorPresent)}`,
    `Last: ${describeLast(input.session.last, input.now)}`,
    `Compactions: ${countCompactions(branch)}`,
    `Skips: session off ${off}, model excluded ${excluded}`,
    ...input.layers.flatMap(({ problems }) => problems.slice(0, 10)),
  ].join("\n");
}

export function describeThreshold({ policy, limits }: Pick<Assessment, "policy" | "limits">): string {
  const { tokens, setting, source, pattern } = policy.threshold;
  const origin = [typeof setting === "string" && setting, pattern && `for ${pattern}`, source]
    .filter(Boolean)
    .join(", ");
  if (tokens === Infinity) return `none (${origin})`;
  const late = tokens >= limits.limit ? `; the window's own limit, ${formatTokens(limits.limit)}, comes first` : "";
  return `${formatTokens(tokens)} (${origin})${late}`;
}

export function describeDecision({ decision, policy, tokens, input, limits }: Assessment): string {
  const where = (source: Source) => {
    if (source === "session") return "for this session";
    const faulty = input.layers.some(({ scope, problems }) => scope === source && problems.length > 0);
    return `by the ${source} config${faulty ? ", which has an error" : ""}`;
  };
  switch (decision.reason) {
    case "pi-disabled":
      return "will not fire: Pi's compaction.enabled setting is false";
    case "off":
      return `will not fire: turned off ${where(decision.source)}`;
    case "excluded":
      return `will not fire: the model is excluded ${where(decision.source)} (${decision.rule})`;
    case "no-window":
      return "will not fire: the model's context window is not known";
    case "small-window":
      return "will not fire: a window of 22K or less is left to Pi";
    case "cooldown":
      return `will not fire: cooldown for another ${duration(decision.until - input.now)}; /auto-compact on ends it`;
    case "below":
      return `below the threshold; fires after ${formatTokens(policy.threshold.tokens - tokens)} more`;
    case "too-little":
      return `above the threshold, but too little lies outside Pi's ${formatTokens(limits.keepTokens)} tail; checked again as it grows`;
    case "due":
      return "above the threshold; fires at the next safe point";
  }
}

export function describeModels(input: PolicyInput): string {
  const show = (threshold: Threshold) => (typeof threshold === "number" ? formatTokens(threshold) : threshold);
  const lines = scopesOf(input).flatMap(({ source, exclude = [], models = {}, threshold }) =>
    [
      ...exclude.map((rule) => (rule.startsWith("!") ? `${rule.slice(1)}: included` : `${rule}: excluded`)),
      ...Object.entries(models).map(([pattern, own]) => `${pattern}: threshold ${show(own)}`),
      ...(threshold === undefined ? [] : [`all models: threshold ${show(threshold)}`]),
    ].map((line) => `${line} (${source})`),
  );
  return lines.join("\n") || "No exclusions or overrides.";
}

function describeMidRun({ policy, midRun }: Assessment, compactorPresent: boolean): string {
  if (!compactorPresent) return "left to Pi; compacting between tool calls needs custom-compaction";
  if (!midRun) return "left to Pi; midRun is false";
  return policy.hold ? "left to Pi" : "compacts between tool calls";
}

function describeLast(last: SessionState["last"], now: number): string {
  if (!last) return "nothing yet";
  const ago = `${duration(now - last.at)} ago`;
  if (last.event === "failed") return `failed ${ago}: ${last.cause}`;
  return `compacted from ${formatTokens(last.tokensBefore)} ${ago} (${TRIGGERS[last.trigger]})`;
}

function countCompactions(branch: SessionEntry[]): string {
  const known = new Map(
    journal.all(branch).flatMap((one) => (one.event === "compacted" ? [[one.entryId, TRIGGERS[one.trigger]]] : [])),
  );
  const labels = branch.filter(({ type }) => type === "compaction").map(({ id }) => known.get(id) ?? "unknown");
  return [...Object.values(TRIGGERS), "unknown"]
    .map((label) => `${label} ${labels.filter((other) => other === label).length}`)
    .join(", ");
}

function bar(tokens: number, threshold: number, window: number): string {
  if (!window) return "";
  const cell = (size: number) => Math.round((size / window) * BAR_WIDTH);
  const cells = Array.from({ length: BAR_WIDTH }, (_, index): string => (index < cell(tokens) ? "█" : "░"));
  if (threshold < window) cells.splice(cell(threshold), 0, "│");
  return `${cells.join("")} `;
}

function duration(ms: number): string {
  const seconds = Math.max(0, Math.round(ms / 1000));
  if (seconds < 120) return `${seconds} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}
