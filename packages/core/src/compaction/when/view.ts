import type { Api, Model } from "@earendil-works/pi-ai";
import type { Config } from "../../config/load.ts";
import type { Draft } from "../stored/draft.ts";
import type { Decision } from "./decision.ts";
import type { Facts, Moment, Policy } from "./facts.ts";
import type { State } from "./machine.ts";

/** One decision, with everything that it was made from. */
export interface View {
  moment: Moment;
  config: Config;
  facts: Facts;
  policy?: Policy;
  state: State;
  decision: Decision;
  draft?: Draft;
  /** The model that is asked first for a narrative, and why any before it are passed over. */
  writer?: { model?: Model<Api>; skipped: string[] };
}

/** A draft starts at least 5% ahead, so it can be this late. */
const SAME_SIZE = 0.01;

/**
 * Whether a decision to do nothing still holds, inside a run, at this size. A new one takes time in proportion to the
 * context, so a run of very small turns gets one for every few. "economy" counts requests, however small they are.
 */
export function stillHolds({ decision, facts, policy }: View, tokens: number): boolean {
  const isQuiet = decision.reason === (policy?.hold ?? "below") && policy?.setting !== "economy";
  return isQuiet && tokens < decision.dueAt && Math.abs(tokens - facts.tokens) < facts.tokens * SAME_SIZE;
}
