export type Span = [start: number, end: number];

const PASSWORD = "pass(?:word|wd|phrase)|(?<![a-z])pass|[_-]pwd?|secret";
const NAME = `(?<word>${PASSWORD}|token|key|credentials?|auth|signature|(?<=[?&])sig)(?<suffix>[\\w-]{0,24})`;
const VALUE = `(?:\\\\?(?<quote>["'\`])(?<quoted>(?:(?!\\k<quote>)[^\\n\\\\]){1,4000})|(?<bare>[^\\s"'\`\\\\]{1,4000}))`;
const OPERATOR = `(?<operator>\\\\?["']?\\]?[ \\t]{0,20}(?::=|=>|=(?!=)|:(?!:))[ \\t]{0,20}| is:? | )`;
/** The value is only looked at, since it may hold the next name, as in `?key=a&token=b`. */
const ASSIGNMENT = new RegExp(`${NAME}${OPERATOR}(?=${VALUE})`, "dgi");

/** In each, the first group is a secret whatever it looks like. */
const POSITIONS = [
  /:\/\/[^\s/:@]{0,100}:([^\s/"'`]{1,200})@/dg,
  /\bauthorization\\?["']?[ \t]{0,4}[:=][ \t]{0,4}\\?["'`]?(?:bearer|basic|token|bot|apikey) ([^\s"'`\\]{4,})/dgi,
  /\b(?:Bearer|Authorization:) ((?=[\w.~+/=-]{0,40}\d)[\w.~+/=-]{12,})/dg,
  /\bcookie: ?([\w.-]{1,60}=[^\n"'`\\]{6,})/dgi,
  /\bcurl\b[^\n|;]{0,300}? (?:-u ?|--user[ =])["']?[^\s:]{0,100}:([^\s"']+)/dg,
  /\b(?:mysql\w{0,5}|mariadb)\b[^\n|;]{0,200}? -p["']?([^\s"']+)/dg,
  /\b(?:sshpass|docker login|mongosh)\b[^\n|;]{0,200}? -p ?["']?([^\s"']+)/dg,
  /\bredis-cli\b[^\n|;]{0,200}? -a ["']?([^\s"']+)/dg,
  /\b(?:IDENTIFIED BY|PASSWORD) '([^'\n]{1,200})'/dg,
];

const PLACEHOLDER = /^(?:\$[{(A-Za-z_]\D*$|\$[{(]|\$[A-Z_][A-Z\d_]*$|[<{[(]|%\w+%|(.)\1*$|\.\.\.|…|your[-_ ])/;
const CODE = /^[!&*@]?[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[A-Za-z_$][\w$]{0,29})*(?:[([<].*)?!?$/;
const KEYWORD =
  /^(?:str(?:ing)?|text|number|int|bool(?:ean)?|bytes|any|unknown|true|false|yes|no|null|nil|none|undefined|required|optional|await|new|value|input|(?:pass(?:word)?|secret|token)s?)$/i;
/** `tokens`, `passwordFile` and `SECRET_NAME` are about a secret. */
const ABOUT = /(?:file|path|dir|ur[il]|name|type|id|count|len(?:gth)?|limit|label|field|header|env|ttl|at)$/;
const SECRET_KEY = /(?:api|access|secret|private|license|signing|encryption|master|auth|[?&])[_-]?$/i;

/** Credentials that are told by what stands before them: a variable, a header, a flag or the user in a URL. */
export function findNamedSecrets(text: string): Span[] {
  const spans: Span[] = [];
  for (const position of POSITIONS) {
    for (const match of text.matchAll(position)) {
      if (match.indices?.[1] && !PLACEHOLDER.test(match[1] ?? "")) spans.push(match.indices[1]);
    }
  }
  for (const match of text.matchAll(ASSIGNMENT)) {
    const start = (match.indices?.groups?.quoted ?? match.indices?.groups?.bare)?.[0] ?? 0;
    const value = secretValue(match, text, start);
    if (value) spans.push([start, start + value.length]);
  }
  return spans;
}

function secretValue({ groups, index }: RegExpExecArray, text: string, start: number): string | undefined {
  const { word = "", suffix = "", operator = "", quoted, bare = "" } = groups ?? {};
  const prefix = /[?&]?[\w-]*$/.exec(text.slice(Math.max(0, index - 40), index))?.[0] ?? "";
  const isFlag = prefix.startsWith("--");
  const isVariable = operator === "=" && !/[a-z]/.test(prefix + word + suffix);
  if (operator === " " && (!isFlag || suffix || bare.startsWith("-"))) return;
  if (/^[a-z]/.test(suffix) || ABOUT.test(`_${suffix.toLowerCase()}`)) return;
  // Test runners print `PASS: name`.
  if (/^pass$/i.test(word) && !prefix && !isVariable && quoted === undefined) return;
  if (/^key$/i.test(word) && !SECRET_KEY.test(prefix) && !/^[A-Z\d_]+_$/.test(prefix)) return;

  const value = quoted ?? bare.replace(/^[?&]/.test(prefix) ? /[&#)].*/ : /&&.*|[,;.)\]}]{1,9}$/, "");
  if (
    value.length < 3 ||
    PLACEHOLDER.test(value) ||
    KEYWORD.test(value) ||
    /^(?:~?\/[a-z]+\/|\.\.?\/|https?:)/.test(value)
  )
    return;
  const isPassword = /pass|pw|secret/i.test(word) && !suffix;
  const hasDigit = /\d/.test(value) && /[A-Za-z]/.test(value);
  if (quoted === undefined && CODE.test(value) && /[.([<]|::|->/.test(value) && !(isVariable && hasDigit)) return;
  if (operator.includes("is")) return (hasDigit || quoted) && value.length >= (isPassword ? 4 : 16) ? value : undefined;

  if (!isPassword) {
    // Parsers, themes and maps have tokens and keys too.
    if (/\s/.test(value) || /^\d{1,11}$/.test(value)) return;
    const isLiteral = quoted !== undefined || isVariable || isFlag;
    const random = hasDigit && value.length >= (isLiteral || !CODE.test(value) ? 8 : 12);
    return random || (isVariable && value.length >= 8) || (isLiteral && value.length >= 20) ? value : undefined;
  }
  if (quoted !== undefined || isVariable || hasDigit || !CODE.test(value)) return value;
  // A bare word is a variable in code and a password in a configuration file, where nothing follows it.
  const endsLine = bare === value && /^(?:\r?\n|\\n|$)/.test(text.slice(start + bare.length, start + bare.length + 2));
  if (isFlag) return operator === "=" || value.length >= 8 ? value : undefined;
  return endsLine && operator !== " = " && !/pass|pw|secret|hash/i.test(value) ? value : undefined;
}
