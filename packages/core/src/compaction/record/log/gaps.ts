import { line } from "../format.ts";
import type { Step } from "../history.ts";

/** Fewer steps than this go unmarked, unless a message of the user's is among them or would seem to have had no response. */
const WORTH_MARKING = 8;

/** Steps in a row that the log leaves out. */
export interface Gap {
  steps: number;
  messages: number;
  firstId?: string;
}

export function widen(gap: Gap, group: readonly Step[]): void {
  gap.firstId ??= group[0]?.id;
  gap.steps += group.length;
  if (group[0]?.kind === "user") gap.messages++;
}

/** @param tokens What the marker may cost. Among hundreds of messages, full ones would take the room of all else. */
export function markGap({ steps, messages, firstId }: Gap, always: boolean, tokens: number, recall: boolean): string {
  const isLarge = messages > 0 || steps >= WORTH_MARKING;
  if (steps === 0 || tokens < 3 || !(always || isLarge)) return "";
  const theirs = messages > 0 ? `, ${messages} of them the user's` : "";
  const details = tokens < 10 ? "" : theirs + (recall && isLarge ? ` from #${firstId}` : "");
  return line(`[${steps} ${steps === 1 ? "step" : "steps"}${details}]`);
}
