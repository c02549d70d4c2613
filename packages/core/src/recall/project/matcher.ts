/**
 * Finds many texts at once in lines of JSON, without decoding them. A regular expression of a dozen words is slower than
 * parsing the JSON, and `indexOf` knows no letter case. This looks up every second run of three bytes in a table of the
 * texts' beginnings, and compares only where the table says so.
 */

interface Pattern {
  /** For each character, the bytes that may stand for it. */
  forms: Buffer[][];
  /** The letters and digits that it starts with, in lower case. Most comparisons need no more. */
  plain: Buffer;
}

const BLANK = [" ", "\\n", "\\t", "\\r", "\u00a0", "\u3000"].map((form) => Buffer.from(form));
/** Keys whose values Pi writes on nearly every line, and which are not searched. */
const BOOKKEEPING = "type role api provider model stopReason id parentId toolCallId timestamp"
  .split(" ")
  .map((key) => Buffer.from(`"${key}":`));
const LONGEST_VALUE = 40;
const [SPACE, QUOTE, COLON, BACKSLASH] = [32, 34, 58, 92];
/** Sets the bit by which ASCII capitals differ. Other bytes that it confuses are told apart by the comparison. */
const CASE = 0x202020;

/** @param whole The match is not a piece of a longer word. */
export type OnMatch = (text: number, at: number, whole: boolean) => void;

/** @param texts At most 31. Their case and the length of their white space do not matter. */
export function createMatcher(texts: string[]): (block: Buffer, start: number, end: number, found: OnMatch) => void {
  const patterns = texts.map(toPattern);
  // By hash: the patterns that may start at this byte, and those that may start a byte before it.
  const here = new Int32Array(1 << 16);
  const before = new Int32Array(1 << 16);
  // Small enough to stay in the processor's cache.
  const either = new Uint8Array(1 << 16);
  patterns.forEach((pattern, index) => {
    const add = (table: Int32Array, bytes: number[]) => {
      for (const key of hashesOf(bytes)) {
        table[key] = (table[key] as number) | (1 << index);
        either[key] = 1;
      }
    };
    for (const opening of openings(pattern.forms)) {
      add(here, opening);
      add(before, opening.slice(1));
    }
  });

  const compare = (block: Buffer, at: number, candidates: number, found: OnMatch) => {
    for (let rest = candidates; rest !== 0; rest &= rest - 1) {
      const index = 31 - Math.clz32(rest & -rest);
      const end = matchEnd(block, at, patterns[index] as Pattern);
      if (end > 0 && !isBookkeeping(block, at, end)) found(index, at, isWhole(block, at, end));
    }
  };

  let view: DataView = new DataView(new ArrayBuffer(0));
  return (block, start, end, found) => {
    if (view.buffer !== block.buffer) view = new DataView(block.buffer);
    const base = block.byteOffset;
    // A line ends with a quote and a brace at the least, so nothing is lost by stopping short.
    const last = base + end - 4;
    for (let at = nextCandidate(view, base + start + 1, last, either); at <= last; ) {
      const key = hash(view.getInt32(at, true));
      compare(block, at - base - 1, before[key] as number, found);
      compare(block, at - base, here[key] as number, found);
      at = nextCandidate(view, at + 2, last, either);
    }
  };
}

function nextCandidate(view: DataView, from: number, last: number, table: Uint8Array): number {
  let at = from;
  // Two places for each load, which is a third faster. Nearly all of a search's time is spent here.
  for (let word = at <= last ? view.getInt32(at, true) : 0, next = 0; at + 4 <= last; at += 4, word = next) {
    next = view.getInt32(at + 4, true);
    if (((table[hash(word)] as number) | (table[hash((word >>> 16) | (next << 16))] as number)) !== 0) break;
  }
  while (at <= last && table[hash(view.getInt32(at, true))] === 0) at += 2;
  return at;
}

function hash(bytes: number): number {
  return Math.imul((bytes | CASE) << 8, 0x9e3779b1) >>> 16;
}

function toPattern(text: string): Pattern {
  const forms = Array.from(text.replace(/\s+/g, " "), (character) => {
    if (character === " ") return BLANK;
    const cases = [character.toLowerCase(), character.toUpperCase(), character.toUpperCase().toLowerCase(), character];
    const spelled = cases.flatMap((one) => [one.normalize("NFD"), one]).flatMap(spellings);
    return [...new Set(spelled)].map((form) => Buffer.from(form));
  });
  return { forms, plain: Buffer.from(/^[a-z\d]*/i.exec(text)?.[0].toLowerCase() ?? "") };
}

/** As Pi writes it, and as programs do that escape more. */
function spellings(text: string): string[] {
  const plain = JSON.stringify(text).slice(1, -1);
  const hex = (unit: string) => unit.charCodeAt(0).toString(16).padStart(4, "0");
  const escaped = (digits: typeof hex) => plain.replace(/[^ -~]|[<>&]/g, (unit) => `\\u${digits(unit)}`);
  return [plain, plain.replace("/", "\\/"), escaped(hex), escaped((unit) => hex(unit).toUpperCase())];
}

/** The ways in which a pattern's first four bytes can go. One ends early where the pattern does, or with white space. */
function openings([forms, ...rest]: Buffer[][], sofar: number[] = []): number[][] {
  if (!forms || sofar.length >= 4) return [sofar];
  return forms.flatMap((form) => openings(forms === BLANK ? [] : rest.slice(0, 3), [...sofar, ...form]));
}

/** Of every run of three bytes that begins with these. */
function hashesOf(bytes: number[]): number[] {
  const known = bytes.slice(0, 3);
  if (known.length === 0) return Array.from({ length: 1 << 16 }, (_, key) => key);
  const value = known.reduce((sum, byte, at) => sum | (byte << (8 * at)), 0);
  return Array.from({ length: 256 ** (3 - known.length) }, (_, rest) => hash(value | (rest << (8 * known.length))));
}

/** Where the pattern ends if it starts at `start`, or else 0. */
function matchEnd(block: Buffer, start: number, { forms: characters, plain }: Pattern): number {
  let at = start;
  for (let index = 0; index < plain.length; index++) if (((block[at++] as number) | 32) !== plain[index]) return 0;
  for (let index = plain.length; index < characters.length; index++) {
    const forms = characters[index] as Buffer[];
    let length = lengthAt(block, at, forms);
    if (length === 0) return 0;
    for (at += length; forms === BLANK && length > 0; at += length) length = lengthAt(block, at, forms);
  }
  return at;
}

/** The length of the first of `forms` that stands at `at`, or 0. */
function lengthAt(block: Buffer, at: number, forms: Buffer[]): number {
  for (const form of forms) if (standsAt(block, at, form)) return form.length;
  return 0;
}

function standsAt(block: Buffer, at: number, bytes: Buffer): boolean {
  for (let index = 0; index < bytes.length; index++) if (block[at + index] !== bytes[index]) return false;
  return true;
}

/** Otherwise "cache cost" or "tool result" would be found in every line. */
function isBookkeeping(block: Buffer, start: number, end: number): boolean {
  let after = end;
  while (after < end + LONGEST_VALUE && isAlphanumeric(block[after])) after++;
  if (block[after] === QUOTE && block[after + 1] === COLON) return true;
  let at = start - 1;
  while (at > start - LONGEST_VALUE && block[at] !== QUOTE && block[at] !== SPACE) at--;
  if (block[at] !== QUOTE) return false;
  // That quote opens a text, or closes the key of a number.
  const value = block[at - 1] === COLON ? at : at + 2;
  if (block[value - 1] !== COLON) return false;
  for (const key of BOOKKEEPING) if (standsAt(block, value - key.length, key)) return true;
  return false;
}

function isWhole(block: Buffer, start: number, end: number): boolean {
  const joined = (at: number) => isAlphanumeric(block[at - 1]) && isAlphanumeric(block[at]);
  // The letter of an escape such as \n is none.
  return (!joined(start) || block[start - 2] === BACKSLASH) && !joined(end);
}

function isAlphanumeric(byte = 0): boolean {
  return ((byte | 32) >= 97 && (byte | 32) <= 122) || (byte >= 48 && byte <= 57);
}
