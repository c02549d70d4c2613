export { type Cut, keepNewestTurns } from "../context/cut.ts";
export type { CompactorOptions } from "../summary/strategy.ts";
export { currentSummary, summaryRevision } from "../transcript/current-summary.ts";
export { type CompactionCard, compactionCard } from "./card.ts";
export { registerCompactor } from "./compactor.ts";
