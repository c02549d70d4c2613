/** A command's flags by name. A string names the value that the flag takes, as in `{ out: "FILE", yes: true }`. */
export type FlagSpec = Record<string, true | string>;

export type Flags<Spec extends FlagSpec> = { [Name in keyof Spec]?: Spec[Name] extends string ? string : true };

// Some keyboards turn `--` into a long dash.
const FLAG = /^(--?|[–—])([a-z][\w-]*)(=|(?=\s)|$)/i;
const CLOSING_QUOTES: Record<string, string> = { '"': '"', "'": "'", "“": "”", "‘": "’" };

/**
 * Splits a command's arguments into leading flags and free text. A shell-style parser would not do: the text keeps its
 * quotes, apostrophes, dashes and line breaks exactly as typed. `--` ends the flags.
 *
 * @throws With a message for the user.
 */
export function parseArguments<Spec extends FlagSpec>(args: string, spec: Spec): { flags: Flags<Spec>; text: string } {
  const flags: Record<string, string | true> = {};
  const done = (text: string) => ({ flags: flags as Flags<Spec>, text: text.trim() });
  let rest = args.trim();

  for (let match = FLAG.exec(rest); match; match = FLAG.exec(rest)) {
    const [typed, dashes = "", word = "", equals] = match;
    const name = word.toLowerCase();
    if (!Object.hasOwn(spec, name)) {
      if (!dashes.startsWith("-")) break;
      throw new Error(`Unknown flag ${dashes}${word}. If it is part of the text, put -- before it.`);
    }
    rest = equals ? rest.slice(typed.length) : rest.slice(typed.length).trimStart();
    if (spec[name] === true) {
      if (equals) throw new Error(`--${name} takes no value.`);
      flags[name] = true;
      continue;
    }
    if (name in flags) throw new Error(`--${name} is given twice.`);
    const [value, length] = readValue(/^-(-|\s|$)/.test(rest) ? "" : rest);
    if (!value) throw new Error(`--${name} needs a ${spec[name]}.`);
    flags[name] = value;
    rest = rest.slice(length).trimStart();
  }
  if (/^--(\s|$)/.test(rest)) return done(rest.slice(2));

  // In "make init accept --yes" it is a word, and in "fix the tests --yes" a flag. Either guess would be silently wrong.
  for (const [, word = "", next] of rest.matchAll(/(?<=\s)(?:--|[–—])([a-z]+)(?=([=\s]\s*(?:["'“‘].*|\S+))?$)/gi)) {
    const name = word.toLowerCase();
    if (!Object.hasOwn(spec, name) || (next && spec[name] === true)) continue;
    throw new Error(`Put --${name} before the text. If it is part of the text, start the text with -- and a space.`);
  }
  return done(rest);
}

/** A quoted or bare value, and how much of `text` it takes up. `@` is how Pi's editor starts a path. */
export function readValue(text: string): [value: string, length: number] {
  const start = text.startsWith("@") ? 1 : 0;
  const closing = CLOSING_QUOTES[text.charAt(start)];
  if (closing) {
    const end = text.slice(start + 1).search(new RegExp(`${closing}(\\s|$)`));
    if (end < 0) throw new Error(`The closing ${closing} is missing.`);
    return [text.slice(start + 1, start + 1 + end), start + end + 2];
  }
  // A path dropped on a terminal has its spaces escaped.
  const word = /^(\\ |\S)*/.exec(text)?.[0] ?? "";
  return [word.slice(start).replaceAll("\\ ", " "), word.length];
}
