import { storedEntry } from "../host/stored-entry.ts";

/** Stored in a session that was started by a handoff: where in its parent session the handoff took place. */
export const handoffLink = storedEntry<{
  parentFile: string;
  parentLeafId: string;
  /** The parent was not the open session, so recall masks its credentials. */
  picked?: true;
}>("compact-kit:handoff");
