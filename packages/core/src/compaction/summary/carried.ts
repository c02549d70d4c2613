import type { ImageContent, TextContent } from "@earendil-works/pi-ai";
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import type { TranscriptItem } from "../../transcript/item.ts";
import { readHistory } from "../../transcript/read.ts";
import { WORK_TAG } from "../../transcript/summary-format.ts";
import { escapeTags } from "../../transcript/text.ts";

const HEADING =
  "These messages belong to the run that was under way at the compaction, and are given in full. The summary and the later messages show how far it has got, and whether it has ended since.";

/**
 * What follows the summary so that the work in hand stays whole.
 *
 * @param isOver The run has ended. What an extension added unseen to its prompt, such as the mode that it is in, may
 * no longer hold, and here the extension could not take it out again.
 */
export function readCarried(
  branch: SessionEntry[],
  ids: readonly string[],
  isOver: boolean,
): (TextContent | ImageContent)[] {
  const items = readHistory(branch).filter(({ entryId }) => ids.includes(entryId));
  const text = (text: string) => ({ type: "text" as const, text });
  const prompt = items.find(({ kind }) => kind !== "agent");
  const blocks = items.flatMap((item) => {
    const isAdvice = item.kind === "extension" && !item.displayed && item !== prompt;
    if (item.kind === "call" || (isOver && isAdvice)) return [];
    const images = ("images" in item && item.images) || [];
    return [text(`${authorOf(item)}:\n${escapeTags(item.text, [WORK_TAG])}\n`), ...images];
  });
  return blocks.length > 0 ? [text(`<${WORK_TAG}>\n${HEADING}\n`), ...blocks, text(`</${WORK_TAG}>`)] : [];
}

function authorOf(item: TranscriptItem): string {
  if (item.kind === "agent") return "Your answer just before the run";
  if (item.kind === "result") return `From your ${item.tool} call`;
  return item.kind === "user" && (!item.origin || item.origin.typed) ? "From the user" : "From an extension";
}
