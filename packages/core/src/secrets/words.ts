export type Span = [start: number, end: number];

/** A word for a secret, where a text has it. */
export interface Word {
  start: number;
  end: number;
  /** Keys and tokens are also what maps and parsers have. A password is nothing else. */
  isPassword: boolean;
}

const PASSWORD =
  "pass(?:w(?:or[dt]|örter|d)|phrase|code|e|(?=\\W{0,3}[:=|/]| is )|(?<=[-_e]pass))|pwd?|mdp|secret|kennwort|wachtwoord|contraseña|senha|hasło|heslo|lösenord|salasana|şifre[mn]?|parola|sandi|mật khẩu|парол[ьяие]|密[码碼]|口令|パスワード|비밀 ?번호|비번|암호|पासवर्ड|كلمة (?:المرور|السر)";
const KEY =
  "token|key|cred(?:ential)?|auth(?:orization)?|bearer|log ?in(?=:| (?:is|as|with) )|_pat|sig(?==)|schlüssel|zugangsdaten|clave|chave|chiave|clé|jeton|ключ|токен|[密秘][钥鑰]|令牌|トークン|キー|토큰|키";
const WORD = new RegExp(`(?:(${PASSWORD})|${KEY})s?`, "gi");
/** Short words are also parts of others, as in `bypass`, `upward` and `monkey`. */
const COMPOUND = /(?:api|access|secret|private|db|store|key|auth|pg|ssh)$/i;

export function findWords(text: string): Word[] {
  const words: Word[] = [];
  for (const { index: start, 0: word, 1: password } of text.matchAll(WORD)) {
    const end = start + word.length;
    const joins = (at: number) => /^(?:[A-Za-z][a-z]|[A-Z]{2})$/.test(text.slice(at - 1, at + 1));
    if (joins(end) && !/^key/i.test(text.slice(end, end + 3))) continue;
    if (word.length < 5 && joins(start) && !COMPOUND.test(text.slice(Math.max(0, start - 7), start))) continue;
    // What models count, and what a test does.
    if (/^(?:tokens|passes)$/i.test(word)) continue;
    words.push({ start, end, isPassword: password !== undefined });
  }
  return words;
}
