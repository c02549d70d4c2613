import type { Api, Model } from "@earendil-works/pi-ai";
import type { Config } from "../../config/load.ts";
import type { Draft } from "../stored/draft.ts";
import type { Facts, Hold, Moment, Policy } from "./facts.ts";
import type { State } from "./machine.ts";
import type { Plan } from "./plan.ts";

export type Due = "threshold" | "pays" | "limit" | "overflow" | "manual";
export type Purpose = Due | "ahead" | "catch-up";

/** Why no compaction is to be made. */
export type Obstacle =
  Hold | "pi-disabled" | "refetch" | "below" | "too-little" | "task" | "words" | "wasted" | "mid-run" | "cooldown";

/** Why something that is wanted cannot start at this moment. */
export type Delay =
  | "asked"
  | "writing"
  | "other-process"
  | "next-prompt"
  | "cooldown"
  | "model-busy"
  | "pause"
  | "next-run"
  | "short-run";

export type Decision = {
  plan: Plan;
  /** The size at which the next compaction is expected. 0 when one is due. */
  dueAt: number;
} & (
  | {
      action: "compact";
      reason: Due;
      /** The narrative is written first, while the session waits. */
      waits?: boolean;
      /** Pi's summarizer writes, because our own requests are being rejected. */
      byPi?: boolean;
    }
  | { action: "draft"; reason: Purpose }
  | { action: "wait"; reason: Obstacle | Delay }
);

/** The first reason that holds. */
export function firstOf<Reason extends string>(reasons: Record<Reason, unknown>): Reason | undefined {
  return (Object.keys(reasons) as Reason[]).find((reason) => reasons[reason]);
}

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

/** The share of the way to the next compaction that is gone without a new look. A draft is then late by that much of its lead. */
const STRIDE = 1 / 20;

/**
 * Whether a decision to do nothing still holds, inside a run, at this size. A new one takes time in proportion to the
 * context, so far from a compaction one serves several turns. "economy" counts requests, however small they are.
 */
export function stillHolds({ decision, facts, policy }: View, tokens: number): boolean {
  const isQuiet =
    decision.reason === (policy?.hold ?? "below") && policy?.setting !== "economy" && !facts.compactor?.owed;
  const isNearby = Math.abs(tokens - facts.tokens) < (decision.dueAt - facts.tokens) * STRIDE;
  return isQuiet && isNearby && facts.source === "reported";
}
