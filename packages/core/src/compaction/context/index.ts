export { type Cost, ratesAt } from "./billing.ts";
export { type Limits, readLimits } from "./limits.ts";
export type { Size } from "./size.ts";
export { measureBranch } from "./size.ts";
