export { type BranchWords, branchDetails } from "./branch-words.ts";
export { type CurrentSummary, currentNarrative, currentSummary } from "./current-summary.ts";
export { handoffLink } from "./handoff-link.ts";
export type { TranscriptItem } from "./item.ts";
export { readContext, readHistory } from "./read.ts";
export { joinSummary, narrativeOf, RECALL_TOOL } from "./summary-format.ts";
export { countTokens } from "./text.ts";
