/**
 * Text prepared for substring search. Both fields hold one byte per character, whatever the script, so together they
 * take 1.25 times the text's size in UTF-8.
 */
export interface FoldedText {
  bytes: string;
  /** A Bloom filter of the byte triples. It rules out most texts without reading them. */
  filter: string;
}

/** Something to look for in a {@link FoldedText}. */
export interface Needle {
  bytes: string;
  hashes: number[];
  /** Too short to mean anything inside another word, as `ci` in `decision`. */
  wordOnly: boolean;
}

const SPACE = 32;

export function foldText(text: string): FoldedText {
  const bytes = fold(` ${text} `);
  const filter = Buffer.alloc(8 + (bytes.length >> 2));
  forEachTriple(bytes, (hash) => {
    const bit = hash % (filter.length * 8);
    filter[bit >> 3] = (filter[bit >> 3] as number) | (1 << (bit & 7));
  });
  return { bytes: bytes.toString("latin1"), filter: filter.toString("latin1") };
}

export function toNeedle(text: string): Needle {
  const wordOnly = /^[a-z\d]{1,2}$/i.test(text);
  const hashes = new Set<number>();
  forEachTriple(fold(wordOnly ? ` ${text} ` : text), (hash) => hashes.add(hash));
  return { bytes: fold(text).toString("latin1"), hashes: [...hashes], wordOnly };
}

/**
 * For each needle, the positions of the texts that contain it. The loop belongs in this file: under Pi's loader, a
 * call to an imported function costs more than the test itself.
 *
 * @param enough After this many texts, a needle is checked against the filter alone, which lets a few too many through.
 */
export function findAll(texts: FoldedText[], needles: Needle[], enough = Infinity): number[][] {
  const searches = needles.map((needle) => ({ needle, holders: [] as number[] }));
  // Texts are the outer loop so that each is fetched from memory once.
  texts.forEach((text, position) => {
    for (const { needle, holders } of searches) {
      if (holders.length < enough ? contains(text, needle) : mayContain(text, needle)) holders.push(position);
    }
  });
  return searches.map(({ holders }) => holders);
}

export function contains(text: FoldedText, needle: Needle): boolean {
  if (!mayContain(text, needle)) return false;
  return needle.wordOnly ? containsWord(text.bytes, needle, isAlphanumeric) : text.bytes.includes(needle.bytes);
}

function mayContain({ filter }: FoldedText, needle: Needle): boolean {
  for (const hash of needle.hashes) {
    const bit = hash % (filter.length * 8);
    if (!(filter.charCodeAt(bit >> 3) & (1 << (bit & 7)))) return false;
  }
  return true;
}

/** Whether the needle occurs other than as a piece of a longer name. */
export function containsWhole({ bytes }: FoldedText, needle: Needle): boolean {
  return containsWord(bytes, needle, (byte) => isAlphanumeric(byte) || byte === 95);
}

function containsWord(bytes: string, { bytes: word }: Needle, joins: (byte: number) => boolean): boolean {
  const joined = (at: number) => joins(bytes.charCodeAt(at - 1)) && joins(bytes.charCodeAt(at));
  for (let at = bytes.indexOf(word); at >= 0; at = bytes.indexOf(word, at + word.length)) {
    if (!joined(at) && !joined(at + word.length)) return true;
  }
  return false;
}

/** Evens out case, runs of white space, and the decomposed letters in macOS file names. */
function fold(text: string): Buffer {
  const lower = text.normalize().toLowerCase();
  return Buffer.from(lower.replace(/\s{2,}|[^\S ]/g, " "));
}

/** Punctuation hashes as a space, so that a word of one or two letters has triples too. */
function forEachTriple(bytes: Buffer, visit: (hash: number) => void): void {
  let triple = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] as number;
    triple = ((triple << 8) | (byte > 127 || isAlphanumeric(byte) ? byte : SPACE)) & 0xffffff;
    if (at >= 2) visit(Math.imul(triple, 0x9e3779b1) >>> 8);
  }
}

function isAlphanumeric(byte: number): boolean {
  return (byte >= 97 && byte <= 122) || (byte >= 48 && byte <= 57);
}
