import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type { Span } from "./words.ts";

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

/** An account's number is no secret, and the other takes the rest of a line, whatever it holds. */
const NOT_SURE = /^(?:AWSAccountID|Npmrc_authToken)$/;

/** Formats that the preset lacks, or knows at one length only. */
const MORE_FORMATS = [
  /(?<=-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----)(?:(?:[\s"'+]|\\[nr]){0,40}(?:[A-Za-z\d+/=]{20,}|(?:Proc-Type|DEK-Info|Version): [\w, .-]+|[A-Za-z\d+/=]+(?=(?:\s|\\[nr]){1,40}(?:-----END|=\w))))+/g,
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}/g,
  // What follows the prefix is not a row of words, as in `sk-learn-notes-2024-draft`.
  /(?<![\w-])(?:[sr]k[-_]|gh[opsur]_|github_pat_|glpat-|xox[abprs]-|AIza|whsec_|pypi-(?=Ag)|hv[sb]\.|ya29\.)(?=[\w-]{0,60}\d)(?=[\w-]{0,60}(?:[A-Z]|[a-z\d]{16}))[\w-]{20,}/g,
];

/** Credentials that can be told by their form alone. */
export function findKnownFormats(text: string): Span[] {
  const spans: Span[] = [];
  // Most text has no word that could be a key, and the rules take far longer to say so.
  if (!text.match(/[\w+=-]{16,}/g)?.some((word) => /[\dA-Z]/.test(word))) return spans;
  const context = {
    createTranslator: () => (id: string, data?: object) => ({ id, value: Object.values(data ?? {})[0] }),
    report({ message: { id, value }, range }: { message: { id: string; value: unknown }; range: Span }) {
      if (NOT_SURE.test(id)) return;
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
