export { type Cost, ratesAt } from "./billing.ts";
export { type Limits, readLimits } from "./limits.ts";
export { measureBranch } from "./measure.ts";
export type { Size } from "./size.ts";
