export { createSummarizer, type Summarize } from "./summarizer.ts";
export type { FailureKind, SummaryFailure, SummaryProgress, SummaryRequest, SummaryResult } from "./types.ts";
