export { ratesAt } from "./billing.ts";
export { type Limits, readLimits } from "./limits.ts";
