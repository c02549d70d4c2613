import type { Threshold } from "../../config/values.ts";
import type { Cost } from "../context/billing.ts";
import type { Cut } from "../context/cut.ts";
import type { Snapshot } from "../context/snapshot.ts";
import type { Budget } from "./plan.ts";

/**
 * - `idle`: nothing is running. A compaction that is due happens at the next `prompt`.
 * - `prompt`: a run is about to start.
 * - `turn`: between two turns of a run.
 * - `settle`: a run has ended.
 * - `limit`: Pi has reached its own limit, and asks.
 * - `overflow`: the provider has refused the context.
 * - `manual`: the user or another extension has asked.
 */
export type Moment = "idle" | "prompt" | "turn" | "settle" | "limit" | "overflow" | "manual";

export type Hold = "off" | "undone" | "excluded" | "no-window" | "small-window";

/** What auto-compact asks for. */
export interface Policy {
  setting: Threshold;
  /** `setting` in tokens. */
  threshold: number;
  midRun: boolean;
  hold?: Hold;
}

/** What custom-compaction can do now. */
export interface Compactor {
  /**
   * - `ahead`: in the background, before it is needed.
   * - `idle`: while no run needs the model, or at the limit while the session waits.
   * - `after`: while no run needs the model, once the compaction has been made without it.
   */
  writes: "ahead" | "idle" | "after" | "never";
  /** The session's model is local, so what a compaction costs is reading time. */
  local?: boolean;
  budget: Budget;
  cut?: Cut;
  /** The prices of the model that writes. */
  cost?: Cost;
  /** How many turns a finished draft covers. */
  drafted: number;
  /** Some of what has been compacted is in no narrative yet. */
  owed: boolean;
}

export interface Facts extends Snapshot {
  /** `provider/model-id` */
  model: string;
  /** False in print and JSON modes, where Pi may exit as soon as a run settles. */
  interactive: boolean;
  /** Without one, Pi writes every summary, and the user waits for it. */
  compactor?: Compactor;
}
