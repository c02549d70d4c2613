import { estimateTokens, type ProjectedSessionEntry } from "@earendil-works/pi-coding-agent";

export type Message = ProjectedSessionEntry["messages"][number];

/** What a cut keeps together: one message, or a reply with the results of its calls. */
export interface Turn {
  /** Of its first entry. */
  id: string;
  /** Of its first message: "user", "assistant", "custom", "bashExecution" or "branchSummary". */
  role: Message["role"];
  tokens: number;
  entries: ProjectedSessionEntry[];
}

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
    const role = entry.messages[0]?.role;
    if (!role || role === "system" || entry.sourceEntry.type === "compaction") continue;
    const tokens = entry.messages.reduce((sum, message) => sum + estimate(message), 0);
    turns.push({ id: entry.sourceEntry.id, role, tokens, entries: [entry] });
    if (role !== "toolResult") continue;
    // Anything that came between a call and its result stays with them.
    const [caller, ...rest] = turns.splice(turns.findLastIndex((turn) => turn.role === "assistant")) as [
      Turn,
      ...Turn[],
    ];
    for (const turn of rest) {
      caller.tokens += turn.tokens;
      caller.entries.push(...turn.entries);
    }
    turns.push(caller);
  }
  return turns;
}

export function tokensOf(turns: readonly Pick<Turn, "tokens">[]): number {
  return turns.reduce((sum, { tokens }) => sum + tokens, 0);
}

export function hasImages({ entries }: Pick<Turn, "entries">): boolean {
  const blocks = (message: Message) => ("content" in message && Array.isArray(message.content) ? message.content : []);
  return entries.some(({ messages }) =>
    messages.flatMap<{ type: string }>(blocks).some(({ type }) => type === "image"),
  );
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
