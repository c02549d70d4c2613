export const CHARS_PER_TOKEN = 4;

/** What Pi's `estimateTokens` charges for an image. */
export const IMAGE_TOKENS = 1200;

/** Characters divided by four, rounded up, as in Pi's `estimateTokens`. */
export function countTokens(text: string): number {
  return Math.ceil(text.length / CHARS_PER_TOKEN);
}

const FILLER_LINE = "this line is plain filler and only takes up room in the context\n";

/** Lines of meaningless text of exactly `tokens` tokens. `ending` is the last line, and is never cut. */
export function fillerText(tokens: number, ending = ""): string {
  const room = tokens * CHARS_PER_TOKEN - ending.length;
  if (room <= 0) return ending;
  return `${"".padEnd(room - 1, FILLER_LINE)}${ending ? "\n" : "."}${ending}`;
}
