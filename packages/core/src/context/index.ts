export { cooldownMs } from "./cooldown.ts";
export { chooseCut } from "./cut.ts";
export { type Limits, readLimits } from "./limits.ts";
export { type ContextSize, measureContext, worthFreeing } from "./size.ts";
