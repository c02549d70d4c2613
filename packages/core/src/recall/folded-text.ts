/** Something to look for in a folded text. */
export interface Needle {
  bytes: string;
  /** Too short to mean anything inside another word, as `ci` in `decision`. */
  wordOnly: boolean;
}

/**
 * Prepares a text for substring search: evens out case, runs of white space, and the decomposed letters in macOS file
 * names. The result holds its UTF-8 one byte to a character, so one emoji does not double its size.
 */
export function fold(text: string): string {
  const lower = text.normalize().toLowerCase();
  return Buffer.from(lower.replace(/\s{2,}|[^\S ]/g, " ")).toString("latin1");
}

export function toNeedle(text: string): Needle {
  return { bytes: fold(text), wordOnly: /^[a-z\d]{1,2}$/i.test(text) };
}

/**
 * For each needle, the positions of the texts that contain it. The loop belongs in this file: under Pi's loader, a
 * call to an imported function costs more than the test itself.
 */
export function findAll(texts: string[], needles: Needle[]): number[][] {
  const searches = needles.map((needle) => ({ needle, holders: [] as number[] }));
  // Texts are the outer loop so that each is fetched from memory once.
  texts.forEach((text, position) => {
    for (const { needle, holders } of searches) if (contains(text, needle)) holders.push(position);
  });
  return searches.map(({ holders }) => holders);
}

export function contains(text: string, needle: Needle): boolean {
  return needle.wordOnly ? containsWord(text, needle, isAlphanumeric) : text.includes(needle.bytes);
}

/** Whether the needle occurs other than as a piece of a longer name. */
export function containsWhole(text: string, needle: Needle): boolean {
  return containsWord(text, needle, (byte) => isAlphanumeric(byte) || byte === 95);
}

function containsWord(text: string, { bytes: word }: Needle, joins: (byte: number) => boolean): boolean {
  const joined = (at: number) => joins(text.charCodeAt(at - 1)) && joins(text.charCodeAt(at));
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + word.length)) {
    if (!joined(at) && !joined(at + word.length)) return true;
  }
  return false;
}

function isAlphanumeric(byte: number): boolean {
  return (byte >= 97 && byte <= 122) || (byte >= 48 && byte <= 57);
}
