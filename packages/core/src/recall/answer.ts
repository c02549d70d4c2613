import { RECORD_TAG } from "../transcript/summary-format.ts";
import { countTokens, escapeTags } from "../transcript/text.ts";
import { type Document, textOf } from "./document.ts";
import { endNear, excerpt, passage } from "./excerpt.ts";
import { imagesFrom, maxImages } from "./images.ts";
import type { Hit } from "./rank.ts";
import type { Recalled } from "./request.ts";
import { groupSimilar, lineOf } from "./similar.ts";

const MAX_HITS = 6;
const MAX_SIMILAR_IDS = 4;
const EXCERPT_LENGTH = 480;
/** The entry that others are listed around gets this many times their room. */
const FOCUS_SHARE = 3;
const TAG = "recalled";

/** The most tokens that the text of an answer may take. */
export function answerBudget(contextWindow?: number): number {
  return Math.max(600, Math.min(4000, Math.floor((contextWindow || Number.POSITIVE_INFINITY) * 0.04)));
}

/** As many different hits as fit, and after them the one line in which a folded hit differs. */
export function searchAnswer(summary: string, hits: Hit[], budget: number): Recalled {
  const groups = groupSimilar(hits).slice(0, MAX_HITS);
  const variants = groups.flatMap((group) => group.variants).slice(0, MAX_HITS / 2);
  return largestThatFits(budget, groups.length + variants.length, (count, size) => {
    const passages = groups.map(({ hit, similar }) => {
      const similarIds = similar.slice(0, MAX_SIMILAR_IDS).map(({ document }) => document.id);
      return { ...passage(hit, size), ...(similarIds.length > 0 && { similarIds }) };
    });
    const lines = variants.map((hit) => {
      const line = excerpt(hit.document, hit.text, ...lineOf(hit));
      return { ...line, match: hit.span.start - line.offset };
    });
    return { summary, excerpts: [...passages, ...lines].slice(0, count) };
  });
}

/** The start of each entry, oldest first. Those farthest from `focus` go first when there is no room. */
export function listAnswer(summary: string, documents: Document[], focus: number, budget: number): Recalled {
  const entries = documents.map((document, at) => ({ document, text: textOf(document.items), at }));
  const nearestFirst = entries.toSorted((a, b) => Math.abs(a.at - focus) - Math.abs(b.at - focus));
  return largestThatFits(budget, entries.length, (count, size) => {
    const shown = nearestFirst.slice(0, count).sort((a, b) => a.at - b.at);
    const excerpts = shown.map(({ document, text, at }) =>
      excerpt(document, text, 0, endNear(text, 0, at === focus ? size * FOCUS_SHARE : size)),
    );
    return { summary: count < entries.length ? `${summary} Only ${count} fit.` : summary, excerpts, listed: true };
  });
}

export function pageAnswer(document: Document, offset: number, budget: number): Recalled {
  const text = textOf(document.items);
  if (offset > 0 && offset >= text.length) {
    throw new Error(`Offset ${offset} is past the end of entry ${document.id}, which has ${text.length} characters.`);
  }
  // An image that is one too many starts the next page.
  const stop = imagesFrom(document, text, offset)[maxImages(budget)]?.at || text.length;
  for (let size = budget * 4; ; size = Math.floor(size * 0.9)) {
    const page = excerpt(document, text, offset, Math.min(stop, endNear(text, offset, size)));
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
  const blocks = excerpts.map((one) => {
    const attributes = Object.entries({
      id: one.id,
      source: one.source.replaceAll('"', "'").replaceAll("<", "&lt;"),
      offset: String(one.offset),
      length: String(one.length),
      in_context: one.inContext,
      images: one.imageCount,
      output_ids: one.outputIds.join(" "),
      similar_ids: one.similarIds?.join(" "),
    }).flatMap(([name, value]) => (value ? `${name}="${value}"` : []));
    return `<${TAG} ${attributes.join(" ")}>\n${escapeTags(one.text, [TAG, RECORD_TAG])}\n</${TAG}>`;
  });
  return [summary, ...blocks, ...(next ? [`Continue with ${JSON.stringify(next)}.`] : [])].join("\n");
}

/** Excerpts get shorter, down to half their length, before there are fewer; and shorter still before fewer than three. */
function largestThatFits(budget: number, most: number, answer: (count: number, size: number) => Recalled): Recalled {
  for (let count = most, size = EXCERPT_LENGTH; ; ) {
    const tried = answer(count, size);
    if (fits(tried, budget) || (count <= 1 && size < 60)) return tried;
    if (count > 1 && size < (count > 3 ? EXCERPT_LENGTH / 2 : 60)) count--;
    else size = Math.floor(size * 0.8);
  }
}

function fits(answer: Recalled, budget: number): boolean {
  return countTokens(answerText(answer)) <= budget;
}
