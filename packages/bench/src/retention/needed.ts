import { findCutPoint, type SessionEntry } from "@earendil-works/pi-coding-agent";
import { readHistory, type TranscriptItem } from "@pi-compact-kit/core/transcript";

/** What a compaction at one point of a recording ought to keep, judged by what the agent did next. */
export interface Wanted {
  /** Everything before the newest 20K tokens. */
  compacted: TranscriptItem[];
  names: string[];
  userMessages: string[];
}

const NEWEST_TOKENS = 20_000;
const STEPS_AHEAD = 100;
// Kept apart from the record's own patterns, so that the record is not measured with its own ruler.
const WORD = /[\w-]+(?:\.[\w-]+)*/g;
const FILE =
  /\.(?:[cm]?[jt]sx?|jsonl?|mdx?|py|rs|go|java|kt|swift|[ch]|cpp|cs|rb|php|sh|sql|html|s?css|vue|svelte|astro|ya?ml|toml|xml|txt|csv|bib|lock)$/;
const CAMEL_OR_SNAKE = /^[A-Za-z][a-z\d]+(?:[A-Z][a-z\d]*)+$|^_*[A-Za-z][A-Za-z\d]*(?:_[A-Za-z\d]+)+$/;

/** File names, camelCase and snake_case words. */
export function namesIn(text: string): Set<string> {
  const words = [...new Set(text.match(WORD))].filter((word) => word.length <= 100);
  return new Set(
    words.flatMap((word) => [
      ...(FILE.test(word) ? [word] : []),
      ...(FILE.test(word) ? [] : word.split(/[.-]/).filter((part) => CAMEL_OR_SNAKE.test(part))),
    ]),
  );
}

export function textOf(item: TranscriptItem): string {
  const strings = (value: unknown): string =>
    value && typeof value === "object" ? Object.values(value).map(strings).join("\n") : String(value);
  if (item.kind === "call") return strings(item.args);
  return item.kind === "shell" ? `${item.command}\n${item.text}` : item.text;
}

/**
 * A name is needed when a tool call in the 100 replies after the cut uses it, it appeared in the compacted part, and
 * neither the newest 20K tokens nor anything since supplied it.
 *
 * @param cut How many entries precede the compaction.
 */
export function findWanted(entries: SessionEntry[], cut: number): Wanted {
  const past = entries.slice(0, cut);
  const { firstKeptEntryIndex } = findCutPoint(past, 0, cut, NEWEST_TOKENS);
  const compacted = readHistory(past, past[firstKeptEntryIndex]?.id);
  const known = namesIn(compacted.map(textOf).join("\n"));
  const supplied = namesIn(readHistory(past).slice(compacted.length).map(textOf).join("\n"));

  const pastIds = new Set(past.map(({ id }) => id));
  const replies = new Set<string>();
  const names: string[] = [];
  for (const item of readHistory(entries).filter(({ entryId }) => !pastIds.has(entryId))) {
    if ((item.kind === "agent" || item.kind === "call") && replies.add(item.entryId).size > STEPS_AHEAD) break;
    for (const name of namesIn(textOf(item))) {
      if (item.kind === "call" && known.has(name) && !supplied.has(name)) names.push(name);
      supplied.add(name);
    }
  }
  const typed = compacted.filter((item) => item.kind === "user").map(({ text }) => text);
  return { compacted, names, userMessages: typed.filter(({ length }) => length >= 25 && length <= 600) };
}
