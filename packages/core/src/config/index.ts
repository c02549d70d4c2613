import { lazy } from "../host/index.ts";

export type { AutoCompactEdit } from "./edit.ts";
export { type Config, type ConfigLayer, createConfigLoader, type LoadConfig, type Scope } from "./load.ts";
export {
  findRule,
  matchesModel,
  PATTERN_EXPECTED,
  parsePattern,
  parseThreshold,
  samePattern,
  THRESHOLD_EXPECTED,
  type Threshold,
} from "./values.ts";

/** Changes one key of a config file, keeping its comments. The libraries that this takes load on first use. */
export const updateConfig: typeof import("./update.ts").updateConfig = async (...args) =>
  (await lazy(() => import("./update.ts"))).updateConfig(...args);
