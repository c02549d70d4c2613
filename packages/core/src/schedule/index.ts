export type { Policy } from "./decide.ts";
export type { Schedule } from "./describe.ts";
export { joinScheduler, type PolicyInput, readSchedule, reviewSchedule } from "./join.ts";
export { journal } from "./journal.ts";
export { thresholdTokens } from "./threshold.ts";
