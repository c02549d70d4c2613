export { chooseCut } from "./cut.ts";
export { type Limits, readLimits } from "./limits.ts";
export { type ContextSize, measureContext } from "./size.ts";
export { cooldownMs, worthFreeing } from "./worth.ts";
