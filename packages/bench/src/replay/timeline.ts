import type { AssistantMessage, Message } from "@earendil-works/pi-ai";
import { convertToLlm, type SessionEntry, sessionEntryToContextMessages } from "@earendil-works/pi-coding-agent";
import { CACHE_LIFETIME_MS } from "./model.ts";

export interface Timed {
  message: Message;
  typed: boolean;
  /** From the end of the message before to its own end. */
  waitMs: number;
  /** For a reply that was billed: the share of its cached prefix that the provider lost for no reason in sight. */
  miss?: number;
}

const LONGEST_REPLY_MS = 5 * 60_000;
/** An entry tells only when a compaction ended. Of a longer gap before one, the rest was a pause. */
const LONGEST_COMPACTION_MS = 3 * 60_000;
/** Providers cache in blocks, and the last one that is not full is no miss. */
const CACHE_BLOCK_TOKENS = 1024;

/** What a model would have seen of a branch, without the branch's own compactions. */
export function timedMessages(entries: readonly SessionEntry[]): Timed[] {
  const misses = findMisses(entries);
  const seen = entries.flatMap((entry) => {
    const own = convertToLlm(sessionEntryToContextMessages(entry)).filter(({ role }) => role !== "system");
    return own.map((message) => ({ entry, message }));
  });
  let clock = Number.NaN;
  let pauseMs = 0;
  return seen.flatMap(({ entry, message }, index) => {
    let end = message.timestamp || Date.parse(entry.timestamp);
    // A reply is stamped when it starts. Its entry tells when it ended, unless that was written later.
    if (message.role === "assistant") {
      const next = seen[index + 1]?.message;
      const bound = next?.role === "toolResult" ? next.timestamp : end + LONGEST_REPLY_MS;
      end = Math.max(end, Math.min(Date.parse(entry.timestamp), bound) || 0);
    }
    const waitMs = pauseMs + (Math.max(0, end - clock) || 0);
    clock = Math.max(clock || 0, end || 0);
    // The time that a recorded compaction took was no work, and must not become time for a draft.
    pauseMs = entry.type === "compaction" ? Math.max(0, waitMs - LONGEST_COMPACTION_MS) : 0;
    if (entry.type === "compaction") return [];
    const typed = entry.type === "message" && entry.message.role === "user";
    return { message, typed, waitMs, miss: misses.get(entry) };
  });
}

const inputOf = ({ usage }: AssistantMessage) => usage?.input + usage?.cacheRead + usage?.cacheWrite || 0;

/** The replay has pauses and compactions of its own, so a miss that follows from one of those is left out. */
function findMisses(entries: readonly SessionEntry[]): Map<SessionEntry, number> {
  const billed = (entry: SessionEntry) =>
    entry.type === "message" && entry.message.role === "assistant" && inputOf(entry.message) > 0 ? [entry.message] : [];
  const cached = entries.flatMap(billed).filter(({ usage }) => usage.cacheRead + usage.cacheWrite > 0);
  const reportsCache = new Set(cached.map(({ model }) => model));
  const misses = new Map<SessionEntry, number>();
  let previous: AssistantMessage | undefined;
  for (const entry of entries) {
    if (entry.type === "compaction") previous = undefined;
    const [reply] = billed(entry);
    if (!reply) continue;
    const warm = previous && reply.timestamp - previous.timestamp <= CACHE_LIFETIME_MS && reportsCache.has(reply.model);
    const expected = previous && warm ? Math.min(inputOf(previous), inputOf(reply)) : 0;
    const lost = expected - reply.usage.cacheRead;
    misses.set(entry, lost > CACHE_BLOCK_TOKENS ? lost / expected : 0);
    previous = reply;
  }
  return misses;
}
