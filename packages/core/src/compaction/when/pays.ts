import { type Cost, ratesAt } from "../context/billing.ts";
import type { Snapshot } from "../context/snapshot.ts";
import type { Plan } from "./plan.ts";

export interface Terms {
  /** The prices of the model that would write the narrative. Undefined when none has to be paid for. */
  writer?: Cost;
  /** The share of its bill that a session may risk on its first narrative, which is lost if it ends now. */
  stake?: number;
  /** The rent has to reach this many times the price. */
  patience?: number;
}

/**
 * Whether a compaction pays now, at the model's own prices.
 *
 * Every request reads the freeable part of the context again: that is rent. A compaction has a price: the narrative,
 * and writing what is kept to the cache again. It pays once the rent since the last one has reached that price. Nobody
 * knows how long the session will go on, and this way the wrong guess costs at most as much again.
 */
export function pays(snapshot: Snapshot, plan: Plan, { writer, stake = Infinity, patience = 1 }: Terms): boolean {
  const { billing, tokens, fixedTokens, now, turns, summary } = snapshot;
  const cold = now >= billing.coldAt;
  let rent = 0;
  for (const request of cold ? [...billing.requests, { tokens, missed: tokens }] : billing.requests) {
    const { read, write } = ratesAt(billing.cost, request.tokens);
    const freeable = Math.max(0, request.tokens - plan.landing);
    rent += freeable * read + Math.min(freeable, request.missed) * (write - read);
  }

  const input = turns.slice(0, plan.cut).reduce((sum, turn) => sum + turn.summarizerTokens, 0);
  const rates = ratesAt(writer, input);
  const narrative = input * rates.input + plan.budget.narrative * rates.output;
  const after = ratesAt(billing.cost, plan.landing);
  const rewrite = cold ? 0 : (plan.landing - fixedTokens) * (after.write - after.read);
  // After a compaction, the session has savings to risk.
  const affordable = summary !== undefined || stake === Infinity || narrative <= billing.spent * stake;
  return rent > 0 && rent >= (narrative + rewrite) * patience && affordable;
}
