import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import type { Continuation } from "../../summarizer/types.ts";
import { currentSummary, hiddenSince } from "../../transcript/current-summary.ts";
import type { TranscriptItem } from "../../transcript/item.ts";
import { readContext, readHistory } from "../../transcript/read.ts";
import { hasGap } from "../stored/draft.ts";

/**
 * Divides what a narrative has to cover into what the session's last request held and what it did not.
 *
 * @param leafId The newest entry when that request was made.
 * @param end The index of the first entry that the narrative may leave out. It covers all of the request in any case.
 * @returns Undefined if the request lacks a part of the history, or holds something that it no longer should.
 */
export function splitAtRequest(
  branch: SessionEntry[],
  leafId: string,
  end: number,
): Pick<Continuation, "seen" | "unseen" | "before"> | undefined {
  const next = branch.findLastIndex(({ id }) => id === leafId) + 1;
  const firstUnseen = branch[next]?.id;
  const before = branch[Math.max(next, end)]?.id;
  if (next === 0 || !firstUnseen || !before) return undefined;

  const summary = currentSummary(branch);
  if (summary && (hasGap(summary) || summary.isStub || branch.indexOf(summary.source) >= next)) return undefined;
  const hidden = hiddenSince(branch, { before: firstUnseen, at: leafId });
  if (hidden.said || hidden.output.length > 0) return undefined;

  // The summary had room for only a part of it.
  const text = summary?.details?.narrative;
  const whole: TranscriptItem[] = text ? [{ entryId: "", kind: "narrative", text }] : [];
  return {
    seen: readContext(branch.slice(0, next)).filter(({ kind }) => kind !== "narrative"),
    unseen: [...whole, ...readHistory(branch.slice(next), before)],
    before,
  };
}
