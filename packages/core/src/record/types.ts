import type { SessionEntry } from "@earendil-works/pi-coding-agent";

export interface RecordOptions {
  /** From `ctx.sessionManager.getBranch()`. */
  branch: SessionEntry[];
  /** The first kept entry: the record covers what precedes it. Without it, the record covers the whole branch. */
  before?: string;
  /** By `countTokens`, wrapper included. Only pinned notes, which are never cut, can exceed it. */
  budgetTokens: number;
  cwd: string;
  /** Whether the model has the `recall_history` tool. */
  recall: boolean;
}

export interface SessionRecord {
  /** `<session_record>…</session_record>`. */
  text: string;
  holds: {
    notes: number;
    userMessages: number;
    omittedUserMessages: number;
    failures: number;
    files: number;
    names: number;
  };
}
