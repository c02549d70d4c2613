import type { Hold } from "./facts.ts";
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
