import { fillerText } from "@pi-compact-kit/testkit";

export const SUMMARY_MS = 45_000;
export const SUMMARY_TOKENS = 2000;

const FILLER = fillerText(SUMMARY_TOKENS - 15);

/** The reply to a summary request, numbered so that it can be traced into compactions. */
export function standIn(index: number): string {
  return `Stand-in summary #${index + 1}. No model read this conversation.\n${FILLER}`;
}

/** The indexes of the stand-in summaries in a text. */
export function summariesIn(text: string): number[] {
  return Array.from(text.matchAll(/Stand-in summary #(\d+)\./g), ([, number]) => Number(number) - 1);
}

export function withoutFiller(text: string): string {
  return text.replaceAll(FILLER, "[filler left out]");
}
