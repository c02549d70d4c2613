import type { TranscriptItem } from "../transcript/item.ts";
import type { Masker } from "./index.ts";
import { createMasker } from "./mask.ts";
import { showsCredentials } from "./sources.ts";

const NAMES_SECRET = /pass(?:w|phrase|\b)|secret|token\b|[_ -]key\b|apikey|bearer |:\/\/[^\s/]{1,100}@| -[pPuaw]/i;
const ASKS_FOR_SECRET = /\b(?:password|passphrase|token|key|secret)\b/i;

export function learnFrom(items: readonly TranscriptItem[]): Masker {
  const mask = createMasker();
  const sources = new Set<string>();
  let before = "";
  for (const item of items) {
    const text = item.kind === "call" ? stringsIn(item.args).join("\n") : item.text;
    if (item.kind === "call" && showsCredentials(item)) sources.add(item.callId);
    const isAnswer = item.kind === "user" && text.length < 200 && ASKS_FOR_SECRET.test(before.slice(-300));
    if (isAnswer || ("callId" in item && sources.has(item.callId))) mask.learnValues(text);
    else if (NAMES_SECRET.test(text)) mask(text);
    before = text;
  }
  return mask;
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" ? Object.values(value ?? {}).flatMap(stringsIn) : [];
}
