import { parseSkillBlock } from "@earendil-works/pi-coding-agent";
import { type Document, type Hit, textOf } from "./document.ts";
import { densest, patternOf, phraseFinder, type Term } from "./locate.ts";
import type { Query } from "./query.ts";

/** Enough that the reruns of one command, which are folded later, leave room for other hits. */
const MAX_EXACT = 300;
/** How many other entries are read in full, to see how close together their matches are. */
const MAX_NEAR = 30;
/** An entry with less than this share of the terms that the best one has is noise. */
const NOISE = 0.4;
/** How many entries that the model can still see may come before a compacted one. */
const LEADING_IN_CONTEXT = 2;
/** A skill speaks of everything that a task may involve, and says nothing of what happened. */
const SKILL_WEIGHT = 0.3;

interface Candidate extends Hit {
  /** From `phraseFinder`. 0 if it has only some of the query's terms. */
  exactness: number;
  score: number;
}

/** How often the query's terms occur in entries that were scanned, and are mostly not among those to rank. */
export interface Frequencies {
  entries: number;
  /** In the order of the terms. */
  holders: number[];
}

/** The best entries in order, and how many hold the query as it stands. */
export function rank(documents: Document[], query: Query, elsewhere?: Frequencies): { hits: Hit[]; exact: number } {
  const texts = documents.map(textOf);
  const { terms, coverage } = weighTerms(texts, query, elsewhere);
  const findPhrase = phraseFinder(query.phrase);
  const quoted = query.required.map((text) => ({ pattern: patternOf(text), weight: 1 }));
  const floor = quoted.length ? 0 : Math.max(coverage.reduce((a, b) => Math.max(a, b), 0) * NOISE, Number.MIN_VALUE);

  const exact: Candidate[] = [];
  // Of entries with the same text, the newest.
  const near = new Map<string, Candidate>();
  documents.forEach((document, at) => {
    const [text = "", covered = 0] = [texts[at], coverage[at]];
    const { span, exactness } = findPhrase(text);
    const relevance = exactness ? (actsOnFile(document, query.phrase) ? 2 : 1) : covered ** 2;
    const score = relevance * brevity(text.length) * interest(document);
    const candidate = { document, text, span, exactness, score };
    if (exactness) exact.push(candidate);
    else if (covered >= floor && quoted.every(({ pattern }) => pattern.test(text))) near.set(text, candidate);
  });
  // In a pasted line the quotes are the line's own, so a near miss is still worth showing.
  if (exact.length + near.size === 0 && query.required.some((text) => text !== query.phrase)) {
    return rank(documents, { ...query, required: [] }, elsewhere);
  }

  const best = (candidates: Candidate[], most: number) => candidates.toReversed().sort(byRank).slice(0, most);
  const located = best([...near.values()], MAX_NEAR).map((candidate) => {
    const { span, weight } = densest(candidate.text, [...terms, ...quoted]);
    return { ...candidate, span, score: candidate.score * weight ** 2 };
  });
  const ranked = [...best(exact, MAX_EXACT), ...located]
    .map((hit) => (isInSkill(hit) ? { ...hit, score: hit.score * SKILL_WEIGHT } : hit))
    .sort(byRank);
  const late = new Set(ranked.filter(({ document }) => document.inContext).slice(LEADING_IN_CONTEXT));
  return { hits: [...ranked.filter((hit) => !late.has(hit)), ...late], exact: exact.length };
}

/** Weighs rare terms above common ones, and adds up the weight that each text holds. */
function weighTerms(texts: string[], query: Query, elsewhere?: Frequencies) {
  const coverage = texts.map(() => 0);
  const word = query.word && patternOf(query.word);
  const hasWord = word && texts.some((text) => word.test(text));
  const terms = query.terms.flatMap(({ text, weight }, term): Term[] => {
    if (hasWord && text !== query.word) return [];
    const pattern = patternOf(text);
    const holders = [...texts.keys()].filter((at) => pattern.test(texts[at] as string));
    if (holders.length === 0) return [];
    const others = elsewhere?.holders[term] ?? 0;
    const share = weight * rarity(holders.length + others, texts.length + (elsewhere?.entries ?? 0));
    for (const at of holders) coverage[at] = (coverage[at] as number) + share;
    return [{ pattern, weight: share }];
  });
  return { terms, coverage };
}

export function rarity(holders: number, entries: number): number {
  return Math.log(1 + entries / holders);
}

/** A long entry holds words by chance. */
export function brevity(length: number): number {
  return 1 / (1 + 0.15 * Math.log(1 + length / 1000));
}

/** What was said, and what failed, is looked for more than other tool traffic. */
function interest({ items: [item] }: Document): number {
  const failed = item && "isError" in item && item.isError;
  return item?.kind === "user" ? 1.25 : item?.kind === "agent" || failed ? 1.1 : 1;
}

/** Pi puts a skill before the user's own words, or the agent reads its file. */
function isInSkill({ document: { items, call }, text, span }: Hit): boolean {
  if (items[0]?.kind !== "user") return typeof call?.args.path === "string" && call.args.path.endsWith("SKILL.md");
  const skill = parseSkillBlock(text);
  return skill !== null && span.start < text.length - (skill.userMessage?.length ?? 0);
}

/** The call that read or wrote a file says more about it than the lists that name it. */
function actsOnFile({ items }: Document, path: string): boolean {
  return items.some(
    (item) => item.kind === "call" && typeof item.args.path === "string" && item.args.path.endsWith(path),
  );
}

/** What the model cannot see comes first, unless the other is exact and it is not. */
function byRank(a: Candidate, b: Candidate): number {
  return (
    Math.sign(b.exactness) - Math.sign(a.exactness) ||
    Number(a.document.inContext) - Number(b.document.inContext) ||
    b.exactness - a.exactness ||
    b.score - a.score
  );
}
