import { fileURLToPath } from "node:url";
import type { Answer } from "../model/reply.ts";

/** An extension with one tool, `emit({ tokens, text, isError })`: output of a chosen size, with `text` last. */
export const emitTool: string = fileURLToPath(new URL("./emit.ts", import.meta.url));

/** The extension behind `pi.reload()`, `pi.navigate()` and `pi.editContext()`. */
export const sessionControl: string = fileURLToPath(new URL("./session-control.ts", import.meta.url));

/**
 * Replies for one prompt: `calls` calls of the `emit` tool, then `answer`. Each result has `tokens` tokens and ends
 * in `step 1 of 5`, `step 2 of 5` and so on.
 *
 * @example
 * box.model.onTurn(toolLoop({ calls: 30, tokens: 5000 }));
 */
export function toolLoop({ calls, tokens, answer = "done" }: { calls: number; tokens: number; answer?: string }) {
  const step = (_: unknown, index: number): Answer => ({
    toolCalls: [{ name: "emit", arguments: { tokens, text: `step ${index + 1} of ${calls}` } }],
  });
  return [...Array.from({ length: calls }, step), { text: answer }];
}
