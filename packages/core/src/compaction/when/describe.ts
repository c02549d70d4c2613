import type { Config } from "../../config/load.ts";
import { formatDuration, formatTokens, modelName } from "../../host/index.ts";
import type { Decision, Due, View } from "./decision.ts";
import type { Policy } from "./facts.ts";
import { cooldownEnd, type State } from "./machine.ts";
import { compactsForCost } from "./pays.ts";
import { isOutOfCatchUps, MOST_DRAFTS } from "./situation.ts";

const GAVE_UP = `The narrative has been written ${MOST_DRAFTS} times, and now waits for the next compaction or for /compact.`;

/** The decision that the driver obeys, for a person to read. */
export interface Schedule {
  /** What happens next and why, as a sentence. */
  next: string;
  reason: Decision["reason"];
  /** `provider/model-id` */
  model: string;
  tokens: number;
  window: number;
  /** Infinity when auto-compact asks for nothing. */
  threshold: number;
  limit: number;
  policy?: Policy;
  state: State;
  config: Config;
  /** Undefined when Pi writes the summaries. */
  narrative?: {
    /** Undefined when none are written. */
    model?: string;
    /** Why configured models are passed over. */
    skipped: string[];
    draft: "none" | "writing" | "ready";
    /** Some of the compacted history is in no narrative yet. */
    owed: boolean;
  };
  /** The failure that is holding things up. */
  problem?: string;
}

export function describe(view: View): Schedule {
  const { facts, policy, state, decision, writer, draft } = view;
  const { tokens, window, limit, compactor } = facts;
  const model = compactor?.writes !== "never" && writer?.model ? modelName(writer.model) : undefined;
  const skipped = [...new Set([...(writer?.skipped ?? []), ...(draft?.skipped ?? [])])];
  const threshold = policy && !policy.hold && facts.enabled ? policy.threshold : Infinity;
  const failure = state.setback?.kind === "interrupted" ? undefined : state.setback?.cause;
  return {
    next: describeNext(view, threshold),
    reason: decision.reason,
    model: facts.model,
    tokens,
    window,
    threshold,
    limit,
    policy,
    state,
    config: view.config,
    narrative: compactor && { model, skipped, draft: draftPhase(view), owed: compactor.owed && model !== undefined },
    problem: failure ?? (compactor?.owed && isOutOfCatchUps(state) ? GAVE_UP : undefined),
  };
}

function draftPhase({ state, facts }: View) {
  return state.writing ? "writing" : facts.compactor?.drafted ? "ready" : "none";
}

/** The footer's two items. */
export function describeFooter(view: View): { policy?: string; narrative?: string } {
  const { facts, policy, state } = view;
  const paused =
    state.setback?.kind !== "interrupted" && facts.now < cooldownEnd(state, facts.model, facts.recoveredAt);
  const holds = {
    off: "off",
    undone: "off",
    excluded: "excluded",
    "no-window": "left to Pi",
    "small-window": facts.compactor ? `at ${formatTokens(facts.limit)}` : "left to Pi",
  };
  const text = !facts.enabled ? "off" : policy?.hold ? holds[policy.hold] : paused ? "paused" : whenNext(view);
  const phases = { none: undefined, writing: "drafting summary", ready: "summary ready" };
  return { policy: policy && `auto-compact ${text}`, narrative: phases[draftPhase(view)] };
}

function whenNext({ facts, policy, decision, moment }: View): string {
  const { dueAt, reason, action } = decision;
  if (reason === "mid-run" || (dueAt === 0 && reason === "model-busy" && moment === "turn")) return "after this run";
  if (dueAt === 0) return action === "compact" && moment === "idle" ? "at next prompt" : "due";
  if (reason === "too-little" && facts.tokens > dueAt) return "waiting";
  const economy = policy?.setting === "economy" && dueAt <= policy.threshold;
  return economy ? "economy" : `at ${formatTokens(dueAt)}`;
}

function describeNext({ facts, policy, state, decision, moment }: View, threshold: number): string {
  const { dueAt } = decision;
  const because: Record<Due, string> = {
    threshold: `the context is past the threshold of ${formatTokens(threshold)}`,
    pays: "that is now cheaper than sending the whole context again",
    limit: "the window is nearly full",
    overflow: "the provider refused the context",
    manual: "you asked for it",
  };
  if (decision.action === "compact") {
    const size = facts.compactor ? ` to about ${formatTokens(decision.plan.landing)}` : "";
    const when = moment === "idle" ? "before your next prompt is sent" : "before the next request";
    return `Compacts${size} ${when}, because ${because[decision.reason]}.`;
  }
  if (decision.action === "draft") {
    if (decision.reason === "ahead") return "Drafts a summary in the background, since a compaction is near.";
    return decision.reason === "catch-up"
      ? "Writes the narrative of what was compacted without one, in the background."
      : `Drafts a summary in the background and then compacts, because ${because[decision.reason]}.`;
  }
  const atLimit = facts.window ? ` Pi still compacts at ${formatTokens(facts.limit)}.` : "";
  const untilLimit = `Waits for the limit, at ${formatTokens(facts.limit)}`;
  const due = dueAt === 0 ? "A compaction is due. " : "";
  const mayPay = facts.billing.cost?.input && dueAt <= threshold && compactsForCost(facts, policy, dueAt);
  const more = formatTokens(Math.max(0, dueAt - facts.tokens));
  const left = formatDuration(cooldownEnd(state, facts.model, facts.recoveredAt) - facts.now);
  const waits: Record<typeof decision.reason, string> = {
    "pi-disabled": "Nothing: Pi's compaction.enabled setting is false.",
    off: `No early compaction: auto-compact is turned off.${atLimit}`,
    undone: `No early compaction after an undo, until you run /compact or /auto-compact on.${atLimit}`,
    excluded: `No early compaction: this model is excluded.${atLimit}`,
    "no-window": "No early compaction: the model's context window is not known.",
    "small-window": `No early compaction in a window this small.${atLimit}`,
    below:
      dueAt === Infinity
        ? "Nothing: the model's context window is not known."
        : `Compacts after ${more} more, at ${formatTokens(dueAt)}${mayPay ? ", or sooner once that is cheaper" : ""}.`,
    "too-little": "Waits: a compaction would free too little now, as the newest messages are kept anyway.",
    task: "Waits: a compaction now would lose part of the request that is being worked on.",
    words: `${untilLimit}: a summary has no room for all that you have typed.`,
    refetch: `${untilLimit}, or for the work to move on: the agent fetched again much of what the last compaction removed.`,
    wasted: `${untilLimit}: several summaries were drafted and could not be used.`,
    asked: "Compacts now.",
    "other-process": "Waits for your next prompt: another Pi has carried this session on.",
    "next-prompt": "Drafts a summary once you start your next prompt, and then compacts.",
    pause: `${due}Writes a summary once you pause for longer, or at the limit of ${formatTokens(facts.limit)}.`,
    "short-run": `${due}Writes a summary once the run is long enough to outlast it, or at the limit.`,
    "mid-run": "Compacts when this run ends.",
    cooldown: `Tries again in ${left}, after a failure.${policy ? " /auto-compact on ends the wait." : ""}`,
    writing:
      state.writing === "catch-up"
        ? "The narrative is catching up in the background, and reaches the model when it is done."
        : dueAt > facts.tokens && dueAt < Infinity
          ? `Compacts at ${formatTokens(dueAt)}. A summary for that is being drafted, and work goes on meanwhile.`
          : "Compacts once the summary that is being drafted is ready. Work goes on meanwhile.",
    "model-busy": `${due}Writes a summary when the run ends, so that the run has the model to itself.`,
    "next-run": due ? "Compacts during your next run, since one is due." : "Writes a summary during your next run.",
  };
  return waits[decision.reason];
}
