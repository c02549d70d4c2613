import type { Call } from "../../transcript/item.ts";
import type { Said } from "../../transcript/stored.ts";

/** What the record is made from. It is neither masked nor shortened, and holds nothing that has been hidden. */
export interface History {
  cwd: string;
  notes: string[];
  /** Oldest first. */
  steps: Step[];
  /** Changed and deleted ones are those that git reports, where there is a repository. The others come from calls. */
  files: FileState[];
  /** The files of the skills that were loaded. */
  skills: string[];
  /** From git. */
  branch?: string;
  /** From git: the hash and subject of the latest few, oldest first. */
  commits: string[];
}

export type Step = UserStep | ReplyStep | NoticeStep | CallStep | CarriedStep;

interface StepBase {
  /** The entry, as `recall_history` takes it. */
  id: string;
  /** When it happened, in ISO 8601. */
  at?: string;
  /** What was said, or a call's output. */
  text: string;
  /** From a session that this one was handed off from. */
  earlier?: boolean;
  /** Said on a branch that the user left with `/tree`. */
  left?: boolean;
}

/** The user's own words. */
export interface UserStep extends StepBase, Said {
  kind: "user";
  /** The run before it was stopped. */
  afterStop?: boolean;
}

interface ReplyStep extends StepBase {
  kind: "reply";
  /** It ended a run. */
  final?: boolean;
}

/** Text that the model got in the user's role and that the user did not type. */
export interface NoticeStep extends StepBase {
  kind: "notice";
  /** "relayed" is a user message that an extension sent, which often has the user's words in it. */
  source: "extension" | "relayed" | "template" | "briefing" | "branch";
  /** Set on a relayed text that is a file which the user attached. */
  file?: string;
}

/** A tool call or a `!` command, together with what came of it. */
export interface CallStep extends StepBase, Call {
  kind: "call";
  byUser?: boolean;
  /** "unknown" when the result is missing or withheld. */
  outcome: "ok" | "failed" | "cancelled" | "unknown";
}

/** A reply or a call of an earlier session, as its log had it. */
export interface CarriedStep extends StepBase {
  kind: "carried";
  /** Its size in the log, in units. */
  units: number;
}

export interface FileState {
  /** Relative to the working directory when it is inside it. */
  path: string;
  state: "read" | "changed" | "deleted";
}
