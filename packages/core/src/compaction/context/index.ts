export { type Cost, ratesAt } from "./billing.ts";
export { type Limits, readLimits } from "./limits.ts";
export { measureBranch, type Size } from "./size.ts";
