import type { SessionManager } from "@earendil-works/pi-coding-agent";
import { truncateToWidth } from "@earendil-works/pi-tui";
import { plainText } from "@pi-compact-kit/core/host";
import { type CarriedRecord, carriedRecord, pinnedNotes } from "@pi-compact-kit/core/record";
import type { Packed } from "./pack.ts";
import { BRIEFING_MESSAGE } from "./stored.ts";

/** Gives the new session its name and its first entries. */
export function moveIn(session: SessionManager, packed: Packed): void {
  const { goal, byAgent, message, briefing, corrections, notes, carried } = packed;
  session.appendSessionInfo(plainText(truncateToWidth(plainText(goal).replace(/\s+/g, " "), 60, "…")));
  if (notes.length > 0) session.appendCustomEntry(pinnedNotes.type, pinnedNotes.data({ notes }));

  // /keep reads this to know which notes the model has seen.
  const pinned = notes.filter((note) => message.includes(note));
  // As the first message, it leaves the context at the first compaction, whose own record takes over.
  const id = session.appendCustomMessageEntry(BRIEFING_MESSAGE, message, true, { version: 1, pinned });

  const steps: CarriedRecord["steps"] = [
    ...carried.steps,
    { kind: "notice", source: "briefing", id, text: byAgent ? `The goal: ${goal}\n\n${briefing}` : briefing },
  ];
  if (corrections) steps.push({ kind: "user", id, text: corrections });
  session.appendCustomEntry(carriedRecord.type, carriedRecord.data({ ...carried, steps }));
}
