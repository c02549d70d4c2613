import { contentText } from "@earendil-works/pi-ai";
import type { CompactionEntry, ExtensionContext, SessionEntry } from "@earendil-works/pi-coding-agent";
import { kindOfTool } from "../../transcript/tool-kinds.ts";
import type { Estimate, Message, Turn } from "./turns.ts";

/** What a few compactions remove. An agent that goes round its files comes back to older ones first. */
const LOOK_BACK_ENTRIES = 1000;
/** Nothing shows that an agent has done with its files, so each token of other work counts this much against them. */
const MOVING_ON = 1 / 2;

/**
 * Makes a function that measures how much of what has left the context the agent has fetched again since the latest
 * compaction, and not moved on from: by the same read or search, or by any call with an identical result. In Pi's estimate.
 */
export function createRefetchMeter(estimate: Estimate) {
  let removed: { by: string; keys: Set<string> } | undefined;
  const keysOf = new WeakMap<Message, string[]>();

  /** Each successful result, with what identifies it. Running the tests again is not fetching, if they say something new. */
  function* results(messages: Message[]) {
    let reply: Message | undefined;
    for (const message of messages) {
      if (message.role === "assistant") reply = message;
      if (message.role !== "toolResult" || message.isError || reply?.role !== "assistant") continue;
      let keys = keysOf.get(message);
      if (!keys) {
        const call = reply.content.find((block) => block.type === "toolCall" && block.id === message.toolCallId);
        const fetches = call?.type === "toolCall" && ["read", "search"].includes(kindOfTool(call.name));
        const text = message.content.every(({ type }) => type === "text") ? [contentText(message.content)] : [];
        keys = fetches ? [JSON.stringify([call.name, call.arguments]), ...text] : text;
        keysOf.set(message, keys);
      }
      yield { message, keys };
    }
  }

  return (ctx: ExtensionContext, compaction: CompactionEntry, branch: SessionEntry[], turns: Turn[]): number => {
    if (removed?.by !== compaction.id) {
      const gone = ctx.sessionManager.getBranch(compaction.firstKeptEntryId).slice(-LOOK_BACK_ENTRIES, -1);
      const messages = gone.flatMap((entry) => (entry.type === "message" ? entry.message : []));
      removed = { by: compaction.id, keys: new Set([...results(messages)].flatMap(({ keys }) => keys)) };
    }
    const tail = new Set(branch.slice(0, branch.indexOf(compaction)).map(({ id }) => id));
    const again = new Set<string>();
    let [refetched, other] = [0, 0];
    for (const turn of turns.slice(turns.findLastIndex(({ id }) => tail.has(id)) + 1)) {
      const messages = turn.entries.flatMap((entry) => entry.messages);
      for (const message of messages) other += estimate(message);
      for (const { message, keys } of results(messages)) {
        const key = keys.find((one) => removed?.keys.has(one));
        if (!key || again.has(key)) continue;
        again.add(key);
        refetched += estimate(message);
        other -= estimate(message);
      }
      // Inside a run, the other work may be more files that are needed together, up to as much again as was compacted.
      if (endsRun(turn) || other > compaction.tokensBefore)
        [refetched, other] = [Math.max(0, refetched - other * MOVING_ON), 0];
    }
    // One result, however large, is no sign of going round.
    return again.size > 1 ? refetched : 0;
  };
}

function endsRun({ entries: [first, result] }: Turn): boolean {
  const reply = first?.messages[0];
  return !result && reply?.role === "assistant" && (reply.stopReason === "stop" || reply.stopReason === "aborted");
}
