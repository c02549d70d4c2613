/** Why did it compact now, or not? It is all decided here. The driver obeys this, and the status and footer print it. */
import type { Facts, Hold, Moment, Policy } from "./facts.ts";
import { cooldownEnd, type State } from "./machine.ts";
import { pays } from "./pays.ts";
import {
  type Aim,
  type Budget,
  draftPoint,
  freesEnough,
  type Plan,
  planAhead,
  planAt,
  planCompaction,
  planWithDraft,
  recentGrowth,
} from "./plan.ts";
import { priceTier } from "./threshold.ts";

export type Due = "threshold" | "pays" | "limit" | "overflow" | "manual";
export type Obstacle = Hold | "pi-disabled" | "below" | "too-little" | "task" | "words" | "mid-run" | "cooldown";

type Wait = Obstacle | "writing" | "model-busy" | "next-run";

/** With `byPi`, Pi's summarizer writes, because our own requests are being rejected. */
export type Decision = { plan: Plan } & (
  | { action: "compact"; reason: Due; byPi?: boolean }
  | { action: "draft"; reason: Due | "ahead" | "catch-up" }
  | { action: "wait"; reason: Wait }
);

/** "auto" does not compact for the sake of cost below this. */
export const AUTO_PAYS_ABOVE = 100_000;
/** Nor does it risk more than this share of a session's bill on the user coming back. */
const AUTO_STAKE = 0.05;
/** "economy" leans towards the gaps between runs. Inside one, the agent has to read again what it was working on. */
const PATIENCE = { inRun: 1.4, betweenRuns: 0.7 };
/** Pi's tail is sized for its own short summary. Ours holds the conversation too, so less of it has to be kept. */
const TAIL_TOKENS = { auto: 12_000, economy: 10_000 };
/** Edits and vetoes can waste one narrative after another. After this many, the next is written after the compaction. */
const MOST_DRAFTS = 2;
/** The newest tool output is only estimated. */
const NEAR_TIER = 0.98;
/** A failing summarizer is not tried all night. */
const MOST_IDLE_RETRIES = 3;
/** About what Pi's own summaries take. */
const PI_BUDGET: Budget = { narrative: 2000, record: 0, recordMax: 0 };

export function decide(facts: Facts, policy: Policy | undefined, state: State, moment: Moment): Decision {
  const { compactor, tokens } = facts;
  const threshold = policy && !policy.hold ? policy.threshold : Infinity;
  const aim = aimOf(facts, policy, moment);
  const plan = compactor ? planCompaction(facts, aim) : planAt(facts, facts.piCut, PI_BUDGET);
  const drafted = compactor && planWithDraft(facts, plan, aim, compactor.drafted);
  const compact = (reason: Due): Decision => ({ action: "compact", reason, plan: drafted ?? plan });
  const wait = (reason: Wait): Decision => ({ action: "wait", reason, plan });
  const idle = moment === "open" || moment === "idle";
  const running = moment === "prompt" || moment === "turn";
  const cooling = facts.now < cooldownEnd(state, facts.model, facts.recoveredAt);
  const writesFirst = (compactor?.writes === "ahead" || compactor?.writes === "idle") && state.paid.draft < MOST_DRAFTS;

  const losesWords = compactor && policy?.setting === "auto" && !plan.keepsWords;

  const draft = (reason: Due | "ahead" | "catch-up"): Decision => {
    if (state.writing) return wait("writing");
    if (cooling) return wait("cooldown");
    if (compactor?.writes !== "ahead" && running) return wait("model-busy");
    // A narrative that Pi's exit cuts off is paid for and lost.
    if (!facts.interactive && (moment === "prompt" || moment === "settle")) return wait("next-run");
    const growth = Math.max(reason === "ahead" ? aim.trigger - tokens : 0, running ? recentGrowth(facts) : 0);
    return {
      action: "draft",
      reason,
      plan: reason === "catch-up" ? { ...plan, cut: 0 } : planAhead(facts, plan, growth),
    };
  };
  /** No compaction is due, but there may be something to write. */
  const otherwise = (obstacle: Obstacle): Decision => {
    if (!compactor || compactor.writes === "never") return wait(obstacle);
    if (compactor.owed && state.paid["catch-up"] <= MOST_DRAFTS) return draft("catch-up");
    // Pi refuses until it has more than its tail to cut from.
    const earliest = Math.max(threshold, facts.fixedTokens + facts.summaryTokens + facts.keepTokens);
    const next = !facts.interactive || (running && !policy?.midRun) || losesWords ? Infinity : earliest;
    const near = facts.enabled && tokens > draftPoint(facts, next) && freesEnough(facts, plan, aim.trigger);
    const useful = near && writesFirst && compactor.writes === "ahead" && !drafted && plan.keepsTask;
    // A session that is only opened, and not worked in, costs nothing.
    return useful && !idle ? draft("ahead") : wait(obstacle);
  };

  // 1. The user or the window forces it. The window never waits for a narrative, which catches up instead.
  if (moment === "manual" || moment === "overflow") return compact(moment);
  if (!facts.enabled) return otherwise("pi-disabled");
  const full = tokens > facts.full && plan.frees > 0;
  const piAsks = facts.piCut > 0 && facts.window > 0 && tokens > facts.window - facts.reserveTokens;
  if (full || piAsks || moment === "limit") {
    if (!compactor) return compact("limit");
    if (!full && !plan.keepsTask) return otherwise("task");
    if (!full && !freesEnough(facts, plan, aim.trigger)) return otherwise("too-little");
    if (drafted || compactor.writes === "never") return compact("limit");
    if (idle && writesFirst) return draft("limit");
    return { action: "compact", reason: "limit", plan, byPi: state.setback?.kind === "rejected" && facts.piCut > 0 };
  }

  // 2. Is one due?
  if (!policy || policy.hold) return otherwise(policy?.hold ?? "below");
  const due = tokens > threshold ? "threshold" : paysNow(facts, policy, moment, plan, drafted) && "pays";
  if (!due) return otherwise("below");

  // 3. Does anything speak against it?
  if (facts.piCut === 0 || !freesEnough(facts, plan, aim.trigger))
    return otherwise(due === "pays" ? "below" : "too-little");
  if (compactor ? !plan.keepsTask : facts.task.some(({ turn, minor }) => turn < plan.cut && !minor))
    return otherwise("task");
  if (losesWords || (policy.setting === "auto" && drafted && !drafted.keepsWords)) return otherwise("words");
  if (moment === "turn" && (!policy.midRun || state.ignoredMidRun)) return otherwise("mid-run");
  if (cooling && (!drafted || state.setback?.kind === "refused")) return wait("cooldown");

  // 4. Compact, once there is a narrative to do it with, or when waiting for one would be too late or too dear.
  if (!compactor) return moment === "turn" || moment === "settle" ? compact(due) : wait("next-run");
  const exiting = !facts.interactive && moment === "settle" && due === "threshold";
  const dearer = running && due === "threshold" && tokens > priceTier(policy.setting, facts.billing.cost) * NEAR_TIER;
  return drafted || !writesFirst || exiting || dearer ? compact(due) : draft(due);
}

/** "economy" asks at every moment. "auto" asks only between runs, where little that leaves is needed again. */
function paysNow(facts: Facts, { setting }: Policy, moment: Moment, plan: Plan, drafted: Plan | undefined): boolean {
  const { compactor, tokens, billing } = facts;
  const written = drafted || compactor?.writes === "never";
  const writer = written ? undefined : (compactor?.cost ?? billing.cost);
  if (setting === "economy")
    return pays(facts, drafted ?? plan, {
      writer,
      patience: moment === "turn" ? PATIENCE.inRun : PATIENCE.betweenRuns,
    });
  if (setting !== "auto" || !compactor || tokens <= AUTO_PAYS_ABOVE || moment === "turn") return false;
  // Whoever opens a session or sends a prompt means to go on.
  const stake = moment === "open" || moment === "prompt" ? Infinity : AUTO_STAKE;
  return pays(facts, drafted ?? plan, { writer, stake });
}

/** When an idle session should be looked at again, if time alone can change the decision. */
export function nextWake(facts: Facts, state: State, decision: Decision): number | undefined {
  if (!facts.compactor) return undefined;
  // An SDK host looks like print mode, but is still there a moment later.
  if (decision.reason === "next-run" || decision.action === "draft") return facts.now + 1000;
  if (decision.reason === "below") return facts.billing.coldAt > facts.now ? facts.billing.coldAt : undefined;
  const retries = decision.reason === "cooldown" && (state.setback?.count ?? 0) <= MOST_IDLE_RETRIES;
  return retries ? cooldownEnd(state, facts.model, facts.recoveredAt) : undefined;
}

function aimOf(facts: Facts, policy: Policy | undefined, moment: Moment): Aim {
  const active = policy?.hold ? undefined : policy;
  const economical =
    active?.setting === "economy" || (active?.setting === "auto" && !facts.tailIsSet && moment !== "manual");
  return {
    trigger: Math.min(active?.threshold ?? Infinity, facts.limit),
    tailTokens: Math.min(facts.keepTokens, economical ? TAIL_TOKENS[active.setting as "auto" | "economy"] : Infinity),
    budget: facts.compactor?.budget ?? PI_BUDGET,
    cut: facts.compactor?.cut,
    overflow: moment === "overflow",
  };
}
