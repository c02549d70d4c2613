import type { Config } from "../../config/load.ts";
import type { Cost } from "../context/billing.ts";
import type { Strategy } from "../summary/strategy.ts";
import type { Policy } from "../when/facts.ts";
import type { State } from "../when/machine.ts";

export interface PolicyInput {
  config: Config;
  session: State["session"];
  /** `provider/model-id` */
  model: string;
  /** 0 when unknown. */
  window: number;
  cost?: Cost;
}

/** What the extensions bring: auto-compact says when, and custom-compaction how. */
export interface Roles {
  policy?(input: PolicyInput): Policy;
  strategy?: Strategy;
}

export const HOOKS = [
  "resources_discover",
  "input",
  "turn_start",
  "context_with_system",
  "message_start",
  "message_end",
  "agent_end",
  "agent_settled",
  "cache_warming_decision",
  "session_before_compact",
  "session_compact",
  "session_compact_failed",
  "session_tree",
  "model_select",
  "session_shutdown",
] as const;

export type Hook = (typeof HOOKS)[number];
