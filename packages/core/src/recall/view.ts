import { plainText } from "../host/user-text.ts";
import type { Excerpt, Recalled } from "./request.ts";

/** The excerpts as a person reads them, safe to draw. Unless `expanded`, only where the best three come from. */
export function recalledLines({ excerpts, next }: Recalled, expanded: boolean): string[] {
  const lines = expanded
    ? excerpts.flatMap((excerpt) => [heading(excerpt), ...quote(excerpt.text)])
    : excerpts.slice(0, 3).map(heading);
  const more = next ?? excerpts.find(({ text, length }) => text.length < length && excerpts.length > 1);
  if (expanded && more) lines.push(`Read on: /recall --id ${more.id} ${more.offset}`);
  return lines.map(plainText);
}

function heading({ id, offset, source, outputIds, inContext }: Excerpt): string {
  const outputs = outputIds.length > 0 && `output in ${outputIds.join(", ")}`;
  return [offset ? `${id} at ${offset}` : id, source, outputs, inContext && "still in context"]
    .filter(Boolean)
    .join(" · ");
}

/** The bar keeps an entry's text from passing for a heading. */
function quote(text: string): string[] {
  return text
    .trimEnd()
    .split("\n")
    .map((line) => `│ ${line}`);
}
