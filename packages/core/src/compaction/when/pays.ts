import { ratesAt } from "../context/billing.ts";
import type { Facts, Policy } from "./facts.ts";
import type { Situation } from "./situation.ts";

/** "auto" does not compact for the sake of cost below this. */
const AUTO_PAYS_ABOVE = 100_000;
/** Nor does it risk more than this share of a session's bill on the user coming back. */
const AUTO_STAKE = 0.05;
/**
 * The rent has to reach this many times the price. "economy" leans towards the gaps between runs: inside one, the agent
 * has to read again what it was working on.
 */
const PATIENCE = { inRun: 1.4, betweenRuns: 0.7 };

/** Whether the setting lets a context of this size be compacted for the sake of cost. */
export function compactsForCost({ compactor }: Facts, policy: Policy | undefined, tokens: number): boolean {
  return policy?.setting === "economy" || (policy?.setting === "auto" && !!compactor && tokens > AUTO_PAYS_ABOVE);
}

/**
 * Whether a compaction pays now, at the model's own prices.
 *
 * Every request reads the freeable part of the context again: that is rent. A compaction has a price: the narrative,
 * and writing what is kept to the cache again. It pays once the rent since the last one has reached that price. Nobody
 * knows how long the session will go on, and this way the wrong guess costs at most as much again.
 */
export function paysNow(situation: Situation): boolean {
  const { facts, policy, moment } = situation;
  const { billing, tokens, fixedTokens, now } = facts;
  if (!compactsForCost(facts, policy, tokens)) return false;

  const plan = situation.drafted ?? situation.plan;
  const cold = now >= billing.coldAt;
  let rent = 0;
  for (const request of cold ? [...billing.requests, { tokens, missed: tokens }] : billing.requests) {
    const { read, write } = ratesAt(billing.cost, request.tokens);
    const freeable = Math.max(0, request.tokens - plan.landing);
    rent += freeable * read + Math.min(freeable, request.missed) * (write - read);
  }

  const after = ratesAt(billing.cost, plan.landing);
  const rewrite = cold ? 0 : (plan.landing - fixedTokens) * (after.write - after.read);
  const patience = policy?.setting === "economy" ? PATIENCE[moment === "turn" ? "inRun" : "betweenRuns"] : 1;
  return rent > 0 && rent >= (narrativePrice(situation) + rewrite) * patience;
}

/** Whether a narrative that is written for the sake of cost may be lost, should the session end now. */
export function isAffordable(situation: Situation): boolean {
  const { facts, policy, state, moment } = situation;
  // Whoever types a prompt means to go on. After a compaction, the session has savings to risk.
  if (policy?.setting !== "auto" || state.typing || moment === "prompt" || facts.summary) return true;
  return narrativePrice(situation) <= facts.billing.spent * AUTO_STAKE;
}

function narrativePrice({ facts: { compactor, billing, turns }, plan, drafted }: Situation): number {
  if (drafted || compactor?.writes === "never") return 0;
  const input = turns.slice(0, plan.cut).reduce((sum, turn) => sum + turn.summarizerTokens, 0);
  const rates = ratesAt(compactor?.cost ?? billing.cost, input);
  return input * rates.input + plan.budget.narrative * rates.output;
}
