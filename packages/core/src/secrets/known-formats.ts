import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type { Span } from "./named.ts";

/** The part of secretlint's rule interface that these rules use. Its own runner is asynchronous. */
interface Rule {
  meta: { id: string };
  create(context: object, options: object): { file(source: object): unknown };
}

/**
 * The first three report a whole URL or need a whole key, where our own patterns mask just the secret, clipped or not.
 * The last would let a comment in the text turn masking off.
 */
const LEFT_OUT = /basicauth|connection-string|privatekey|filter-comments/;
const SCANNERS = (rules as unknown as Rule[]).filter(({ meta }) => !LEFT_OUT.test(meta.id));

/** Formats that the preset lacks, or knows at one length only. */
const MORE_FORMATS = [
  /(?<=-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----)(?:[\w\s+/=:,\\]|-(?!-)){40,}/g,
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}/g,
  /(?<![\w-])(?:[sr]k[-_]|gh[opsur]_|github_pat_|glpat-|xox[abprs]-|AIza|whsec_|pypi-(?=Ag)|hv[sb]\.|ya29\.)(?=[\w-]{0,60}\d)[\w-]{20,}/g,
];

/** Credentials that can be told by their form alone. */
export function findKnownFormats(text: string): Span[] {
  const spans: Span[] = [];
  // Most text has no word that could be a key, and the rules take far longer to say so.
  if (!text.match(/[\w+=-]{16,}/g)?.some((word) => /[\dA-Z]/.test(word))) return spans;
  const context = {
    createTranslator: () => (_id: string, data?: object) => Object.values(data ?? {})[0],
    report({ message: value, range }: { message: unknown; range: Span }) {
      // Some rules give a range that starts at the secret's name and so ends too early.
      const start = typeof value === "string" ? text.indexOf(value, range[0]) : -1;
      spans.push(start >= 0 && start < range[1] ? [start, start + String(value).length] : range);
    },
  };
  const source = { content: text, filePath: "", ext: "" };
  for (const rule of SCANNERS) rule.create(context, { enableIDScanRule: true }).file(source);
  for (const format of MORE_FORMATS) {
    for (const { index, 0: value } of text.matchAll(format)) spans.push([index, index + value.length]);
  }
  return spans;
}
