/** Promise 4: nothing is compacted without a narrative. */
import { marksIn, narrativesIn } from "./agent.ts";
import { branchAt, branchTo, isCompaction, isEarly, isRivals, textOf, triggerOf } from "./branches.ts";
import { isLocal } from "./scenario.ts";

/** Every compaction that went without a narrative and had no leave to, in words. */
export function gaps(scenario, { entries, requests, printRuns, failedSummaries }) {
  const summaries = requests.filter(({ kind }) => kind === "summary");
  /** The steps that a text's narratives were written from, at first hand or through earlier narratives. */
  const covered = (text) =>
    narrativesIn(text).flatMap((index) => [...marksIn(summaries[index].text), ...covered(summaries[index].text)]);

  /** A failure starts a pause, so it counts until a narrative that was asked for after it has been used. */
  function unreachable({ summary, timestamp }) {
    const asked = summaries.slice(Math.max(-1, ...narrativesIn(summary)) + 1);
    return asked.some((one) => one.startedAt <= Date.parse(timestamp) && (one.refused || failedSummaries.has(one)));
  }

  function catchesUp(compaction) {
    const at = Date.parse(compaction.timestamp);
    const full = !isEarly(entries, compaction) && triggerOf(entries, compaction) !== "manual";
    return full && !isLocal(scenario) && !printRuns.some(({ from, to }) => from <= at && at <= to);
  }

  const stored = entries.filter(isCompaction).flatMap((compaction) => {
    if (isRivals(compaction) || unreachable(compaction) || catchesUp(compaction)) return [];
    const branch = branchTo(entries, compaction);
    const cut = branch.findIndex(({ id }) => id === compaction.firstKeptEntryId);
    // What came after the last reply leaves only by being set aside, unread, so the agent has nothing of it to forget.
    const read = branch.findLastIndex(({ message }) => /^(stop|toolUse)$/.test(message?.stopReason));
    const told = new Set(covered(compaction.summary));
    const untold = branch
      .slice(0, Math.min(cut, read + 1))
      .flatMap((entry) => marksIn(textOf(entry)))
      .filter((mark) => !told.has(mark));
    const which = `the ${triggerOf(entries, compaction)} compaction at ${compaction.tokensBefore} tokens`;
    return untold.length > 0 ? `promise 4: ${which} has no narrative of ${untold.length} steps from ${untold[0]}` : [];
  });

  const unsent = requests.find(({ kind, text, startedAt }) => {
    const summary = kind === "turn" && branchAt(entries, startedAt).findLast(isCompaction)?.summary;
    return summary && narrativesIn(summary).length > 0 && narrativesIn(text).length === 0;
  });
  return [...stored, ...(unsent ? [`promise 4: turn ${unsent.index} lacks the narrative that was stored`] : [])];
}
