import { estimateTokens, type ProjectedSessionEntry } from "@earendil-works/pi-coding-agent";

export type Message = ProjectedSessionEntry["messages"][number];

/** What a cut keeps together: one message, or a reply with the results of its calls. */
export interface Turn {
  /** Of its first entry. */
  id: string;
  /** Of its first message: "user", "assistant", "custom", "bashExecution" or "branchSummary". */
  role: Message["role"];
  tokens: number;
  /** About how much of it a summarizer reads, with long tool output shortened. */
  summarizerTokens: number;
  entries: ProjectedSessionEntry[];
}

const OUTPUT_TOKENS = 1000;

/** Pi's estimate of a message. System messages are counted among the fixed tokens instead. */
export type Estimate = (message: Message) => number;

/** An estimate that measures each message once, since the whole context is added up on every turn. */
export function createEstimate(): Estimate {
  const known = new WeakMap<Message, number>();
  return (message) => {
    const tokens = known.get(message) ?? (message.role === "system" ? 0 : estimateTokens(message));
    known.set(message, tokens);
    return tokens;
  };
}

/** Groups what follows the summary into turns, sized in Pi's estimate. */
export function toTurns(entries: readonly ProjectedSessionEntry[], estimate: Estimate): Turn[] {
  const turns: Turn[] = [];
  for (const entry of entries) {
    const [message] = entry.messages;
    if (!message || message.role === "system" || entry.sourceEntry.type === "compaction") continue;
    const { role } = message;
    const tokens = entry.messages.reduce((sum, own) => sum + estimate(own), 0);
    const summarizerTokens =
      role === "toolResult" ? Math.min(tokens, OUTPUT_TOKENS) : tokens - lengthOf(message, "thinking") / 4;
    turns.push({ id: entry.sourceEntry.id, role, tokens, summarizerTokens, entries: [entry] });
    if (role !== "toolResult") continue;
    // Anything that came between a call and its result stays with them.
    const [caller, ...rest] = turns.splice(turns.findLastIndex((turn) => turn.role === "assistant")) as [
      Turn,
      ...Turn[],
    ];
    for (const turn of rest) {
      caller.tokens += turn.tokens;
      caller.summarizerTokens += turn.summarizerTokens;
      caller.entries.push(...turn.entries);
    }
    turns.push(caller);
  }
  return turns;
}

export function tokensOf(turns: readonly Pick<Turn, "tokens">[]): number {
  return turns.reduce((sum, { tokens }) => sum + tokens, 0);
}

/** The size of a turn's images as they are sent. */
export function imageBytes({ entries }: Pick<Turn, "entries">): number {
  return entries.flatMap(({ messages }) => messages).reduce((sum, message) => sum + lengthOf(message, "image"), 0);
}

function lengthOf(message: Message, type: "image" | "thinking"): number {
  let length = 0;
  for (const block of "content" in message && Array.isArray(message.content) ? message.content : []) {
    if (block.type === "image" && type === "image") length += block.data.length;
    if (block.type === "thinking" && type === "thinking") length += block.thinking.length;
  }
  return length;
}

/**
 * Whether Pi would find something to compact. It refuses otherwise, whatever we would have cut, and its own
 * `prepareCompaction` is not exported.
 *
 * @param turns Sized in Pi's estimate.
 * @returns The index of the first turn that Pi keeps: 0 when it keeps them all.
 */
export function predictPiCut(turns: readonly Turn[], keepTokens: number, estimate: Estimate): number {
  let tail = 0;
  for (let index = turns.length - 1; index >= 0; index--) {
    const { tokens, entries } = turns[index] as Turn;
    tail += tokens;
    if (tail < keepTokens) continue;
    // When a tool result crosses the line, Pi cuts after it if it can.
    const crossedByResult = tail - estimate(entries[0]?.messages[0] as Message) >= keepTokens;
    return crossedByResult ? Math.min(index + 1, turns.length - 1) : index;
  }
  return 0;
}
