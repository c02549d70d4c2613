import { IMAGE_TOKENS } from "../tokens.ts";
import { type Segment, segmentsOf } from "./prefix-cache.ts";
import type { Exchange } from "./respond.ts";

/** The one place in which a local server works, as `llama-server -np 1` has. */
export interface Slot {
  /** Waits for the requests ahead to end, then reads this one in place of the last. Rejects if the client has left. */
  take(exchange: Exchange): Promise<void>;
}

export function createSlot(): Slot {
  let held: Segment[] = [];
  let free: Promise<unknown> = Promise.resolve();
  return {
    async take({ request, model, signal }) {
      signal.throwIfAborted();
      const ahead = free;
      const ended = new Promise((resolve) => signal.addEventListener("abort", resolve));
      free = ahead.then(() => ended);
      await ahead;
      signal.throwIfAborted();
      const segments = segmentsOf(request);
      request.readTokens = request.inputTokens - sharedTokens(held, segments, model.countTokens);
      held = segments;
    },
  };
}

/** The server compares tokens, not messages, so what two requests share may end inside a message. */
function sharedTokens(held: Segment[], sent: Segment[], countTokens: (text: string) => number): number {
  let tokens = 0;
  for (const [index, { role, text, images }] of sent.entries()) {
    const old = held[index];
    if (old?.role !== role) break;
    if (old.text !== text || old.images !== images) {
      let length = 0;
      while (length < text.length && text[length] === old.text[length]) length++;
      return tokens + countTokens(text.slice(0, length));
    }
    tokens += countTokens(text) + images * IMAGE_TOKENS;
  }
  return tokens;
}
