export { journal } from "../stored/journal.ts";
export type { Schedule } from "../when/describe.ts";
export type { Policy } from "../when/facts.ts";
export { thresholdTokens } from "../when/threshold.ts";
export { joinScheduler, readSchedule, reviewSchedule } from "./join.ts";
export type { PolicyInput, Roles } from "./roles.ts";
