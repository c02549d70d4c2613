import { open, stat } from "node:fs/promises";

const BLOCK_BYTES = 1 << 20;
const NEWLINE = 10;

/**
 * Reads a file in blocks of whole lines, so that its size does not matter and the terminal gets its turn between them.
 * Only the last may lack its line end. A block is overwritten by the next.
 *
 * @param buffer To read many files into the same memory.
 */
export async function* lineBlocks(file: string, signal?: AbortSignal, buffer = blockBuffer()): AsyncGenerator<Buffer> {
  // Opening a pipe would wait for ever.
  if (!(await stat(file)).isFile()) throw new Error("not a file");
  const handle = await open(file);
  try {
    for (let filled = 0; ; ) {
      signal?.throwIfAborted();
      if (filled === buffer.length) buffer = Buffer.concat([buffer], filled * 2);
      const { bytesRead } = await handle.read(buffer, filled, buffer.length - filled);
      filled += bytesRead;
      if (filled === 0) return;
      const end = bytesRead ? buffer.lastIndexOf(NEWLINE, filled - 1) + 1 : filled;
      if (end > 0) yield buffer.subarray(0, end);
      buffer.copyWithin(0, end, filled);
      filled -= end;
    }
  } finally {
    await handle.close();
  }
}

export function blockBuffer(): Buffer {
  return Buffer.allocUnsafe(BLOCK_BYTES);
}

/** Each line by itself: one character outside Latin-1 would double the size of a block's text. */
export function* linesOf(block: Buffer): Generator<string> {
  for (let start = 0; start < block.length; ) {
    const end = block.indexOf(NEWLINE, start) + 1 || block.length;
    yield block.toString("utf8", start, end);
    start = end;
  }
}
