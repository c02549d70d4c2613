import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { storedEntry } from "../../host/stored-entry.ts";
import type { CarriedStep, History, NoticeStep, UserStep } from "./history.ts";

export interface CarryOptions {
  branch: SessionEntry[];
  cwd: string;
  /**
   * The new session's first prompt as it was drafted, and the part of it that the user typed. The rest counts as a
   * briefing and not as the user's words. Lines that the user adds or changes before sending it count as typed.
   */
  opening?: { prompt: string; goal: string };
}

export interface CarriedRecord extends Pick<History, "files" | "skills" | "branch" | "commits"> {
  /** Their ids have the prefix that `recall_history` takes in the new session. */
  steps: (UserStep | NoticeStep | CarriedStep)[];
  /** A digest of each line of the opening prompt that the user did not write. */
  briefingLines: string[];
}

/** Stored in a session that was started by a handoff: what happened before it. */
export const carriedRecord = storedEntry<CarriedRecord>("compact-kit:carried-record");
