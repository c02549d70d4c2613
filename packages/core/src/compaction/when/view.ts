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
