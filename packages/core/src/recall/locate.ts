/** Matches that lie within this many characters count as one passage. */
const PASSAGE = 240;

export interface Term {
  pattern: RegExp;
  weight: number;
}

export interface Span {
  start: number;
  end: number;
}

/** Too short to mean anything inside another word, as `ci` in `decision`. */
export function isWordOnly(text: string): boolean {
  return /^[a-z\d]{1,2}$/i.test(text);
}

/** Finds a text in any case, with any white space, and with the decomposed letters of macOS file names. */
export function patternOf(text: string): RegExp {
  const forms = [...new Set([text, text.normalize("NFD")])];
  const source = forms.map((form) => form.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+")).join("|");
  return new RegExp(isWordOnly(text) ? `(?<![a-z\\d])${source}(?![a-z\\d])` : source, "i");
}

/** Makes a function that finds a phrase. `exactness` is 3 for the same case, 2 for another, 1 inside a name, or else 0. */
export function phraseFinder(phrase: string): (text: string) => { span: Span; exactness: number } {
  const anywhere = patternOf(phrase);
  const notInName = "(?!(?<=\\w)\\w)";
  const whole = `${notInName}(?:${anywhere.source})${notInName}`;
  const ways = [anywhere, new RegExp(whole, "i"), new RegExp(whole)];
  return (text) => {
    let best = { span: { start: 0, end: 0 }, exactness: 0 };
    for (const way of ways) {
      const match = way.exec(text);
      if (!match) break;
      best = { span: { start: match.index, end: match.index + match[0].length }, exactness: best.exactness + 1 };
    }
    return best;
  };
}

/** The passage where the most weight of terms comes together. A term counts once however often it is there. */
export function densest(text: string, terms: Term[]): { span: Span; weight: number } {
  const marks = terms.flatMap((term) =>
    Array.from(text.matchAll(new RegExp(term.pattern, "gi")), ({ index, 0: found }) => ({
      start: index,
      end: index + found.length,
      term,
    })),
  );
  const lastAt = new Map<Term, number>();
  let best = { span: { start: 0, end: 0 }, weight: 0 };
  for (const { start, end, term } of marks.sort((a, b) => a.start - b.start)) {
    const passage = { span: { start, end }, weight: 0 };
    for (const [other, at] of lastAt.set(term, start)) {
      if (start - at > PASSAGE) continue;
      passage.weight += other.weight;
      passage.span.start = Math.min(passage.span.start, at);
    }
    if (passage.weight > best.weight) best = passage;
  }
  return best;
}
