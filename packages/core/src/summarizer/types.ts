import type { Usage } from "@earendil-works/pi-ai";
import type { ExtensionAPI, SessionEntry } from "@earendil-works/pi-coding-agent";
import type { TranscriptItem } from "../transcript/item.ts";

/** What to summarize, and how. */
export interface SummaryRequest {
  /** From `readContext` or `readHistory`. */
  items: readonly TranscriptItem[];
  /** What to write. It follows the conversation in the request. */
  prompt: string;
  /** The user's own focus or goal. It reaches every request, those for chunks too. */
  instructions?: string;
  /** What came after `items`. The model reads the end of it, only to tell what no longer holds. */
  later?: readonly TranscriptItem[];
  /** The size of the history that the summary will replace. One that is no smaller, or only a few words, is rejected. */
  replacesTokens?: number;
  /**
   * Characters kept of each tool result, 4,000 by default. It shrinks towards 2,000 if that makes the conversation fit
   * one request. A subagent's report gets five times as much, and the end of long output is kept at any size.
   */
  outputChars?: number;
  /** Labels the usage in the session, for example "handoff". */
  usageKind: string;
  /**
   * By default, usage is added to the session's totals as it is spent. With "on-result", that of a successful summary
   * is left to the caller, to put on a compaction entry. An estimate is then booked at once and left out of the result.
   */
  countUsage?: "as-spent" | "on-result";
  /** Gets each attempt's usage in place of `pi.appendUsage`, before the summary's promise settles. */
  book?(usage: Parameters<ExtensionAPI["appendUsage"]>[0]): void;
  /** For items from another session: its branch. No provider has seen them, so they are masked for every model. */
  otherBranch?: SessionEntry[];
  /** Passes over every model that is not local. */
  localOnly?: boolean;
  /** Sends the parts of a long conversation one at a time, for a provider that serves no more. */
  serial?: boolean;
  /**
   * Lets a local model write at the end of the session's last request, whose newest entry is `leafId`, so that it need
   * not read `items`. Undefined means that that request does not hold what is to be summarized.
   */
  continueFrom?(leafId: string): Promise<Continuation | undefined>;
  signal?: AbortSignal;
  onProgress?(progress: SummaryProgress): void;
}

/** How to summarize at the end of the session's last request. */
export interface Continuation {
  /** What that request should hold. If the server read much less, it or an extension has cut the request short. */
  seen: readonly TranscriptItem[];
  /** What it lacks, which is sent with the prompt. */
  unseen: readonly TranscriptItem[];
  /** The first entry that is in neither. */
  before: string;
  prompt: string;
  /** The room that the reply needs in the window. */
  replyTokens: number;
}

/** Where a summary has got to. */
export interface SummaryProgress {
  /** One line for the user: the model, chunks done, a retry or a change of model. */
  status: string;
  /** The final text so far. It starts again after a retry or a change of model. */
  text: string;
}

export type FailureKind =
  | "cancelled"
  | "no-model"
  /** An outage, a rate limit or an exhausted quota, which any other request would meet too. */
  | "provider"
  /** An error that no retry mends. A request made by Pi itself might still work. */
  | "rejected"
  | "timeout"
  | "overflow"
  | "length"
  | "cut"
  | "refusal"
  | "tool-call"
  | "reasoning-only"
  | "empty"
  | "too-short"
  | "too-long";

/** Why there is no summary. `kind` is that of the last model tried, and `message` names each model's cause. */
export interface SummaryFailure {
  kind: FailureKind;
  message: string;
}

/** `usage` covers every request that was made, failed ones too. */
export type SummaryResult = { usage: Usage } & (
  | {
      ok: true;
      text: string;
      /** The `provider/model-id` that wrote the text. */
      model: string;
      /** Why each model ahead of that one was passed over. */
      skipped: string[];
      /** Set when the text was written that way, and not from `items`. */
      continuation?: Continuation;
    }
  | { ok: false; failure: SummaryFailure }
);
