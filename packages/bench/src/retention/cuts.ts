import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { estimateTokens, type SessionEntry } from "@earendil-works/pi-coding-agent";
import { errorText } from "@pi-compact-kit/core/host";
import { userPath } from "../cli.ts";
import { UserError } from "../user-error.ts";

/** One line of a cuts.json. */
export interface ListedCut {
  session: string;
  cutTokens: number;
  /** Model-written replies to Pi's summary requests at this cut. */
  summaries: string[];
}

/** A point where Pi could compact: not between a tool call and its result. */
export interface Cut {
  /** How many entries precede it. */
  index: number;
  tokens: number;
}

/** Below this, next to nothing lies before the newest 20K tokens. */
const FIRST_CUT_TOKENS = 30_000;

/** The cuts in the cuts.json of each folder, or beside each file. */
export function readListedCuts(paths: readonly string[]): ListedCut[] {
  const folders = paths.map(userPath).map((path) => (statSync(path).isDirectory() ? path : dirname(path)));
  const files = [...new Set(folders)].map((folder) => join(folder, "cuts.json")).filter((file) => existsSync(file));
  return files.flatMap((file) => {
    try {
      const cuts = JSON.parse(new TextDecoder().decode(readFileSync(file)));
      if (Array.isArray(cuts) && cuts.every(isListedCut)) return cuts;
      throw new Error('expected a list of { "session": name, "cutTokens": number, "summaries": [text] }');
    } catch (error) {
      throw new UserError(`${file}: ${errorText(error)}`);
    }
  });
}

function isListedCut(cut: Partial<ListedCut> | null): cut is ListedCut {
  const { session, cutTokens, summaries } = cut ?? {};
  const hasTexts =
    Array.isArray(summaries) && summaries.length > 0 && summaries.every((one) => typeof one === "string");
  return typeof session === "string" && typeof cutTokens === "number" && hasTexts;
}

/** With its own compactions out of the way, every cut of a recording compacts all that came before. */
export function withoutCompactions(entries: SessionEntry[]): SessionEntry[] {
  return entries.map((entry) =>
    entry.type === "compaction" ? { ...entry, type: "custom", customType: "recorded-compaction" } : entry,
  );
}

export function possibleCuts(entries: readonly SessionEntry[]): Cut[] {
  const cuts: Cut[] = [];
  let tokens = 0;
  for (const [index, entry] of entries.entries()) {
    if (entry.type !== "message") continue;
    const { role } = entry.message;
    if (tokens > 0 && (role === "user" || role === "assistant")) cuts.push({ index, tokens });
    if (role === "user" || role === "assistant" || role === "toolResult") tokens += estimateTokens(entry.message);
  }
  return cuts;
}

export function cutAt(cuts: readonly Cut[], tokens: number): Cut | undefined {
  return cuts.find((cut) => cut.tokens >= tokens);
}

/** Up to `count` cuts, evenly spaced by tokens. A very large tool result can make two of them one. */
export function spreadCuts(cuts: readonly Cut[], count: number): Cut[] {
  const span = (cuts.at(-1)?.tokens ?? 0) - FIRST_CUT_TOKENS;
  const at = (_: unknown, step: number) => cutAt(cuts, FIRST_CUT_TOKENS + (span * step) / count) ?? [];
  return span < 0 ? [] : [...new Set(Array.from({ length: count }, at).flat())];
}
