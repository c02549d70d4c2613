import { createHash } from "node:crypto";
import { estimateTokens, type SessionEntry, type SessionMessageEntry } from "@earendil-works/pi-coding-agent";

/** Pi keeps about 20K tokens as they are, so no question is about the newest this many. */
export const UNASKED_TOKENS = 22_000;

/** A recording, made ready to be cut and compacted. */
export interface History {
  cwd: string;
  entries: SessionEntry[];
  /** The points where Pi could compact: never between a call and its result. `index` entries precede each. */
  cuts: { index: number; tokens: number }[];
  tokens: number;
}

const NO_TOKENS = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
const NO_USAGE = { ...NO_TOKENS, totalTokens: 0, cost: { ...NO_TOKENS, total: 0 } };

export function hash(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

export function toHistory({ cwd, entries: recorded }: Pick<History, "cwd" | "entries">): History {
  const entries = withStableIds(recorded).map(withoutOldContext);
  const cuts: History["cuts"] = [];
  let tokens = 0;
  for (const [index, entry] of entries.entries()) {
    if (entry.type !== "message") continue;
    const { role } = entry.message;
    if (role === "user" || role === "assistant") cuts.push({ index, tokens });
    tokens += countedTokens(entry.message);
  }
  return { cwd, entries, cuts, tokens };
}

/** Cuts count prompts, replies, calls and results. Not reasoning, nor a failed reply, which no model sees again. */
function countedTokens(message: SessionMessageEntry["message"]): number {
  if (message.role === "user" || message.role === "toolResult") return estimateTokens(message);
  if (message.role !== "assistant" || message.stopReason === "error" || message.stopReason === "aborted") return 0;
  return estimateTokens({ ...message, content: message.content?.filter(({ type }) => type !== "thinking") ?? [] });
}

/** How many entries precede the first cut at or after `tokens`. */
export function cutIndex({ cuts, entries }: History, tokens: number): number {
  return cuts.find((cut) => cut.tokens >= tokens)?.index ?? entries.length;
}

/** The part that the questions are about. */
export function askedPart(history: History, lastCut: number): SessionEntry[] {
  const end = history.cuts.findLast((cut) => cut.tokens <= lastCut - UNASKED_TOKENS);
  return history.entries.slice(0, end?.index ?? 0);
}

/** Pi gives the entries of an old file random ids at every load, and summaries quote ids. */
function withStableIds(entries: SessionEntry[]): SessionEntry[] {
  const ids = new Map(entries.map(({ id }, index) => [id, hash(`${index}`).slice(0, 8)]));
  return JSON.parse(JSON.stringify(entries), (key, value) => (/^id$|Id$/.test(key) && ids.get(value)) || value);
}

/** Recorded compactions and usage describe a context that no side has. Without usage, Pi estimates the size. */
function withoutOldContext(entry: SessionEntry): SessionEntry {
  const { id, parentId, timestamp } = entry;
  if (entry.type === "compaction" || entry.type === "model_change") {
    return { id, parentId, timestamp, type: "custom", customType: "left-out" };
  }
  if (entry.type !== "message" || entry.message.role !== "assistant") return entry;
  return { ...entry, message: { ...entry.message, usage: NO_USAGE } };
}
