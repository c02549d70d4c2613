import { definedName } from "../collect/definitions.ts";
import { linesOf, type Piece } from "./gist.ts";

const INTERJECTION =
  /^(?:perfect|great|good|excellent|right|ok(?:ay)?|ah|aha|i see(?: the issue)?|found it|got it|you're (?:absolutely )?right|good (?:catch|point|idea|thinking))[.!]$/i;
const ANNOUNCEMENT =
  /^(?:(?:now|next|first|ok(?:ay)?|good|great|perfect|actually|but),? ){0,2}(?:let me|let's|i'll|i will|i need to)\b/i;
const FINDING =
  /\b(?:because|cause[ds]?|issue|problem|bug|fix(?:ed)?|instead|decid\w+|found|turns out|should|must|not|never|next|remain\w*|todo)\b|n't\b/i;
const SPECIFIC = /`|\d|\w[./_]\w|[a-z][A-Z]/;
const NUMBERING = /^\W{0,4}(?:Option )?(?:\d{1,2}|[A-Ea-e])[.):]/;
const MARKUP =
  /^(?:#+|[-*•]) |\*\*(?=[^\s*/][^*]{0,200}\*\*)|(?<=\*\*[^*]{0,200}[^\s*/])\*\*|!?\[(?=[^\]]{0,200}\]\()|\]\([^)\s]{0,300}\)/g;
const FENCE = "\0fence";

/**
 * What matters most in a text: a reply's findings, a document's outline, the question that the user went on to answer,
 * or the options that the user chose from.
 */
export type Focus = "findings" | "outline" | "question" | "options";

export function prosePieces(text: string, focus: Focus = "findings"): Piece[] {
  const asks = focus === "question" || focus === "options";
  let inCode = false;
  const pieces = linesOf(text.replace(/^[ \t]*```.*$/gm, FENCE)).flatMap((raw) => {
    if (raw === FENCE) inCode = !inCode;
    if (raw === FENCE) return [];
    if (inCode) return [{ text: raw, score: definedName(raw) ? 2.2 : 1.8 }];
    const isHeading = /^#+ |^\*\*[^*]+\*\*:?$/.test(raw);
    return sentencesOf(raw.replace(MARKUP, "")).map((sentence, index) => {
      const words = sentence.replace(NUMBERING, "");
      let score = 2.4 + Number(FINDING.test(words)) + Number(SPECIFIC.test(words)) + (index === 0 ? 0.3 : 0);
      if (isHeading) score = focus === "outline" ? score + 2.5 : score - 0.7;
      if (focus === "options" && words !== sentence) score += 4;
      if (isFiller(sentence)) score = INTERJECTION.test(sentence) ? 0 : 0.9;
      if (asks && /[?？]/.test(sentence)) score += 5;
      return { text: sentence.replaceAll("`", ""), score };
    });
  });
  const said = pieces.filter(({ score }) => score > 0);
  return (said.length > 0 ? said : pieces).map(({ text, score }, index, { length }) => {
    const ends = score < 1 ? 0 : index < 2 ? 2 : index === length - 1 ? 1 : 0;
    return { text, score: score + ends + (asks ? (index + 1) / length : 1 - index / length) * 0.8 };
  });
}

/** What a reply says besides announcing the next call. */
export function substanceOf(text: string): string {
  if (text.length > 400) return text;
  const said = text
    .trim()
    .split("\n")
    .flatMap(sentencesOf)
    .filter((sentence) => !isFiller(sentence))
    .join(" ")
    .trim();
  return said.length < 70 && said.endsWith(":") ? "" : said;
}

function isFiller(sentence: string): boolean {
  return (
    INTERJECTION.test(sentence) ||
    (ANNOUNCEMENT.test(sentence) && sentence.length < 110 && !/because|instead|since|so that|;/.test(sentence))
  );
}

function sentencesOf(line: string): string[] {
  return line.split(/(?<=[^\d\s][.!?。]) (?=[^a-z])/);
}
