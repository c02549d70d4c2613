import { type Answer, countTokens, type RequestMessage } from "@pi-compact-kit/testkit";
import type { Step } from "./script.ts";

/** A call that replaces text which it quotes. */
export interface Edit {
  /** The position of its reply among the steps. */
  step: number;
  /** Those of its old texts that the history held, each with the size of the last message that did. */
  known: { oldText: string; sourceTokens: number }[];
}

export function findEdits(steps: readonly Step[]): Edit[] {
  const history: string[] = [];
  return steps.flatMap((step, position) => {
    const calls = step.kind === "reply" ? (step.answer.toolCalls ?? []) : [];
    const quoting = calls.map((call) => oldTextsIn(call.arguments)).filter((oldTexts) => oldTexts.length > 0);
    const edits = quoting.map((oldTexts) => ({
      step: position,
      known: oldTexts.flatMap((oldText) => {
        const source = history.findLast((text) => text.includes(oldText));
        return source ? { oldText, sourceTokens: countTokens(source) } : [];
      }),
    }));
    if (step.kind === "reply") history.push(...textsOf(step.answer));
    else if (step.kind === "results") history.push(...step.results.map(({ text }) => text));
    else if (step.kind !== "abort") history.push(step.text);
    return edits;
  });
}

/** An edit is blind when an old text of it has left the context. For each such edit, the tokens to read again. */
export function findRereads(edits: readonly Edit[], context: readonly RequestMessage[]): number[] {
  if (edits.length === 0) return [];
  const texts = context.flatMap(textsOf);
  return edits.flatMap(({ known }) => {
    const gone = known.filter(({ oldText }) => !texts.some((text) => text.includes(oldText)));
    return gone.length > 0 ? Math.max(...gone.map(({ sourceTokens }) => sourceTokens)) : [];
  });
}

function textsOf({ text = "", thinking = "", toolCalls = [] }: Answer): string[] {
  return [text, thinking, ...stringsIn(toolCalls.map((call) => call.arguments)).map(([, value]) => value)];
}

/** `oldText` in Pi's edit tool, alone or in a list, and `old_string` or `old_str` in others'. */
function oldTextsIn(args: unknown): string[] {
  return stringsIn(args).flatMap(([key, value]) => (/^old_?(text|str|string)$/i.test(key) && value ? value : []));
}

function stringsIn(value: unknown, key = ""): [key: string, value: string][] {
  if (typeof value === "string") return [[key, value]];
  return Object.entries(value ?? {}).flatMap(([name, inner]) => stringsIn(inner, name));
}
