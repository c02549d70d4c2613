import { buildSession, type SessionBuilder } from "../session/builder.ts";
import { entryTokens } from "../session/context-size.ts";
import { createRandom } from "./random.ts";
import { work } from "./work.ts";

export interface GenerateOptions {
  /** The same integer gives the same entries. Default: 1. */
  seed?: number;
  /** Stops at the first step past this many tokens. With `entries`, sizes files and logs to come near it. */
  tokens?: number;
  /** The exact number of entries. */
  entries?: number;
  /** Adds a stand-in compaction whenever the context passes this size. Default: never. */
  compactAt?: number;
}

// What each unit of scale adds to the mean entry, as measured.
const TOKENS_PER_SCALE = 200;
const KEPT_TOKENS = 20_000;
const CLOSING = "That is where the work stands. Tell me what to take on next.";

/**
 * A made-up coding session: prompts and rules, reads, edits, searches, long logs, and failing tests of which most
 * get fixed. It ends with a reply, and the builder can be extended.
 *
 * @example
 * generateSession({ seed: 7, tokens: 150_000 });
 * generateSession({ entries: 20_000, tokens: 23_000_000, compactAt: 180_000 }); // about 100 MB
 */
export function generateSession({ seed = 1, tokens, entries, compactAt = Infinity }: GenerateOptions): SessionBuilder {
  const sizes = [tokens, entries].filter((size) => size !== undefined);
  if (sizes.length === 0 || !sizes.every((size) => Number.isInteger(size) && size >= 2)) {
    throw new Error("generateSession needs `tokens`, `entries` or both, as whole numbers of at least 2.");
  }
  const random = createRandom(seed);
  const session = buildSession();
  let written = 0;

  // One entry is saved for the closing reply.
  const entriesLeft = () => (entries ?? Infinity) - 1 - session.entries.length;
  const scale = () => {
    if (!tokens || !entries) return 1;
    const perEntry = (tokens - written) / Math.max(entriesLeft(), entries / 10);
    return Math.max(0.01, perEntry / TOKENS_PER_SCALE);
  };

  for (const step of work(random, scale)) {
    const before = session.tokens;
    const needed = "tools" in step ? 1 + step.tools.length : 1;
    if (needed > entriesLeft() || (!entries && tokens && written >= tokens)) break;
    if ("prompt" in step) session.wait(random.int(15_000, random.chance(0.1) ? 900_000 : 120_000)).user(step.prompt);
    else if ("answer" in step) session.wait(random.int(2000, 12_000)).assistant(step.answer);
    else session.wait(random.int(2000, 12_000)).parallel(step.tools, { text: step.text });
    written += session.tokens - before;
    if (session.tokens > compactAt && entriesLeft() > 0) compact(session, Math.min(KEPT_TOKENS, compactAt / 4));
  }
  while (entries && entriesLeft() > 0) session.user("Anything else to note?");
  return session.assistant(CLOSING);
}

function compact(session: SessionBuilder, keptTokens: number): void {
  let kept = 0;
  const firstKept = session.entries.findLast((entry) => {
    kept += entryTokens(entry);
    return kept >= keptTokens && entry.type === "message" && entry.message.role !== "toolResult";
  });
  session.compaction(firstKept && { firstKeptEntryId: firstKept.id });
}
