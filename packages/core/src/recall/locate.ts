/** Matches that lie within this many characters count as one passage. */
const PASSAGE = 240;

export interface Term {
  text: string;
  weight: number;
}

export interface Span {
  start: number;
  end: number;
}

/**
 * Makes a function that finds the best passage of a text: the phrase, or else where the most weight of terms comes
 * together. `closeness` is that passage's share of all the weight.
 */
export function createLocator(phrase: string, terms: Term[]) {
  const source = patternOf(phrase);
  const whole = `(?<!\\w)(?:${source})(?!\\w)`;
  const phrases = [new RegExp(whole), new RegExp(whole, "i"), new RegExp(source, "i")];
  const patterns = terms.map(({ text, weight }) => {
    const pattern = /^[a-z\d]{1,2}$/.test(text) ? `(?<![a-z\\d])${text}(?![a-z\\d])` : patternOf(text);
    return { pattern: new RegExp(pattern, "gi"), weight };
  });
  const total = terms.reduce((sum, { weight }) => sum + weight, 0) || 1;

  return (text: string, hasPhrase: boolean): { span: Span; closeness: number } => {
    for (const pattern of hasPhrase ? phrases : []) {
      const match = pattern.exec(text);
      if (match) return { span: { start: match.index, end: match.index + match[0].length }, closeness: 1 };
    }
    const marks = patterns.flatMap(({ pattern, weight }, term) =>
      Array.from(text.matchAll(pattern), ({ index, 0: found }) => ({
        start: index,
        end: index + found.length,
        term,
        weight,
      })),
    );
    const { span, weight } = densest(marks.sort((a, b) => a.start - b.start));
    return { span, closeness: weight / total };
  };
}

/** Slides a window over the marks. A term counts once however often it is in the window. */
function densest(marks: (Span & { term: number; weight: number })[]): { span: Span; weight: number } {
  let best = { span: { start: 0, end: 0 }, weight: 0 };
  const counts = new Map<number, number>();
  const count = (term: number, step: number) => counts.set(term, (counts.get(term) ?? 0) + step).get(term);
  let weight = 0;
  let from = 0;
  for (const mark of marks) {
    if (count(mark.term, 1) === 1) weight += mark.weight;
    let first = marks[from] ?? mark;
    for (; mark.start - first.start > PASSAGE; first = marks[++from] ?? mark) {
      if (count(first.term, -1) === 0) weight -= first.weight;
    }
    if (weight > best.weight + 1e-9) best = { span: { start: first.start, end: mark.end }, weight };
  }
  return best;
}

/** Allows in the original text for what folding evens out. */
function patternOf(text: string): string {
  const forms = [...new Set([text, text.normalize("NFD")])];
  return forms.map((form) => form.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+")).join("|");
}
