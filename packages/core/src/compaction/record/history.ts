import type { Call } from "../../transcript/item.ts";

/** What the record is made from. It is neither masked nor shortened, and holds nothing that a context edit has hidden. */
export interface History {
  cwd: string;
  notes: string[];
  /** Oldest first. */
  steps: Step[];
  /** By their last use, oldest first. */
  files: FileState[];
  /** The files of the skills that were loaded. */
  skills: string[];
  /** As git last reported it. */
  branch?: string;
  /** Hash and subject, oldest first. */
  commits: string[];
  /** A command that failed, if nothing has been run, changed or said since. */
  openFailure?: CallStep;
}

export type Step = UserStep | ReplyStep | NoticeStep | CallStep | CarriedStep;

interface StepBase {
  /** The entry, as `recall_history` takes it. */
  id: string;
  /** What was said, or a call's output. */
  text: string;
  /** From a session that this one was handed off from. */
  earlier?: boolean;
}

/** The user's own words. */
export interface UserStep extends StepBase {
  kind: "user";
  /** What a question tool asked, if this is its answer. */
  question?: string;
}

export interface ReplyStep extends StepBase {
  kind: "reply";
}

/** Text that the model got in the user's role and that the user did not type. */
export interface NoticeStep extends StepBase {
  kind: "notice";
  source: "extension" | "template" | "briefing" | "branch";
}

/** A tool call or a `!` command, together with what came of it. */
export interface CallStep extends StepBase, Call {
  kind: "call";
  /** `look` changes nothing and can be repeated. `report` is another agent's work. */
  purpose: "look" | "change" | "run" | "plan" | "report" | "other";
  /** The command line, if it ran in a shell. */
  command?: string;
  byUser?: boolean;
  files: FileAccess[];
  /** "unknown" when the result is missing or withheld. */
  outcome: "ok" | "failed" | "unknown";
}

/** A reply or a call of an earlier session, as its log had it. */
export interface CarriedStep extends StepBase {
  kind: "carried";
  weight: number;
}

export interface FileAccess {
  /** Relative to the working directory when it is inside it. What is moved or deleted may be a folder or a pattern. */
  path: string;
  action: "read" | "changed" | "deleted" | "moved";
  /** Where it was moved. A trailing slash means into that folder. */
  to?: string;
}

export interface FileState {
  path: string;
  state: "read" | "changed" | "deleted";
  /** The functions, types and constants that the agent defined there. */
  names: string[];
}
