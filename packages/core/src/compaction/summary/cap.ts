import { clip, countTokens } from "../../transcript/text.ts";

/**
 * Holds a narrative to its budget, which a model may ignore. The longest section gives up its first lines, which are
 * most often its oldest, so that every heading stays and the end is not simply lost.
 */
export function capNarrative(text: string, tokens: number): string {
  let excess = countTokens(text) - tokens;
  if (excess <= 0) return text;
  const sections = text
    .split(/\n(?=#{1,3} )/)
    .map((section) => ({ lines: section.split("\n"), size: countTokens(section) }));
  while (excess > 0) {
    const [longest] = sections.filter(({ lines }) => lines.length > 2).sort((a, b) => b.size - a.size);
    const [line = ""] = longest?.lines.splice(1, 1) ?? [];
    if (!longest) break;
    // Rounded down, so that the sum is never more than was really freed.
    const freed = Math.max(0, countTokens(line) - 1);
    longest.size -= freed + 1;
    excess -= freed;
    // A paragraph of a narrative without headings is too much to give up for a few tokens.
    if (excess < -tokens / 10) longest.lines.splice(1, 0, shorten(line, -excess));
  }
  return shorten(sections.flatMap(({ lines }) => lines).join("\n"), tokens);
}

function shorten(text: string, tokens: number): string {
  let short = text;
  for (let half = tokens * 2; countTokens(short) > tokens; half = Math.floor(half * 0.9)) {
    if (half < 10) return "";
    short = clip(text, half, half);
  }
  return short;
}
