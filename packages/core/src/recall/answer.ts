import { RECORD_TAG } from "../transcript/summary-format.ts";
import { countTokens, escapeTags } from "../transcript/text.ts";
import { type Document, sourceOf, textOf } from "./document.ts";
import type { Hit } from "./rank.ts";
import type { Excerpt, Recalled } from "./request.ts";

const MAX_HITS = 6;
const EXCERPT_LENGTH = 480;
const MAX_OUTPUT_IDS = 8;
const TAG = "recalled";

/** The most tokens that an answer may take. */
export function answerBudget(contextWindow?: number): number {
  return Math.max(600, Math.min(4000, Math.floor((contextWindow || Number.POSITIVE_INFINITY) * 0.04)));
}

/** As many hits as fit. Excerpts get shorter before there are fewer than three. */
export function searchAnswer(summary: string, hits: Hit[], budget: number): Recalled {
  const answer = (count: number, size: number) => ({
    summary,
    excerpts: hits.slice(0, count).map((hit) => {
      const found = around(hit, size);
      return { ...found, match: hit.span.start - found.offset };
    }),
  });
  let count = MAX_HITS;
  let size = EXCERPT_LENGTH;
  while (count > 1 && !fits(answer(count, size), budget)) {
    if (count > 3 || size < 60) count--;
    else size = Math.floor(size * 0.8);
  }
  return answer(count, size);
}

export function pageAnswer(document: Document, offset: number, budget: number): Recalled {
  const text = textOf(document.items);
  if (offset > 0 && offset >= text.length) {
    throw new Error(`Offset ${offset} is past the end of entry ${document.id}, which has ${text.length} characters.`);
  }
  for (let size = budget * 4; ; size = Math.floor(size * 0.9)) {
    const page = excerpt(document, text, offset, offset + size);
    const end = page.offset + page.text.length;
    const answer = {
      summary: `Characters ${page.offset} to ${end} of ${text.length}.`,
      excerpts: [page],
      ...(end < text.length && { next: { id: document.id, offset: end } }),
    };
    if (fits(answer, budget) || size < 20) return answer;
  }
}

/** An answer as a model reads it. An entry's text cannot close its tag or open another. */
export function answerText({ summary, excerpts, next }: Recalled): string {
  const blocks = excerpts.map(({ id, source, inContext, outputIds, offset, length, text }) => {
    const label = source.replaceAll('"', "'").replaceAll("<", "&lt;");
    const outputs = outputIds.length ? ` output_ids="${outputIds.join(" ")}"` : "";
    const place = `offset="${offset}" length="${length}"${inContext ? ' in_context="true"' : ""}`;
    return `<${TAG} id="${id}" source="${label}" ${place}${outputs}>\n${escapeTags(text, [TAG, RECORD_TAG])}\n</${TAG}>`;
  });
  return [summary, ...blocks, ...(next ? [`Continue with ${JSON.stringify(next)}.`] : [])].join("\n");
}

function fits(answer: Recalled, budget: number): boolean {
  return countTokens(answerText(answer)) <= budget;
}

/** The match with what leads up to it and follows it, from the start of a line where one is near. */
function around({ document, text, span }: Hit, size: number): Excerpt {
  if (text.length <= size) return excerpt(document, text, 0, size);
  const earliest = Math.max(0, span.start - Math.floor(Math.max(0, size - (span.end - span.start)) / 3));
  const start = earliest && earliest + text.slice(earliest, span.start).indexOf("\n") + 1;
  const lineEnd = start + text.slice(start, start + size).lastIndexOf("\n");
  const wholeLines = start + size < text.length && lineEnd >= Math.max(span.end, start + size * 0.7);
  return excerpt(document, text, start, wholeLines ? lineEnd : start + size);
}

function excerpt(document: Document, text: string, start: number, end: number): Excerpt {
  // Providers refuse half a surrogate pair.
  const whole = (at: number) => ((text.codePointAt(at - 1) ?? 0) > 0xffff ? at - 1 : at);
  const { id, inContext } = document;
  const offset = whole(start);
  return {
    id,
    source: sourceOf(document),
    outputIds: document.outputIds.slice(0, MAX_OUTPUT_IDS),
    inContext,
    text: text.slice(offset, whole(end)),
    offset,
    length: text.length,
  };
}
