export { type CurrentSummary, currentNarrative, currentSummary } from "./current-summary.ts";
export type { TranscriptItem } from "./item.ts";
export { place } from "./marks.ts";
export { readContext, readHistory } from "./read.ts";
export { type BranchWords, branchDetails, handoffLink } from "./stored.ts";
export { joinSummary, narrativeOf, RECALL_TOOL } from "./summary-format.ts";
export { countTokens } from "./text.ts";
