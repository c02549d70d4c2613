import { type Cost, ratesAt } from "../context/billing.ts";
import type { Snapshot } from "../context/snapshot.ts";
import type { Plan } from "./plan.ts";

/** The share of the history that is left once long tool output is shortened for the summarizer. */
const SUMMARIZER_SEES = 0.6;

/**
 * Whether a compaction pays now, at the model's own prices.
 *
 * Every request reads the freeable part of the context again: that is rent. A compaction has a price: the narrative,
 * and writing what is kept to the cache again. It pays once the rent since the last one has reached that price. Nobody
 * knows how long the session will go on, and this way the wrong guess costs at most as much again.
 *
 * @param writer The prices of the model that would write the narrative. Undefined when none has to be paid for.
 */
export function pays({ billing, tokens, fixedTokens, now }: Snapshot, plan: Plan, writer: Cost | undefined): boolean {
  const cold = now >= billing.coldAt;
  const after = ratesAt(billing.cost, plan.landing);
  const requests = cold ? [...billing.requests, { tokens, missed: tokens }] : billing.requests;
  let rent = 0;
  for (const request of requests) {
    const { read, write } = ratesAt(billing.cost, request.tokens);
    const freeable = Math.max(0, request.tokens - plan.landing);
    rent += freeable * read + Math.min(freeable, request.missed) * (write - read);
  }

  const input = plan.frees * SUMMARIZER_SEES;
  const rates = ratesAt(writer, input);
  const narrative = input * rates.input + plan.budget.narrative * rates.output;
  const rewrite = cold ? 0 : (plan.landing - fixedTokens) * (after.write - after.read);
  return rent > 0 && rent >= narrative + rewrite;
}
