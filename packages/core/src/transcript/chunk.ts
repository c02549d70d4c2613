import { type Block, renderBlocks } from "./render.ts";
import { countTokens } from "./text.ts";

/**
 * Packs blocks into chunks of at most `maxTokens`, in order, each character exactly once. Chunks fill from the start,
 * so a transcript that has grown gives the same leading chunks again and their summaries can be reused.
 */
export function chunkBlocks(blocks: readonly Block[], maxTokens: number): Block[][] {
  const chunks: Block[][] = [];
  let room = 0;
  for (const piece of blocks.flatMap((whole) => split(whole, maxTokens))) {
    const tokens = sizeOf([piece]);
    if (tokens > room) {
      chunks.push([]);
      room = maxTokens;
    }
    chunks.at(-1)?.push(piece);
    room -= tokens;
  }
  return chunks;
}

export function sizeOf(blocks: readonly Block[]): number {
  return blocks.reduce((sum, one) => sum + countTokens(renderBlocks([one])), 0);
}

function split(block: Block, maxTokens: number): Block[] {
  const { text } = block;
  if (text.length < 4 || sizeOf([block]) <= maxTokens) return [block];
  let middle = text.length >> 1;
  if ((text.codePointAt(middle - 1) ?? 0) > 0xffff) middle++;
  return [text.slice(0, middle), text.slice(middle)].flatMap((half) => split({ ...block, text: half }, maxTokens));
}
