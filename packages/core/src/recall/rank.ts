import { parseSkillBlock } from "@earendil-works/pi-coding-agent";
import { type Document, foldedTexts, type Hit, textOf } from "./document.ts";
import { contains, containsWhole, findAll, toNeedle } from "./folded-text.ts";
import { createLocator, type Term } from "./locate.ts";
import type { Query } from "./query.ts";
import { withoutNumbers } from "./similar.ts";

/** How many entries are read in full, to see how close together their matches are. */
const FINALISTS = 30;
/** How many entries the finalists are picked from, passing over repeats and matches in another case. */
const SEMIFINALISTS = 300;
/** How many entries that the model can still see may come before a compacted one. */
const LEADING_IN_CONTEXT = 2;
/** A skill speaks of everything that a task may involve, and says nothing of what happened. */
const SKILL_WEIGHT = 0.3;

/** How an entry holds the query. A better kind of match wins whatever the scores. */
const Match = { words: 0, insideName: 1, exact: 2 } as const;

interface Candidate {
  document: Document;
  folded: string;
  match: number;
  score: number;
  sameCase: boolean;
  /** A better candidate has the phrase in the same words, as the results of many edits to one file do. */
  repeat: boolean;
  /** Position in the history. */
  age: number;
}

/** How often the query's terms occur in entries that were scanned, and are mostly not among those to rank. */
export interface Frequencies {
  entries: number;
  /** In the order of the terms. */
  holders: number[];
}

/** The best entries in order, and how many hold the query as it stands. */
export function rank(documents: Document[], query: Query, elsewhere?: Frequencies): { hits: Hit[]; exact: number } {
  const { terms, candidates } = findCandidates(documents, query, elsewhere);
  // In a pasted line the quotes are the line's own, so a near miss is still worth showing.
  if (!candidates.length && query.required.some((text) => text !== query.phrase)) {
    return rank(documents, { ...query, required: [] }, elsewhere);
  }
  const locate = createLocator(query.phrase, [...terms, ...query.required.map((text) => ({ text, weight: 1 }))]);
  const finalists = [false, true]
    .flatMap((inContext) =>
      shortlist(
        candidates.filter((one) => one.document.inContext === inContext),
        query,
      ),
    )
    .map((candidate) => {
      const text = textOf(candidate.document);
      const { span, closeness } = locate(text, candidate.match > Match.words);
      const hit = { ...candidate, text, span };
      return { ...hit, score: candidate.score * closeness ** 2 * (isInSkill(hit) ? SKILL_WEIGHT : 1) };
    })
    .filter(({ match, score }) => match > Match.words || score > 0)
    .sort(byRank);

  const visible = finalists.filter(({ document }) => document.inContext).slice(LEADING_IN_CONTEXT);
  return {
    hits: [...finalists.filter((hit) => !visible.includes(hit)), ...visible],
    exact: candidates.filter(({ match }) => match > Match.words).length,
  };
}

function findCandidates(documents: Document[], query: Query, elsewhere?: Frequencies) {
  const texts = foldedTexts(documents);
  const phrase = toNeedle(query.phrase);
  const holdersOf = (words: string[]) => findAll(texts, words.map(toNeedle));
  const [withPhrase, withWord = []] = holdersOf(query.word ? [query.phrase, query.word] : [query.phrase]);
  const words = query.terms.map(({ text }) => text);
  const withTerm = withWord.length ? words.map((word) => (word === query.word ? withWord : [])) : holdersOf(words);
  const { terms, coverage } = weighTerms(query, withTerm, texts.length, elsewhere);
  const hasPhrase = new Set(withPhrase);
  const required = query.required.map(toNeedle);
  // An entry with a small share of what the best one has is noise.
  const floor = required.length ? 0 : Math.max(coverage.reduce((a, b) => Math.max(a, b), 0) * 0.4, Number.MIN_VALUE);
  const candidates: Candidate[] = [];
  documents.forEach((document, position) => {
    const folded = texts[position] as string;
    const covered = coverage[position] as number;
    let match: number = Match.words;
    if (hasPhrase.has(position)) match = containsWhole(folded, phrase) ? Match.exact : Match.insideName;
    else if (covered < floor || !required.every((needle) => contains(folded, needle))) return;
    const relevance = match === Match.words ? covered ** 2 : actsOnFile(document, query.phrase) ? 2 : 1;
    const score = relevance * prior(document, folded.length);
    const age = documents.length - position;
    candidates.push({ document, folded, match, score, sameCase: false, repeat: false, age });
  });
  return { terms, candidates };
}

/** Weighs rare terms above common ones, and adds up the weight that each document holds. */
function weighTerms(query: Query, found: number[][], count: number, elsewhere?: Frequencies) {
  const coverage = new Float64Array(count);
  const terms = query.terms.flatMap(({ text, weight }, at): Term[] => {
    const holders = found[at] ?? [];
    if (holders.length === 0) return [];
    const share = weight * rarity(holders.length + (elsewhere?.holders[at] ?? 0), count + (elsewhere?.entries ?? 0));
    for (const position of holders) coverage[position] = (coverage[position] as number) + share;
    return [{ text, weight: share }];
  });
  return { terms, coverage };
}

export function rarity(holders: number, entries: number): number {
  return Math.log(1 + entries / holders);
}

/** A long entry holds words by chance. */
export function brevity(bytes: number): number {
  return 1 / (1 + 0.15 * Math.log(1 + bytes / 1000));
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

/** What was said, and what failed, is looked for more than other tool traffic. */
function prior({ items: [item], inContext }: Document, bytes: number): number {
  const failed = item && "isError" in item && item.isError;
  const kind = item?.kind === "user" ? 1.25 : item?.kind === "agent" || failed ? 1.1 : 1;
  return kind * (inContext ? 0.6 : 1) * brevity(bytes);
}

function shortlist(candidates: Candidate[], { phrase }: Query): Candidate[] {
  const best = candidates.sort(byRank).slice(0, SEMIFINALISTS);
  const seen = new Set<string>();
  const needle = toNeedle(phrase).bytes;
  let found = 0;
  for (const candidate of best) {
    if (seen.size >= FINALISTS && (candidate.match === Match.words || found >= FINALISTS)) break;
    const key = candidate.match > Match.words ? wordsAround(candidate.folded, needle) : candidate.folded;
    candidate.repeat = seen.has(key);
    seen.add(key);
    candidate.sameCase = candidate.match > Match.words && textOf(candidate.document).includes(phrase);
    if (candidate.sameCase && !candidate.repeat) found++;
  }
  return best.sort(byRank).slice(0, FINALISTS);
}

/** Numbers are evened out before the final cut, since their lengths would move it. */
function wordsAround(bytes: string, needle: string): string {
  const at = bytes.indexOf(needle);
  const before = withoutNumbers(bytes.slice(Math.max(0, at - 200), at));
  return before.slice(-100) + withoutNumbers(bytes.slice(at, at + needle.length + 200)).slice(0, needle.length + 100);
}

function byRank(a: Candidate, b: Candidate): number {
  return (
    b.match - a.match ||
    (a.match > Match.words ? Number(a.document.inContext) - Number(b.document.inContext) : 0) ||
    Number(b.sameCase) - Number(a.sameCase) ||
    Number(a.repeat) - Number(b.repeat) ||
    b.score - a.score ||
    a.age - b.age
  );
}
