import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import type { Masker } from "../../secrets/index.ts";
import type { History } from "./history.ts";

export interface RecordOptions {
  /** From `ctx.sessionManager.getBranch()`. */
  branch: SessionEntry[];
  /** The first entry to cover. Without it, the record starts at the root, with whatever a handoff carried over. */
  from?: string;
  /** The first kept entry: the record covers what precedes it. Without it, the record covers the whole branch. */
  before?: string;
  /** By `countTokens`, wrapper included. Only pinned notes, which are never cut, can exceed it. */
  budgetTokens: number;
  /** The record grows up to this to hold the user's words. Default: `budgetTokens`. See `recordLimit`. */
  maxTokens?: number;
  cwd: string;
  /** Whether the model has the `recall_history` tool. */
  recall: boolean;
  /** In the order they are written. The default is `[pinnedNotesSection, logSection, standingSection]`. */
  sections?: readonly Section[];
  /** The record is for the session that a handoff starts from this branch, and has the ids that recall takes there. */
  handedOff?: boolean;
  /** From `sessionMasker`, if you have it already. */
  mask?: Masker;
  /** User entries that the summary shows whole in another place. The log only points to them. */
  elsewhere?: readonly string[];
}

export type CarryOptions = Pick<RecordOptions, "branch" | "from" | "cwd" | "maxTokens" | "mask">;

/**
 * A part of the record: one of the three built in, or your own.
 *
 * @example
 * const tickets: Section = {
 *   title: "Tickets mentioned",
 *   render: ({ steps }) => [...new Set(steps.flatMap(({ text }) => text.match(/\bAPP-\d+/g) ?? []))].join(", "),
 * };
 */
export type Section = "notes" | "log" | "standing" | CustomSection;

export const DEFAULT_SECTIONS: readonly Section[] = ["notes", "log", "standing"];

export interface CustomSection {
  title: string;
  /** The most that it may take; 500 by default. It gets less when the record is short of room. */
  maxTokens?: number;
  /** What it returns is masked, escaped and cut to the budget. It is left out if it is empty, throws or takes over 2 s. */
  render(history: History, budgetTokens: number): string | undefined | Promise<string | undefined>;
}

export interface SessionRecord {
  /** `<session_record>…</session_record>`. */
  text: string;
  holds: {
    notes: number;
    /** With the shortened ones. */
    userMessages: number;
    shortenedUserMessages: number;
    omittedUserMessages: number;
    replies: number;
    calls: number;
    files: number;
  };
  /** What each section took. */
  parts: { title: string; tokens: number }[];
  /** One line for each section that was left out, for the user. */
  problems: string[];
}
