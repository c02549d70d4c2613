import { cannotBeName, isId, isPlaceholder, isReference } from "./looks.ts";
import { findWords, type Span, type Word } from "./words.ts";

/** From the end of a name to its value: `=`, `:`, `>` in XML, `value:` in a manifest, "is", or a space after a flag. */
const ASSIGNMENT =
  /(?:_(?:PROD|STAGING|DEV|TEST|OLD|NEW|\d+))?(?<link>\\?["'*`\]]{0,3}[ \t]{0,20}(?::=|=>|=(?!=)|:(?!:)|：)(?:\*\* | ?[|>]-?\n)?[ \t]{0,20}|>|["']?[,\s]{1,40}["']?[Vv]alue["']?: ?|(?: (?:for|of) [\w .-]{1,30}?)? is:? |(?<=define\(.{1,60})["'], ?| )(?:\\?(?<quote>["'`])(?<quoted>[^\n\\]{1,4000}?)\\?\k<quote>|(?<bare>(?:(?!["'`\\]|<\/|&&)[!-~]){1,200}[\w+/-]{0,4000}=*))/y;
/** In SQL and `.netrc`, a space assigns. */
const KEYWORD_PASSWORD = /(?<=PASSWORD|with password) '|(?<=login \S{1,100}\s{1,8}password)/y;
const NAME_START = /(?:[?&;]|API |api )?(?<![\w-])[\w-]*$/;
const CREDENTIAL =
  /(?:api|access|secret|private|license|signing|encryption|master|auth|account|client|refresh|bot)[_ -]?(?:key|token)$|(?:_|^)TOKEN$|^--token$/i;
/** The name of a page, a button or a switch. */
const ACTION = /^-*(?:reset|forgot|change|confirm|update|generate|show|hide|enter|ask|no)[_-]?pass/i;
const KEYWORD =
  /^(?:str(?:ing)?|text|number|int|bool(?:ean)?|bytes|buffer|uint8array|any|unknown|true|false|yes|no|null|nil|none|undefined|required|optional|incorrect|invalid|missing|value|input|typeof|read|write)$/i;
const CODE = /^[!&*@]?[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[A-Za-z_$]|[([<{])/;

/** The value that is assigned to a name which ends in this word, if the name is a credential's and the value a literal. */
export function findAssigned(text: string, word: Word): Span[] {
  const assignment = readAssignment(text, word);
  if (!assignment || !namesCredential(assignment, word) || !isLiteral(assignment)) return [];
  return [[assignment.start, assignment.start + assignment.value.length]];
}

function readAssignment(text: string, word: Word) {
  const match = matchAt(ASSIGNMENT, text, word.end);
  if (!match?.groups) return;
  const { link = "", quote = "", quoted, bare = "" } = match.groups;
  const prefix = NAME_START.exec(text.slice(Math.max(0, word.start - 40), word.start))?.[0] ?? "";
  const name = prefix + text.slice(word.start, word.end);
  if (link === " " && !name.startsWith("-") && !matchAt(KEYWORD_PASSWORD, text, word.end)) return;
  const inQuery = /^[?&;]/.test(name);
  const ends = name.startsWith(";") ? /;.*/ : /[&#)].*/;
  // In a shell, a URL or a connection string, a bare word is text and not a variable.
  const isText = link === "=" && (inQuery || /^-|^[^a-z]*$/.test(name));
  const value = quoted ?? bare.replace(inQuery ? ends : isText ? /[,;.]$/ : /[,;.)\]}]{1,9}$/, "");
  const start = word.end + match[0].lastIndexOf(quoted === undefined ? bare : quote + quoted) + quote.length;
  const rest = text.slice(start + value.length + quote.length, start + value.length + 4);
  return { name, link, value, start, rest, isText, isQuoted: quoted !== undefined };
}

function matchAt(sticky: RegExp, text: string, at: number) {
  sticky.lastIndex = at;
  return sticky.exec(text);
}

type Assignment = NonNullable<ReturnType<typeof readAssignment>>;

function namesCredential({ name, value, isText }: Assignment, { isPassword }: Word): boolean {
  if (ACTION.test(name)) return false;
  // Test runners print `PASS: name`, and a plural heads a list.
  if (isPassword) return /^pass$/i.test(name) ? isText : !/[^s]s$/i.test(name);
  if (CREDENTIAL.test(name) && (isText || !/^token$/i.test(name)))
    return value.length >= 6 && !/^[\d.]+(?:[,;]|$)/.test(value);
  // Parsers have tokens and projects have keys, so here the value must be no word.
  const isOpaque = /^(?=.*\d)(?:[A-Za-z\d]{12,}|[\da-f-]{36})$/.test(value);
  return isOpaque && /^\W?token$|^[?&](?:key|sig|auth)$|(?<!CACHE|PUBLIC|IDEMPOTENCY)_KEY$/.test(name);
}

function isLiteral({ name, link, value, rest, isText, isQuoted }: Assignment): boolean {
  if (value.length < 3 || isPlaceholder(value) || KEYWORD.test(value)) return false;
  // A password with a dot is not a file.
  if (isReference(value) && !(/pass|pw/i.test(name) && /^[\w@]+\.[a-z]+$/.test(value))) return false;
  if (/[^ -~]/.test(value) || /^\p{Script=Latin}/u.test(rest)) return false;
  if (link === ">") return rest.startsWith("</") && !value.includes(" ") && findWords(value).length === 0;
  if (!isQuoted && (isText ? /^(?:process|os|env|self|this)\.|[([]$/ : CODE).test(value)) return false;
  if (cannotBeName(value) && !isId(value)) return true;
  // In prose, only what cannot be the next word of the sentence.
  if (link.includes(" is")) return /^[A-Za-z]{5,}\d+$|^[\da-f-]{12,}$/.test(value) && /^(?:[.,\r\n]|$)/.test(rest);
  if (name.toLowerCase().endsWith(value.toLowerCase())) return false;
  if (isText) return !/^[A-Z][a-z]* /.test(value) && !(name.startsWith("-") && /^[A-Z_]+$/.test(value));
  // A sentence, or another name for the secret, as in `password: hashedPassword`.
  if (value.includes(" ")) return /phrase$/i.test(name);
  if (findWords(value).length > 0 && !/\d\d/.test(value)) return false;
  if (isQuoted || /[A-Za-z].*\d\d|[a-z]{5}\d$/.test(value)) return true;
  // A variable has code after it, and the first word of a sentence has the second.
  return !link.includes(" =") && (link === "=" ? /^(?:[\s"'`]|$)/ : /^(?:["'`]|\\n| --| *(?:[#\r\n]|$))/).test(rest);
}
