import { plainText } from "../host/index.ts";
import type { Excerpt, Recalled } from "./request.ts";

/** The excerpts as a person reads them, safe to draw. Unless `expanded`, each is cut to the line that matched. */
export function recalledLines(recalled: Recalled, expanded: boolean): string[] {
  return [...recalled.excerpts.flatMap((one) => excerptLines(one, expanded)), ...nextSteps(recalled).map(plainText)];
}

/** A heading, after a line for the session if it is an earlier one, and the quoted text. */
export function excerptLines(excerpt: Excerpt, expanded: boolean): string[] {
  const { session } = excerpt;
  const past = session ? [`Past session, ${localTime(session.time).slice(0, 10)}: ${session.name}`] : [];
  return [...past, heading(excerpt), ...quote(expanded ? excerpt.text : keyLine(excerpt))].map(plainText);
}

function nextSteps({ excerpts: [first], next, listed }: Recalled): string[] {
  if (!first) return [];
  if (listed) return [`Earlier: /recall --around ${first.id}`, "Read one: /recall --id ID"];
  const isHit = first.match !== undefined;
  const more = isHit ? first : next;
  return [
    ...(more ? [`Read on: /recall --id ${more.id} --offset ${more.offset}`] : []),
    ...(isHit ? [`Before and after: /recall --around ${first.id}`] : []),
  ];
}

function keyLine({ text, match }: Excerpt): string {
  const lead =
    text
      .slice(0, match ?? 0)
      .split("\n")
      .at(-1) ?? "";
  // With no match to point at, the first line alone may be just a tool's name.
  const rest = match === undefined ? text.replace(/\s+/g, " ") : text.slice(match).split("\n", 1)[0];
  const line = (lead.length > 30 ? `…${lead.slice(-30).replace(/^\S{1,12} /, "")}` : lead) + rest;
  const width = match === undefined ? 74 : 140;
  return (line.length > width ? `${line.slice(0, width).replace(/ \S{0,20}$/, "")}…` : line).trim().toWellFormed();
}

function heading({ id, offset, time, source, outputIds, similarIds, imageCount, inContext }: Excerpt): string {
  return [
    offset ? `${id} at ${offset}` : id,
    localTime(time),
    source,
    imageCount && `${imageCount} ${imageCount === 1 ? "image" : "images"}`,
    outputIds.length > 0 && `output in ${outputIds.join(", ")}`,
    similarIds && `similar in ${similarIds.join(", ")}`,
    inContext && "still in context",
  ]
    .filter(Boolean)
    .join(" · ");
}

/** A card stays in the session, where "an hour ago" would turn false. */
export function localTime(time = ""): string {
  const date = new Date(time);
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return shifted.toJSON()?.slice(0, 16).replace("T", " ") ?? "";
}

/** The bar keeps an entry's text from passing for a heading. */
function quote(text: string): string[] {
  return text
    .trimEnd()
    .split("\n")
    .map((line) => `│ ${line}`);
}
