export { type CompactionCard, compactionCard } from "./card.ts";
export { type CompactorOptions, registerCompactor } from "./compactor.ts";
