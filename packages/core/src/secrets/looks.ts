/** Each letter, then those that follow it in words. About half of all pairs are here, and 98% of those in English. */
const FOLLOWERS =
  "abcdfghiklmnprstuvwxyz baceijlmorstuy cacehiklorstuyz dadegilmorsuvy eabcdefghijklmnopqrstuvwxy faefilorstuy gaeghilmnorsu haehilmorstuy iabcdefgklmnoprstvxz jaeosu kaeilnosu labcdefiklopstuvy mabeilmopsu nabcdefghiklmnoprstuvy oabcdefgiklmnoprstuvwxy padehiloprstu qu rabcdefgiklmnoprstuvwyz sacdefhiklmnopstuwyz tacdeghilmnoprstuwy uabcdefgilmnoprst vaeio waehilnorsy xceipt yabceilmnops zaeiy";
const PAIRS = new Set(FOLLOWERS.split(" ").flatMap((row) => [...row.slice(1)].map((next) => row[0] + next)));
/** Names and code are put together with these, so they are no sign of chance. */
const SEPARATORS = "-_./:+,;=()[]{}<>\\";
const PIECES = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|./g;

const PATH =
  /^(?:~|\.\.?|[A-Za-z]:)?[/\\](?![\w+/]{19,}=*$)|:\/\/|^[a-z\d-]+\.[a-z]{2,4}\/|(?:^|[/\\])[.@]?[a-z][a-z_-]{2,}\d?[/\\]|[/\\][a-z_-]{3,}$/;
const BASE64 = /^(?=.{20})[A-Za-z\d/]*(?:\+[A-Za-z\d/+]*=*|=+)$/;
/** Also a host or a mail address. */
const FILE = /^[\w@./-]+\.[a-z]{2,5}(?::\d+)*$|^[\w.-]*\/[\w./-]*\.\w+$/;
const VERSION =
  /^(?:[\w@/-]+[@:-])?[\^~<>=v]{0,2}\d+\.[\dx*]+(?:[-+.][\w.+-]*)?$|^\d{4}-\d\d-\d\d|^(?:latest$|workspace:|catalog:)/;
const HASH =
  /^(?:[a-z-]+-|0x)?[\da-f]{7,}(?:\.{2,3}[\da-f]{7,}|[~^]\d*)?$|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$|^sha\d+[-:]/i;
/** Of a request, a message or a pod, which errors about credentials quote. */
const ID = /^(?:req|msg|call|toolu|resp|chatcmpl|org|user|cus|GHSA)[-_]|^[a-z-]+-[a-z\d]{8,10}-[a-z\d]{5}$/;
const PLACEHOLDER =
  /^(?:\$[{(]|\$[A-Za-z_]+$|\$[A-Z_][A-Z\d_]*$|[<{[(](?:.*[>}\])]|[\w.{[]*:?)$|%(?:\w+%|[\d$]*l?[sd])$|(.)\1*$|your[-_ ]|--?[a-z][a-z-]*$)|\.\.$|\.\.\.|…|\[secret|\*\*\*|\$\{|\{\{/i;

/** A variable, or something that stands for a value in an example. */
export const isPlaceholder = (value: string) => PLACEHOLDER.test(value);

/** A path, route, address, version or date, which is never masked. */
export const isReference = (value: string) =>
  (PATH.test(value) && !BASE64.test(value)) || FILE.test(value) || VERSION.test(value);

/** Random, but more often a commit, a checksum or an id than a credential. */
export const isId = (value: string) => HASH.test(value) || ID.test(value);

/** Many keys are hexadecimal too. A commit has 40 digits, or up to about 12. */
export const isHexKey = (value: string) => value.length !== 40 && /^(?:[a-z]+-)?[\da-f]{20,}$/i.test(value);

/**
 * Counts what a name seldom has: a change between letters, digits and symbols, and two letters that no word puts
 * together. A word that can be read counts against. Chance gives more than one in two characters, and names far fewer.
 */
export function looksRandom(value: string): boolean {
  if (value.length < 8 || /^[^A-Za-z]*$|[^!-~]/.test(value)) return false;
  let surprises = 0;
  let isJoint = false;
  for (const piece of value.match(PIECES) ?? []) {
    const isSeparator = SEPARATORS.includes(piece);
    if (isSeparator) surprises -= "-_./:+".includes(piece) ? 1 : 0;
    else surprises += Number(isJoint) + surprisesIn(piece, value);
    isJoint = !isSeparator;
  }
  // Short names of letters alone, such as `keyXmlns`, come closest.
  const least = /^[A-Za-z]{0,11}$/.test(value) ? 6 : 4;
  return surprises >= Math.max(least, value.length / 4) && !isReference(value) && !ALGORITHM.test(value);
}

/** Their names are all letters and digits, and stand beside the words for a secret by their nature. */
const ALGORITHM =
  /sha[-_]?(?:256|384|512)|aes[-_]?(?:128|256)|pbkdf2|argon2|chacha20|25519|secp\d{3}|pkcs\d|RSA[-_]?\d{4}/i;

function surprisesIn(piece: string, value: string): number {
  const letters = piece.toLowerCase();
  if (letters < "a") return 0;
  let rare = 0;
  for (let at = 1; at < letters.length; at++) if (!PAIRS.has(letters.slice(at - 1, at + 1))) rare++;
  if (rare === 0 && /^[A-Z][a-z]{2}$/.test(piece)) return -1;
  // Capitals among small letters are an abbreviation at best.
  const canBeWord = piece.length > 3 && (piece.charAt(1) >= "a" || !/[a-z]/.test(value));
  return canBeWord && rare <= (piece.length - 1) / 7 ? 3 - piece.length : rare;
}

/** Enough for a value that is known to be a credential: `Summer24!` and `MyS3cret` cannot also be the name of something. */
export function cannotBeName(value: string): boolean {
  const isDisguised = /^(?=.*[A-Z])\w*[A-Za-z]\d[a-z]{2}\w*$|^(?=.*\d)(?=.*[A-Za-z])[\w-]*[!@#$%^&*?][\w!@#$%^&*+?-]*$/;
  return (
    looksRandom(value) || (value.length >= 8 && value.length <= 64 && isDisguised.test(value) && !ALGORITHM.test(value))
  );
}
