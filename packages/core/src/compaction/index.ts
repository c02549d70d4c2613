export { currentSummary, summaryRevision } from "../transcript/current-summary.ts";
export { registerCompactor } from "./compactor.ts";
export { type Cut, keepNewestTurns } from "./context/cut.ts";
export { type CompactionCard, compactionCard } from "./stored/card.ts";
export type { CompactorOptions } from "./summary/strategy.ts";
