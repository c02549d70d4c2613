import { plainText } from "../host/user-text.ts";
import type { Excerpt, Recalled } from "./request.ts";

/** The excerpts as a person reads them, safe to draw. Unless `expanded`, each is cut to the line that matched. */
export function recalledLines({ excerpts, next }: Recalled, expanded: boolean): string[] {
  const lines = excerpts.flatMap((excerpt) => [heading(excerpt), ...quote(expanded ? excerpt.text : keyLine(excerpt))]);
  const [best] = excerpts;
  const more = best?.match === undefined ? next : best;
  if (more) lines.push(`Read on: /recall --id ${more.id} --offset ${more.offset}`);
  return lines.map(plainText);
}

function keyLine({ text, match = 0 }: Excerpt): string {
  const lead = text.slice(0, match).split("\n").at(-1) ?? "";
  const line = (lead.length > 30 ? `…${lead.slice(-30)}` : lead) + text.slice(match).split("\n", 1)[0];
  return (line.length > 140 ? `${line.slice(0, 140)}…` : line).trim().toWellFormed();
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
