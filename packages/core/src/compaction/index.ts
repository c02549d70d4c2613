export { currentSummary } from "../transcript/current-summary.ts";
export { summaryRevision } from "../transcript/revision.ts";
export { registerCompactor } from "./compactor.ts";
export { type Cut, keepNewestTurns } from "./context/cut.ts";
export type { Turn } from "./context/turns.ts";
export { type CompactionCard, compactionCard } from "./stored/card.ts";
export type { CompactorOptions } from "./summary/strategy.ts";
