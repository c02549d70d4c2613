/** Why did it compact now, or not? It is all decided here. The driver obeys this, and the status and footer print it. */
import { tokensOf } from "../context/turns.ts";
import { type Decision, type Due, firstOf, type Obstacle } from "./decision.ts";
import { draft, draftMeanwhile } from "./drafting.ts";
import type { Facts, Moment, Policy } from "./facts.ts";
import type { State } from "./machine.ts";
import { paysNow } from "./pays.ts";
import { freesEnough, type Plan } from "./plan.ts";
import { type Situation, situate } from "./situation.ts";

export function decide(facts: Facts, policy: Policy | undefined, state: State, moment: Moment): Decision {
  const situation = situate(facts, policy, state, moment);
  const forced = whatForces(situation);
  const due = forced ?? whatIsDue(situation);
  const obstacle = whatSpeaksAgainst(situation, due);
  if (obstacle || !due) return draftMeanwhile(situation, obstacle ?? "below");
  return forced ? compactByForce(situation, forced) : compactEarly(situation, due);
}

/** 1. Does the user or the window force a compaction? */
function whatForces({ facts, moment, plan }: Situation): Due | undefined {
  if (moment === "manual" || moment === "overflow") return moment;
  const piAsks = facts.piCut > 0 && facts.window > 0 && facts.tokens > facts.window - facts.reserveTokens;
  return isFull(facts, plan) || piAsks || moment === "limit" ? "limit" : undefined;
}

/** 2. Is an early one due? */
function whatIsDue(situation: Situation): Due | undefined {
  return firstOf({ threshold: situation.facts.tokens > situation.threshold, pays: paysNow(situation) });
}

/** 3. Does anything speak against it? */
function whatSpeaksAgainst(situation: Situation, due: Due | undefined): Obstacle | undefined {
  const { facts, state, moment, policy, hold, plan, drafted, cooling } = situation;
  const { compactor } = facts;
  if (due === "manual" || due === "overflow") return undefined;
  if (!facts.enabled) return "pi-disabled";
  if (due === "limit") return whatPutsOffTheLimit(situation);
  const nothingToFree = facts.piCut === 0 || !situation.worthwhile;
  return (
    hold ??
    firstOf({
      below: !due || (due === "pays" && nothingToFree),
      "too-little": nothingToFree,
      task: compactor ? !plan.keepsTask : facts.task.some(({ turn, minor }) => turn < plan.cut && !minor),
      words: situation.losesWords,
      wasted: situation.outOfDrafts,
      // "auto" compacts for the sake of cost only between runs, where little that leaves is needed again.
      "mid-run":
        moment === "turn" && (!policy?.midRun || state.ignoredMidRun || (due === "pays" && policy.setting === "auto")),
      cooldown: cooling && (!drafted || state.setback?.kind === "refused"),
    })
  );
}

/** Between Pi's limit and a full window there is still a choice. */
function whatPutsOffTheLimit({ facts, refetches, plan }: Situation): Obstacle | undefined {
  if (!facts.compactor || isFull(facts, plan)) return undefined;
  return firstOf({
    // Files that would fit beside Pi's short summary must fit beside ours and the work in hand.
    refetch: refetches && facts.tokens - facts.summaryTokens - tokensOf(facts.carriedTask) <= facts.limit,
    task: !plan.keepsTask,
    "too-little": !freesEnough(facts, plan, facts.full),
  });
}

function isFull({ tokens, full }: Facts, { frees }: Plan): boolean {
  return tokens > full && frees > 0;
}

/** 4a. An early compaction is our idea, so it is made only once there is a narrative, and nobody waits for that. */
function compactEarly(situation: Situation, due: Due): Decision {
  const { facts, moment, plan, needsDraft } = situation;
  if (needsDraft) return draft(situation, due);
  // Pi's own summarizer would hold up a prompt that has just been sent.
  const holdsUpPrompt = !facts.compactor && moment !== "turn" && moment !== "settle";
  return holdsUpPrompt ? { action: "wait", reason: "next-run", plan, dueAt: 0 } : compact(situation, due);
}

/** 4b. A forced one is made at once if the narrative can catch up beside the run. Otherwise it waits, as Pi's would. */
function compactByForce(situation: Situation, due: Due): Decision {
  const { facts, state, moment, plan, needsDraft, cooling } = situation;
  if (needsDraft && (moment === "idle" || moment === "settle")) return draft(situation, due);
  const decision = compact(situation, due);
  if (decision.action !== "compact" || !needsDraft) return decision;
  const catchesUp = facts.compactor?.writes === "ahead" && facts.interactive && !state.yielded;
  const kind = state.setback?.kind;
  // If Pi's summarizer has failed in place of ours, trying both again would leave the window full.
  const turnedDown = kind === "rejected" || (kind === "refused" && due === "limit");
  const pointless = state.answering === "waited" || (cooling && turnedDown);
  return {
    ...decision,
    waits: due !== "manual" && !catchesUp && !pointless && plan.cut > 0,
    byPi: due === "limit" && kind === "rejected" && facts.piCut > 0,
  };
}

function compact({ state, moment, plan, drafted }: Situation, due: Due): Decision {
  const delay = firstOf({
    asked: state.asked,
    "next-prompt": state.halted && (moment === "turn" || moment === "settle"),
    // Pi has just made its own check, and makes the next before a request.
    "next-run": due === "limit" && moment === "settle",
  });
  if (delay && !state.answering) return { action: "wait", reason: delay, plan, dueAt: 0 };
  return { action: "compact", reason: due, plan: drafted ?? plan, dueAt: 0 };
}
