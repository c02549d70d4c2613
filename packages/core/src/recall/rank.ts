import { type Document, textOf } from "./document.ts";
import { contains, containsWhole, findAll, toNeedle } from "./folded-text.ts";
import { createLocator, type Span, type Term } from "./locate.ts";
import type { Query } from "./query.ts";
import { withoutNumbers } from "./similar.ts";

/** How many entries are read in full, to see how close together their matches are. */
const FINALISTS = 30;
/** How many entries the finalists are picked from, passing over repeats and matches in another case. */
const SEMIFINALISTS = 300;
/** How many entries that the model can still see may come before a compacted one. */
const LEADING_IN_CONTEXT = 2;

/** A term in this many entries is slow to count exactly, and weighs too little for that to matter. */
const COMMON = 500;

/** How an entry holds the query. A better kind of match wins whatever the scores. */
const Match = { words: 0, insideName: 1, exact: 2 } as const;

interface Candidate {
  document: Document;
  match: number;
  score: number;
  sameCase: boolean;
  /** A better candidate has the phrase in the same words, as the results of many edits to one file do. */
  repeat: boolean;
  /** Position in the history. */
  age: number;
}

export interface Hit {
  document: Document;
  text: string;
  span: Span;
}

/** The best entries in order, and how many hold the query as it stands. */
export function rank(documents: Document[], query: Query): { hits: Hit[]; exact: number } {
  const { terms, candidates } = findCandidates(documents, query);
  // In a pasted line the quotes are the line's own, so a near miss is still worth showing.
  if (!candidates.length && query.required.some((text) => text !== query.phrase)) {
    return rank(documents, { ...query, required: [] });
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
      const text = textOf(candidate.document.items);
      const { span, closeness } = locate(text, candidate.match > Match.words);
      return { ...candidate, text, span, score: candidate.score * closeness ** 2 };
    })
    .filter(({ match, score }) => match > Match.words || score > 0)
    .sort(byRank);

  const visible = finalists.filter(({ document }) => document.inContext).slice(LEADING_IN_CONTEXT);
  return {
    hits: [...finalists.filter((hit) => !visible.includes(hit)), ...visible],
    exact: candidates.filter(({ match }) => match > Match.words).length,
  };
}

function findCandidates(documents: Document[], query: Query): { terms: Term[]; candidates: Candidate[] } {
  const { terms, coverage } = weighTerms(documents, query);
  const phrase = toNeedle(query.phrase);
  const withPhrase = new Set(findAll(documents, [phrase])[0]);
  const required = query.required.map(toNeedle);
  // An entry with a small share of what the best one has is noise.
  const floor = required.length ? 0 : Math.max(coverage.reduce((a, b) => Math.max(a, b), 0) * 0.4, Number.MIN_VALUE);
  const candidates: Candidate[] = [];
  documents.forEach((document, position) => {
    const covered = coverage[position] as number;
    let match: number = Match.words;
    if (withPhrase.has(position)) match = containsWhole(document, phrase) ? Match.exact : Match.insideName;
    else if (covered < floor || !required.every((needle) => contains(document, needle))) return;
    const relevance = match === Match.words ? covered ** 2 : actsOnFile(document, query.phrase) ? 2 : 1;
    const score = relevance * prior(document);
    candidates.push({ document, match, score, sameCase: false, repeat: false, age: documents.length - position });
  });
  return { terms, candidates };
}

/** Weighs rare terms above common ones, and adds up the weight that each document holds. */
function weighTerms(documents: Document[], query: Query): { terms: Term[]; coverage: Float64Array } {
  const needles = query.terms.map(({ text }) => toNeedle(text));
  const found = findAll(documents, needles, COMMON);
  const coverage = new Float64Array(documents.length);
  const terms = query.terms
    .map((term, at) => ({ ...term, holders: found[at] ?? [] }))
    .filter(({ holders }) => holders.length)
    .map(({ text, weight, holders }) => {
      const rarity = weight * Math.log(1 + documents.length / holders.length);
      for (const position of holders) coverage[position] = (coverage[position] as number) + rarity;
      return { text, weight: rarity };
    });
  return { terms, coverage };
}

/** The call that read or wrote a file says more about it than the lists that name it. */
function actsOnFile({ items }: Document, path: string): boolean {
  return items.some(
    (item) => item.kind === "call" && typeof item.args.path === "string" && item.args.path.endsWith(path),
  );
}

/** What was said, and what failed, is looked for more than other tool traffic. A long entry holds words by chance. */
function prior({ items: [item], bytes, inContext }: Document): number {
  const failed = item && "isError" in item && item.isError;
  const kind = item?.kind === "user" ? 1.25 : item?.kind === "agent" || failed ? 1.1 : 1;
  return (kind * (inContext ? 0.6 : 1)) / (1 + 0.15 * Math.log(1 + bytes.length / 1000));
}

function shortlist(candidates: Candidate[], { phrase }: Query): Candidate[] {
  const best = candidates.sort(byRank).slice(0, SEMIFINALISTS);
  const seen = new Set<string>();
  const needle = toNeedle(phrase).bytes;
  let found = 0;
  for (const candidate of best) {
    if (seen.size >= FINALISTS && (candidate.match === Match.words || found >= FINALISTS)) break;
    const key = candidate.match > Match.words ? wordsAround(candidate.document, needle) : candidate.document.bytes;
    candidate.repeat = seen.has(key);
    seen.add(key);
    candidate.sameCase = candidate.match > Match.words && textOf(candidate.document.items).includes(phrase);
    if (candidate.sameCase && !candidate.repeat) found++;
  }
  return best.sort(byRank).slice(0, FINALISTS);
}

/** Numbers are evened out before the final cut, since their lengths would move it. */
function wordsAround({ bytes }: Document, needle: string): string {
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
