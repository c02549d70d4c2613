import { contentText } from "@earendil-works/pi-ai";
import type { CompactionEntry, ContextEditEntry, SessionEntry } from "@earendil-works/pi-coding-agent";
import { isCorrection, type SummaryDetails, summaryRevision } from "./stored.ts";
import { narrativeOf } from "./summary-format.ts";
import { countTokens } from "./text.ts";

/** In tokens. An extension that leaves the history with a provider stores only a sentence or two that say so. */
const SHORTEST_ACCOUNT = 200;

export interface CurrentSummary {
  text: string;
  /** Undefined when the summary is not ours. */
  details?: SummaryDetails;
  entry: CompactionEntry;
  /** Where `text` is stored: `entry`, or a revision of it. */
  source: SessionEntry;
  /** Another extension wrote it, and it is too short to stand for the history, which is then read from the file. */
  isStub: boolean;
  /** Its narrative is as the user left it. */
  isCorrected: boolean;
  /** Set when it may quote something that has been hidden since. It is then revised before the next request. */
  outdated?: Hidden;
}

/** The summary that the model gets now. Undefined before the first compaction. */
export function currentSummary(branch: readonly SessionEntry[]): CurrentSummary | undefined {
  const at = branch.findLastIndex(({ type }) => type === "compaction");
  const entry = branch[at];
  if (entry?.type !== "compaction") return undefined;
  const source = branch.slice(at).findLast(summaryRevision.read) ?? entry;
  const stored = summaryRevision.read(source) ?? entry;
  const own = stored.details as Partial<SummaryDetails> | undefined;
  const details = own?.kit === "pi-compact-kit" && own.version === 1 ? (own as SummaryDetails) : undefined;
  // A correction leaves the record as it was, so that is as old as the revision before.
  const built = branch.slice(at).findLast((one) => summaryRevision.read(one) && !isCorrection(one)) ?? entry;
  const hidden = details && hiddenSince(branch, { before: details.narratedTo ?? entry.firstKeptEntryId, at: built.id });
  return {
    text: stored.summary,
    details,
    entry,
    source,
    isStub: Boolean(entry.fromHook) && !details && countTokens(narrativeOf(entry.summary)) < SHORTEST_ACCOUNT,
    isCorrected: isCorrection(source) || details?.corrected === true,
    outdated: hidden?.said || hidden?.output.length ? hidden : undefined,
  };
}

/** The narrative that stands for the compacted history: none while it may repeat something that was said and then hidden. */
export function currentNarrative(summary: CurrentSummary | undefined): string {
  return !summary || summary.outdated?.said ? "" : (summary.details?.narrative ?? narrativeOf(summary.text));
}

/** What context edits have taken out of the entries that a summary was written from. */
export interface Hidden {
  /** Something that was said. A narrative may put that in any words, so it has to be written again. */
  said: boolean;
  /** Tool output. Extensions prune that all the time, so only the lines that quote it are given up. */
  output: string[];
}

/** @param read It covers the entries `before` one, and saw the user's later messages up to the leaf that it was written `at`. */
export function hiddenSince(branch: readonly SessionEntry[], read: { before: string; at: string }): Hidden {
  const hidden: Hidden = { said: false, output: [] };
  const at = branch.findLastIndex(({ id }) => id === read.at);
  const edits = branch.slice(at + 1).filter((entry) => entry.type === "context_edit");
  const positions = new Map(edits.length > 0 ? branch.map(({ id }, index) => [id, index]) : []);
  for (const edit of edits) {
    const index = positions.get(edit.targetId) ?? -1;
    const target = branch[index];
    const original = target?.type === "message" ? target.message : target;
    if (!original || !("content" in original) || !removesText(edit, original)) continue;
    const role = "role" in original && original.role;
    if (index >= (positions.get(read.before) ?? -1) && !(role === "user" && index <= at)) continue;
    if (role === "toolResult") hidden.output.push(contentText(original.content ?? ""));
    else hidden.said = true;
  }
  return hidden;
}

type Content = { content: Parameters<typeof contentText>[0]; stopReason?: string };

function removesText({ replacement }: ContextEditEntry, original: Content): boolean {
  // Pi itself hides a failed reply in order to retry, and no summary reads those.
  if (original.stopReason === "error") return false;
  if (!replacement) return true;
  const calls = ({ content }: Content) =>
    JSON.stringify(Array.isArray(content) ? content.filter(({ type }) => type === "toolCall") : []);
  const kept = contentText(replacement.content).includes(contentText(original.content ?? ""));
  return !kept || calls(original) !== calls(replacement);
}
