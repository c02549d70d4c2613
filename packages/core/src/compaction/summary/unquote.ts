import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import type { TranscriptItem } from "../../transcript/item.ts";
import { readHistory } from "../../transcript/read.ts";

const WORD = /[\p{L}\p{N}_]{4,}/gu;

const textOf = (item: TranscriptItem) => (item.kind === "call" ? JSON.stringify(item.args) : item.text);

/** A text without the lines that have a word which only hidden entries of the branch had. */
export function withoutHidden(text: string, branch: SessionEntry[]): string {
  const unedited = readHistory(branch.filter(({ type }) => type !== "context_edit"));
  return withoutQuotes(text, unedited.map(textOf), branch);
}

/** A narrative without the lines that have a word which only the hidden tool output had. */
export function withoutQuotes(narrative: string, hidden: readonly string[], branch: SessionEntry[]): string {
  const wordsOf = (text: string) => text.match(WORD) ?? [];
  const hiddenWords = new Set(hidden.flatMap(wordsOf));
  const suspects = new Set(wordsOf(narrative).filter((word) => hiddenWords.has(word)));
  if (suspects.size === 0) return narrative;
  for (const item of readHistory(branch).reverse()) {
    for (const word of wordsOf(textOf(item))) suspects.delete(word);
    if (suspects.size === 0) break;
  }
  return narrative
    .split("\n")
    .filter((line) => !wordsOf(line).some((word) => suspects.has(word)))
    .join("\n");
}
