import { countTokens, fillerText, type ModelRequest } from "@pi-compact-kit/testkit";

/** What Pi's own summaries come to, and how long one takes. */
export const SUMMARY_TOKENS = 2000;
export const SUMMARY_MS = 45_000;
export const TOKENS_PER_WORD = 1.4;
/** However many words it is allowed, a model has no more to say than this share of what it read. */
const LARGEST_SHARE = 1 / 5;

/** The reply to a summary request, as long as that asks for, and numbered so that it can be traced. */
export function standIn({ index, text, inputTokens, maxTokens = Infinity }: ModelRequest) {
  const instructions = text.replace(/<conversation>\n.*<\/conversation>/s, "");
  const limits = Array.from(instructions.matchAll(/at most (\d[\d,]*) words/gi), ([, words = ""]) =>
    Number(words.replaceAll(",", "")),
  );
  const wanted =
    limits.length > 0 ? Math.min(Math.max(...limits) * TOKENS_PER_WORD, inputTokens * LARGEST_SHARE) : SUMMARY_TOKENS;
  const tokens = Math.round(Math.min(wanted, maxTokens));
  const opening = `Stand-in summary #${index + 1}. No model read this conversation.\n`;
  return {
    text: opening + fillerText(tokens - countTokens(opening)),
    tokens,
    ms: Math.round((tokens / SUMMARY_TOKENS) * SUMMARY_MS),
  };
}

/** The indexes of the stand-in summaries in a text. */
export function summariesIn(text: string): number[] {
  return Array.from(text.matchAll(/Stand-in summary #(\d+)\./g), ([, number]) => Number(number) - 1);
}
