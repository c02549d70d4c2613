import type { ImageContent, TextContent } from "@earendil-works/pi-ai";
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { readHistory } from "../../transcript/read.ts";

const HEADING =
  "The request in hand at the compaction, in full. Work on it has begun: the summary and the later messages show how far it has got.";

/** What follows the summary so that the task in hand stays whole: its long messages, its images and its skills. */
export function readCarried(branch: SessionEntry[], ids: readonly string[]): (TextContent | ImageContent)[] {
  const from = branch.findIndex(({ id }) => ids.includes(id));
  const blocks = readHistory(from < 0 ? [] : branch.slice(from)).flatMap((item) => {
    if (!ids.includes(item.entryId) || (item.kind !== "user" && item.kind !== "result")) return [];
    const text = item.kind === "user" ? item.text : `Read for it:\n${item.text}`;
    return [{ type: "text" as const, text }, ...(item.images ?? [])];
  });
  return blocks.length > 0 ? [{ type: "text", text: HEADING }, ...blocks] : [];
}
