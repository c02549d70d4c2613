import { contentText } from "@earendil-works/pi-ai";
import type { ContextEditEntry, SessionEntry } from "@earendil-works/pi-coding-agent";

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
