/** When a narrative is written in the background. */
import { type Decision, type Delay, firstOf, type Obstacle, type Purpose } from "./decision.ts";
import type { Facts } from "./facts.ts";
import { cooldownEnd, pauseEnd, type State } from "./machine.ts";
import { isAffordable } from "./pays.ts";
import { draftPoint, planAhead, RECENT_TURNS, recentGrowth } from "./plan.ts";
import { isOutOfCatchUps, type Situation } from "./situation.ts";
import { priceTier } from "./threshold.ts";

/** A print run that has gone on for twice as long as a narrative takes is likely to outlast one. */
const LONG_RUN = 2 * RECENT_TURNS;
/** A failing summarizer is not tried all night. */
const MOST_IDLE_RETRIES = 3;

/** Starts a narrative, unless this is the wrong moment. */
export function draft(situation: Situation, purpose: Purpose, dueAt = 0): Decision {
  const { facts, moment, aim, plan } = situation;
  const delay = whatDelays(situation, purpose);
  if (delay) return { action: "wait", reason: delay, plan, dueAt };
  const running = moment === "prompt" || moment === "turn";
  const toGo = purpose === "ahead" ? Math.max(aim.trigger, dueAt) - facts.tokens : 0;
  const growth = Math.max(toGo, running ? recentGrowth(facts) : 0);
  const covered = purpose === "catch-up" ? { ...plan, cut: 0 } : planAhead(facts, plan, growth);
  return { action: "draft", reason: purpose, plan: covered, dueAt };
}

function whatDelays(situation: Situation, purpose: Purpose): Delay | undefined {
  const { facts, state, moment, cooling } = situation;
  const running = moment === "prompt" || moment === "turn";
  const beside = facts.compactor?.writes === "ahead";
  // The prompt that is being typed would cut it short, unless that has to wait for it anyway.
  const inTheWay = state.typing && !beside && purpose !== "limit";
  const cutOff = state.setback?.kind === "interrupted" ? state.setback.count : 0;
  return firstOf({
    writing: state.writing,
    "other-process": state.holding,
    "next-prompt": (state.halted && moment !== "prompt") || (purpose === "pays" && !isAffordable(situation)),
    cooldown: cooling,
    "model-busy": (running && (!beside || state.yielded)) || inTheWay,
    pause: !beside && purpose !== "limit" && facts.now < pauseEnd(state),
    // A narrative that Pi's exit cuts off is paid for and lost.
    "next-run": !facts.interactive && moment === "settle",
    "short-run": !facts.interactive && running && state.replies < LONG_RUN * 2 ** cutOff,
  });
}

/** No compaction is to be made now, but there may be something to write. */
export function draftMeanwhile(situation: Situation, obstacle: Obstacle): Decision {
  const { facts, state, plan } = situation;
  const { compactor } = facts;
  const dueAt = expectedAt(situation, obstacle);
  const owed = compactor?.owed && compactor.writes !== "never" && !isOutOfCatchUps(state);
  const purpose = firstOf({ "catch-up": owed, ahead: isNear(situation) });
  const decision = purpose && draft(situation, purpose, dueAt);
  // Where nothing is about to be written, the obstacle says more.
  const isOff = !decision || decision.reason === "next-prompt" || decision.reason === "short-run";
  return isOff ? { action: "wait", reason: obstacle, plan, dueAt } : decision;
}

function expectedAt({ facts, threshold, losesWords }: Situation, obstacle: Obstacle): number {
  if (obstacle === "pi-disabled") return Infinity;
  if (obstacle === "mid-run" || obstacle === "cooldown") return 0;
  const early = obstacle === "too-little" || (obstacle === "below" && !losesWords);
  return Math.min(early ? threshold : Infinity, facts.limit);
}

/** Whether a compaction is near enough to write its narrative ahead. */
function isNear(situation: Situation): boolean {
  const { facts, moment, policy, threshold, plan, needsDraft, outOfDrafts, losesWords, worthwhile } = situation;
  if (!facts.enabled || !needsDraft || outOfDrafts || !plan.keepsTask || !worthwhile) return false;
  const beside = facts.compactor?.writes === "ahead";
  // An idle session may be over. But a model that the run needs has no other time, and at the limit the user would wait.
  if (beside ? moment === "idle" : moment !== "settle" && moment !== "idle") return false;
  const early = beside && facts.interactive && !losesWords && (moment === "settle" || policy?.midRun);
  // Pi refuses until it has more than its tail to cut from.
  const earliest = Math.max(threshold, facts.fixedTokens + facts.summaryTokens + facts.keepTokens);
  const tier = early && policy ? priceTier(policy.setting, facts.billing.cost) : Infinity;
  return facts.tokens > draftPoint(facts, early ? earliest : Infinity, Math.min(tier, facts.limit));
}

/** When an idle session should be looked at again, if time alone can change the decision. */
export function nextWake(facts: Facts, state: State, { action, reason }: Decision): number | undefined {
  if (!facts.compactor) return undefined;
  // An SDK host looks like print mode, but is still there a moment later.
  if (reason === "next-run" || action === "draft") return facts.now + 1000;
  if (reason === "pause") return pauseEnd(state);
  if (reason === "below") return facts.billing.coldAt > facts.now ? facts.billing.coldAt : undefined;
  const retries = reason === "cooldown" && (state.setback?.count ?? 0) <= MOST_IDLE_RETRIES;
  return retries ? cooldownEnd(state, facts.model, facts.recoveredAt) : undefined;
}
