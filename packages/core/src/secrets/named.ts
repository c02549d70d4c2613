export type Span = [start: number, end: number];

const PASSWORD = "pass(?:word|wd|phrase)|(?<![a-z])(?:db|store|key)?pass|[_-]pwd?|(?<=;)pwd|secret(?:[_-]?key)?";
const NAME = `(?<word>${PASSWORD}|token|key|_pat(?![a-z])|credentials?|auth|signature|(?<=[?&])sig)(?<suffix>[\\w-]{0,24})`;
const VALUE = `(?:\\\\?(?<quote>["'\`])(?<quoted>(?:(?!\\k<quote>)[^\\n\\\\]){1,4000})|(?<bare>[^\\s"'\`\\\\]{1,4000}))`;
const OPERATOR = `(?<operator>\\\\?["']?\\]?[ \\t]{0,20}(?::=|=>|=(?!=)|:(?!:))[ \\t]{0,20}|(?: (?:for|of|to|on) [\\w .-]{1,30}?)? is:? | )`;
/** The value is only looked at, since it may hold the next name, as in `?key=a&token=b`. */
const ASSIGNMENT = new RegExp(`${NAME}${OPERATOR}(?=${VALUE})`, "dgi");

/** In each, the first group is a secret whatever it looks like. */
const POSITIONS = [
  /:\/\/[^\s/:@]{0,100}:([^\s/"'`]{1,200})@/dg,
  /\bauthorization\\?["']?[ \t]{0,4}[:=][ \t]{0,4}\\?["'`]?(?:bearer|basic|token|bot|apikey) ([^\s"'`\\]{4,})/dgi,
  /\b(?:[Bb]earer|[Aa]uthorization:) ((?=[\w.~+/=-]{0,40}\d)[\w.~+/=-]{12,})/dg,
  /(?:\bcookie: ?|\bcurl\b[^\n|;]{0,300}? (?:-b|--cookie) ["']?)([\w.-]{1,60}=[^\n"'`\\]{6,})/dgi,
  /\bcurl\b[^\n|;]{0,300}? (?:-u ?|--user[ =])["']?[^\s:]{0,100}:([^\s"']+)/dg,
  /\b(?:mysql\w{0,5}|mariadb)\b[^\n|;]{0,200}? -p["']?([^\s"']+)/dg,
  /\b(?:sshpass|(?:docker|podman|az|oc) login|mongosh)\b[^\n|;]{0,200}? -p ?["']?([^\s"']+)/dg,
  /\bredis-cli\b[^\n|;]{0,200}? -a ["']?([^\s"']+)/dg,
  /:\/\/([\w-]{20,200})@/dg,
  /<(?:password|secret|token|api_?key)>([^<\n]{3,200})<\//dgi,
  /\blogin \S{1,100}\s{1,8}password (\S+)/dg,
  /\b(?:IDENTIFIED BY|PASSWORD|(?:WITH|with) password) '([^'\n]{1,200})'/dg,
  /\b(?:sqlcmd\b[^\n|;]{0,200}? -P|ldap[a-z]{3,6}\b[^\n|;]{0,200}? -w|keytool\b[^\n|;]{0,200}? -storepass) ["']?([^\s"']+)/dg,
  / -pass(?:in|out|word)? pass:([^\s"']+)/dg,
  /\becho (?:-n )?["']?([^\s"']{1,400})["']? ?\| ?(?:sudo -S|[^\n|;]{0,200}--(?:password-stdin|with-token))/dg,
  /\bsecret set \w{1,100} (?:--body|-b)[ =]["']?([^\s"']+)/dg,
  /\bauth ?= ?\(["'][^"'\n]{1,100}["'], ?["']([^"'\n]{1,200})["']\)/dg,
  /(?:\/api\/webhooks\/\d{1,30}\/|\/bot\d{6,12}:)([\w-]{20,})/dg,
  // The name is a value itself, as in a Kubernetes manifest or PHP's `define`.
  /(?:PASSWORD|SECRET|TOKEN|(?:API|ACCESS|SECRET|PRIVATE)_?KEY)["']?[,\s]{1,40}["']?[Vv]alue["']?: ?["']?([^\s"']{3,})/dg,
  /\b(?:define|setenv|putenv)\( ?["']\w{0,60}(?:PASSWORD|SECRET|TOKEN|_KEY|_SALT)["'], ?["']([^"'\n]{3,200})["']/dgi,
  /\b(?:host|user|dbname)=\S{1,100} password=([^\s"',)]{3,})(?=[ "'])/dg,
  /\b(?:password|secret|token): [|>]-?\n {1,40}(\S{6,})$/dgim,
];

const PLACEHOLDER = /^(?:\$[{(A-Za-z_]\D*$|\$[{(]|\$[A-Z_][A-Z\d_]*$|[<{[(]|%\w+%|(.)\1*$|\.\.\.|…|your[-_ ])/;
const CODE = /^[!&*@]?[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[A-Za-z_$][\w$]{0,29})*(?:[([<].*)?!?$/;
const KEYWORD =
  /^(?:str(?:ing)?|text|number|int|bool(?:ean)?|bytes|any|unknown|true|false|yes|no|null|nil|none|undefined|required|optional|incorrect|invalid|missing|await|new|value|input|(?:pass(?:word)?|secret|token)s?)$/i;
/** `tokens`, `passwordFile` and `SECRET_NAME` are about a secret. */
const ABOUT = /(?:file|path|dir|ur[il]|name|type|id|count|len(?:gth)?|limit|label|field|header|env|ttl|at)$/;
const STAGE = /^_(?:PROD(?:UCTION)?|STAGING|DEV|TEST|LIVE|OLD|NEW|\d+)$/;
const SECRET_KEY = /(?:api|access|private|license|signing|encryption|master|auth|account|client|my|[?&])[_ -]?$/i;
const PLAIN_KEY = /(?:PRIMARY|FOREIGN|CACHE|SORT|PARTITION|STORAGE|PUBLIC|IDEMPOTENCY|STATE|CONFIG|META)_$/;
const LOCATION = /^(?:~?\/[a-z]+\/|\.\.?\/|https?:)/;
const SETTINGS_OBJECT = /^(?:process|os|env|import|config|settings|self|this)\.|[([]$/;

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

/** The value after a name, unless the name is not a secret's or the value is code, a keyword or a placeholder. */
function secretValue({ groups, index }: RegExpExecArray, text: string, start: number): string | undefined {
  const { word = "", suffix = "", operator = "", quoted, bare = "" } = groups ?? {};
  if (/^[a-z]/.test(suffix) || ABOUT.test(suffix.toLowerCase())) return;
  const before = text.slice(Math.max(0, index - 40), index);
  const prefix = /[?&]?[\w-]*$/.exec(before)?.[0] ?? "";
  const isFlag = prefix.startsWith("--");
  const isVariable = operator === "=" && !/[a-z]/.test(prefix + word + suffix);
  const isKey = /^key$/i.test(word);
  const namesKey = isKey && SECRET_KEY.test(before);
  if (isKey && !namesKey && (!/^[A-Z\d_]+_$/.test(prefix) || PLAIN_KEY.test(prefix))) return;
  // Test runners print `PASS: name`.
  if (/^pass$/i.test(word) && !prefix && !isVariable && quoted === undefined) return;

  const end = /^[?&]/.test(prefix)
    ? /[&#)].*/
    : isVariable && bare.includes("(")
      ? /&&.*|[,;]$/
      : /&&.*|[,;.)\]}]{1,9}$/;
  const value = quoted ?? bare.replace(end, "");
  if (
    value.length < 3 ||
    bare.endsWith("...") ||
    PLACEHOLDER.test(value) ||
    KEYWORD.test(value) ||
    LOCATION.test(value)
  )
    return;
  const isWord = quoted === undefined && CODE.test(value);
  if (isWord && (isVariable ? SETTINGS_OBJECT : /[.([<]|::|->/).test(value)) return;

  const isPassword = /pass|pw|secret/i.test(word) && (!suffix || (isVariable && STAGE.test(suffix)));
  const hasDigit = /\d/.test(value) && /[A-Za-z]/.test(value);
  if (operator === " " && ((suffix && !/key$/i.test(suffix)) || value.startsWith("-"))) return;
  // In prose, only what cannot be the next word of the sentence.
  if (operator.includes("is") || (operator === " " && !isFlag)) {
    const least = isPassword && (operator !== " " || /^password$/i.test(word)) ? 6 : 20;
    return (hasDigit || (quoted && isPassword && operator !== " ")) && value.length >= least ? value : undefined;
  }
  if (!isPassword && (/\s/.test(value) || /^\d{1,11}$/.test(value))) return;

  // A bare word is a variable in code, and a secret in a header or a configuration file, where nothing follows it.
  const after = text.slice(start + bare.length, start + bare.length + 2);
  const standsAlone = bare === value && operator !== " = " && /^(?:[\r\n"']|\\n|$)/.test(after);
  const isLiteral =
    !isWord ||
    isVariable ||
    (isFlag && (operator === "=" || value.length >= 8)) ||
    (standsAlone && !/pass|pw|secret|hash|token|key/i.test(value));
  if (isPassword) return isLiteral || hasDigit ? value : undefined;
  // Parsers, themes and maps have tokens and keys too, so these need a telling name or a random look.
  const isTelling =
    !suffix && (namesKey || isVariable || /(?:api|access|auth|private|refresh|bot)[_-]?$/i.test(prefix));
  if (isLiteral && value.length >= (isTelling ? 6 : hasDigit ? 8 : 20)) return value;
  return hasDigit && value.length >= 12 ? value : undefined;
}
