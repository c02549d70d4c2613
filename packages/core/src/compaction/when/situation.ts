import type { Facts, Hold, Moment, Policy } from "./facts.ts";
import { cooldownEnd, type State } from "./machine.ts";
import {
  type Aim,
  type Budget,
  freesEnough,
  LANDING,
  PI_SUMMARY_TOKENS,
  type Plan,
  planAt,
  planCompaction,
  planWithDraft,
} from "./plan.ts";

/** What the steps of a decision have in common, worked out once. */
export interface Situation {
  facts: Facts;
  state: State;
  moment: Moment;
  /** Undefined while nothing is to be compacted early. */
  policy?: Policy;
  /** Why the policy does not apply. */
  hold?: Hold | "refetch";
  /** The agent has fetched again much of what the latest compaction removed, so its work needs the room. */
  refetches: boolean;
  /** Infinity without a policy. */
  threshold: number;
  aim: Aim;
  plan: Plan;
  /** The plan for which a narrative is ready. */
  drafted?: Plan;
  /** A compaction now would free enough to be made early. */
  worthwhile: boolean;
  /** A compaction needs a narrative first. The user can turn that off, and another extension can make it pointless. */
  needsDraft: boolean;
  /** It needs one, and too many have been paid for in vain. */
  outOfDrafts: boolean;
  /** `auto` would have to shorten what the user typed. */
  losesWords: boolean;
  cooling: boolean;
}

/** Edits and vetoes can waste one narrative after another. After this many, the next is written at the limit. */
export const MOST_DRAFTS = 3;
export const isOutOfCatchUps = ({ paid }: State) => paid["catch-up"] >= MOST_DRAFTS;
/** Pi's tail is sized for its own short summary. Ours holds the conversation too, so less of it has to be kept. */
const TAIL_TOKENS = { auto: 12_000, economy: 10_000 };
/** A local server reads all that is kept again. Pi's compactions keep about as much as they free, and ours must beat that. */
const FREED_TO_KEPT = 1.5;
/** An agent that is short of room for its files reads back half of what was removed, and one that is not, a file or two. */
const REFETCHED = { share: 1 / 2, tokens: 15_000, shareOfMuch: 1 / 5 };
const PI_BUDGET: Budget = { narrative: PI_SUMMARY_TOKENS, record: 0, recordMax: 0 };

export function situate(facts: Facts, asked: Policy | undefined, state: State, moment: Moment): Situation {
  const { compactor } = facts;
  const refetches = refetchesMuch(facts);
  const hold = asked && (asked.hold ?? (refetches ? "refetch" : undefined));
  const policy = hold ? undefined : asked;
  const aim = aimOf(facts, policy, moment);
  const atPiCut = () => planAt(facts, facts.piCut, PI_BUDGET);
  const plan = compactor ? planCompaction(facts, aim) : atPiCut();
  const drafted = compactor && planWithDraft(facts, plan, aim, compactor.drafted);
  const needsDraft = !drafted && (compactor?.writes === "ahead" || compactor?.writes === "idle");
  return {
    facts,
    state,
    moment,
    policy,
    hold,
    refetches,
    threshold: policy ? Math.max(policy.threshold, worthRereadingAt(facts, policy, aim)) : Infinity,
    aim,
    plan,
    drafted,
    // An extension that replaces our summary replaces our cut too.
    worthwhile: freesEnough(facts, state.outranked ? atPiCut() : plan, aim.trigger),
    needsDraft,
    outOfDrafts: needsDraft && state.paid.draft >= MOST_DRAFTS,
    losesWords: Boolean(compactor) && policy?.setting === "auto" && !(drafted ?? plan).keepsWords,
    cooling: facts.now < cooldownEnd(state, facts.model, facts.recoveredAt),
  };
}

function refetchesMuch({ refetched, summary, billing }: Facts): boolean {
  if (!refetched || !summary) return false;
  const removed = summary.entry.tokensBefore - (billing.requests[0]?.tokens ?? 0);
  return refetched >= Math.min(removed * REFETCHED.share, Math.max(REFETCHED.tokens, removed * REFETCHED.shareOfMuch));
}

/** On a local model, the size at which a compaction frees enough for the reading that it causes. */
function worthRereadingAt({ compactor, fixedTokens }: Facts, { setting, threshold }: Policy, aim: Aim): number {
  if (!compactor?.local || (setting !== "auto" && setting !== "economy")) return 0;
  const kept = Math.min(aim.tailTokens + aim.budget.narrative + aim.budget.record, threshold * LANDING);
  return Math.round(fixedTokens + kept * (1 + FREED_TO_KEPT));
}

function aimOf(facts: Facts, policy: Policy | undefined, moment: Moment): Aim {
  const setting = policy?.setting;
  const economical = setting === "economy" || (setting === "auto" && !facts.tailIsSet && moment !== "manual");
  return {
    trigger: Math.min(policy?.threshold ?? Infinity, facts.limit),
    tailTokens: Math.min(facts.keepTokens, economical ? TAIL_TOKENS[setting] : Infinity),
    budget: facts.compactor?.budget ?? PI_BUDGET,
    cut: facts.compactor?.cut,
    overflow: moment === "overflow",
  };
}
