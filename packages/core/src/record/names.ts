// Every pattern is bounded, so a long line costs no more than short ones.
const COMPOUND = /(?<![\w\\])(?=\w{0,60}?(?:[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|[A-Za-z\d]_+[A-Za-z\d]))[A-Za-z_]\w{3,63}\b/g;
const DECLARATIONS = [
  /[ \t+]{0,12}(?:(?:export|default|async|pub|public|abstract|data) ){0,3}(?:function|class|interface|type|enum|struct|trait|def|fn|fun|func(?: \([^)\n]{1,60}\))?) ([A-Za-z_]\w{2,63})(?= ?[({<=:]| (?:extends|implements|struct|interface))/,
  /(?:export )?(?:const|let|var) ([A-Za-z_]\w{3,63})\b/,
  /[ \t]{0,4}(?:(?:public|private|protected|static|async|get|set) ){0,3}(?!(?:while|switch|catch|constructor|return|function)\b)([A-Za-z_]\w{3,63})\([^\n"']{0,160}\)[^\n=]{0,80}\{$/,
];
/** Some tools put a number in front of each line. */
const LINE_START = /^(?: {0,6}\d{1,6}[a-z]{0,2}[|:→\t])?/;
const DECLARED = new RegExp(`${LINE_START.source}(?:${DECLARATIONS.map(({ source }) => source).join("|")})`, "gm");

/** Extensions that are rarely a property's name, as `log` is in `console.log`. */
export const COMMON_EXTENSIONS =
  `ts tsx mts cts js jsx mjs cjs json jsonc jsonl md mdx rst txt py pyi ipynb rs go java kt kts scala swift c h cc cpp hpp cs
  rb php lua ex exs erl hs ml clj dart zig sh bash zsh ps1 sql html css scss vue svelte astro xml yml yaml toml ini cfg conf
  lock gradle proto graphql tf nix csv tsv tex bib pdf png jpg svg wasm`.split(/\s+/);

export interface FoundNames {
  /** camelCase, PascalCase and snake_case words and declared names, with how often each occurs. */
  symbols: Map<string, number>;
  declared: Set<string>;
  paths: Set<string>;
}

/** Matches paths with a common extension, or with that of one of `files`. */
export function pathPattern(files: readonly string[]): RegExp {
  const own = files.map((file) => /\.(?!log$)([A-Za-z]\w{0,9})$/.exec(file)?.[1] ?? "").filter(Boolean);
  const extensions = [...new Set([...COMMON_EXTENSIONS, ...own])].slice(0, 200).join("|");
  // Finding the extension first and then looking back is several times faster than trying every word.
  return new RegExp(`\\w\\.(?:${extensions})(?![\\w/-]|\\(\\D|\\.\\w)(?<=([\\w./@~-]{1,200}))`, "g");
}

/** The names in a text, in any programming language. */
export function findNames(text: string, isPath: RegExp): FoundNames {
  const symbols = new Map<string, number>();
  for (const name of text.match(COMPOUND) ?? []) symbols.set(name, (symbols.get(name) ?? 0) + 1);

  const declared = new Set<string>();
  for (const [, type, variable, method] of text.matchAll(DECLARED)) {
    const name = type ?? variable ?? method ?? "";
    if (!variable && !symbols.has(name)) symbols.set(name, 1);
    declared.add(name);
  }

  const paths = new Set<string>();
  for (const [, path = ""] of text.matchAll(isPath)) paths.add(path.replace(/^@/, ""));
  return { symbols, declared, paths };
}

/** Hashes, keys and base64 change between letters, capitals and digits far more often than names do. */
export function looksRandom(name: string): boolean {
  const pieces = name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g)?.length ?? 0;
  return pieces > 3 && name.replace(/[\W_]/g, "").length / pieces < 2.7;
}
