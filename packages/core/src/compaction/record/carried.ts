import { storedEntry } from "../../host/index.ts";
import { CARRIED_RECORD } from "../../transcript/marks.ts";
import type { CarriedStep, History, NoticeStep, UserStep } from "./history.ts";

export interface CarriedRecord extends Pick<History, "files" | "skills"> {
  /** Their ids have the prefix that `recall_history` takes in the new session. */
  steps: (UserStep | NoticeStep | CarriedStep)[];
}

/** Stored in a session that was started by a handoff: what happened before it. */
export const carriedRecord = storedEntry<CarriedRecord>(CARRIED_RECORD, {
  version: 2,
  // Version 1 sized its lines on another scale, and most are about as long as a remark.
  upgrade: ({ steps, files, skills }: CarriedRecord) => ({
    steps: steps.map((step) => (step.kind === "carried" ? { ...step, units: 2 } : step)),
    files,
    skills,
  }),
});
