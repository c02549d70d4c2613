/** Reads a session's entries as they stood at any moment. */
import { contentText } from "@earendil-works/pi-ai";

export function branchTo(entries, leaf) {
  const parents = new Map(entries.map((entry) => [entry.id, entry]));
  const branch = [];
  for (let entry = leaf; entry; entry = parents.get(entry.parentId)) branch.unshift(entry);
  return branch;
}

export const branchAt = (entries, time) =>
  branchTo(
    entries,
    entries.findLast(({ timestamp }) => Date.parse(timestamp) <= time),
  );

export const isCompaction = ({ type }) => type === "compaction";

export const isRivals = ({ summary }) => summary.startsWith("A rival's");

/** The text of a message, whoever sent it. */
export const textOf = (entry) => contentText(entry.message?.content ?? entry.content ?? "");

/** `manual`, `threshold` (Pi's limit) and `overflow` are forced. Anything else is the kit's own idea. */
export const triggerOf = (entries, { id }) =>
  entries.find(({ data }) => data?.event === "compacted" && data.entryId === id)?.data.trigger;

export const isEarly = (entries, compaction) => !/^(manual|threshold|overflow)$/.test(triggerOf(entries, compaction));
