import { setImmediate, setTimeout } from "node:timers/promises";
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import type { Call, TranscriptItem } from "../transcript/item.ts";
import { readHistory } from "../transcript/read.ts";
import type { Masker } from "./index.ts";
import { cannotBeName, isHexKey, isId, isReference, looksRandom } from "./looks.ts";
import { createMasker, type Known, learnText, remember } from "./mask.ts";
import { showsCredentials } from "./sources.ts";
import { findWords } from "./words.ts";

/** Of calls and their output, only the newest are read, since a compaction waits. Messages and sources all are. */
const TOOL_CHARS = 2_000_000;
/** Between two of these, the terminal gets its turn. */
const SLICE_CHARS = 100_000;
const SLICE_ITEMS = 2000;
/** Longer than a file of settings, and shorter than a bundle of certificates. */
const SOURCE_CHARS = 10_000;
const ANSWER_CHARS = 200;
/** A line with a letter, so that one text does not continue another. */
const APART = "\nx\n";

/** @param history The branch's, if it has been read already. */
export async function learnFrom(
  branch: SessionEntry[],
  more: readonly string[],
  history?: TranscriptItem[],
): Promise<Masker> {
  // Not `setImmediate`, which may run before Pi has looked for input again.
  await setTimeout();
  // Hidden entries too: a credential is often named only in the one that was hidden for holding it.
  const unedited = branch.filter(({ type }) => type !== "context_edit");
  const items = (unedited.length === branch.length && history) || readHistory(unedited);
  const known: Known = { values: new Set(), answers: new Set() };
  const sources = new Set<TranscriptItem>();
  const calls = new Map<string, TranscriptItem & Call>();
  const answers: [question: string, answer: string][] = [];
  for (const [index, item] of items.entries()) {
    if (index % SLICE_ITEMS === 0) await setImmediate();
    const before = item.kind === "result" ? calls.get(item.callId) : items[index - 1];
    if (item.kind === "call") calls.set(item.callId, item);
    const call = item.kind === "shell" ? { tool: "bash", args: { command: item.command } } : item;
    if ("args" in call ? showsCredentials(call) : item.kind === "result" && before && sources.has(before))
      sources.add(item);
    const isAnswer = item.kind === "result" ? item.isAnswer : item.kind === "user" && before?.kind === "agent";
    if (isAnswer && before) answers.push([textOf(before), textOf(item)]);
  }

  const texts = more.toReversed();
  let room = TOOL_CHARS;
  for (const item of items.toReversed()) {
    const isTool = item.kind === "call" || item.kind === "result";
    if (isTool && room <= 0 && !sources.has(item)) continue;
    texts.push(textOf(item));
    if (isTool) room -= texts.at(-1)?.length ?? 0;
  }
  for (const slice of slices([...new Set(texts)].reverse())) {
    learnText(known, slice);
    await setImmediate();
  }
  for (const text of new Set([...sources].map((source) => textOf(source).slice(0, SOURCE_CHARS)))) {
    for (const value of unnamedValues(text)) remember(known, value);
    await setImmediate();
  }
  for (const [question, answer] of answers) if (answer.length <= ANSWER_CHARS) learnAnswer(known, question, answer);
  return createMasker(known);
}

/** In a credential file, or the answer to a request for a credential, a random-looking value needs no name. */
function unnamedValues(text: string): string[] {
  return (text.match(/[^\s"'`,\x80-\uffff]{8,}/g) ?? []).flatMap((token) => {
    const value = token.replace(/^(?:[\w./*-]+:)*(?:[\w.-]+=(?!=?$))?|\.$/g, "");
    const isOther = token.includes("://") || (isId(value) && (!isHexKey(value) || /^\w*ID=/.test(token)));
    return cannotBeName(value) && !isOther ? [value] : [];
  });
}

function learnAnswer(known: Known, question: string, answer: string): void {
  const end = question.slice(-300);
  const words = findWords(end);
  if (words.length === 0) return;
  // "Which key type?" has such a word too, and `ed25519` must stay.
  const asked = words.filter((word) => /^(?:[?:？]| for | to | so |\W*$)/.test(end.slice(word.end)));
  for (const value of unnamedValues(answer)) {
    if (!question.includes(value) && (asked.length > 0 || looksRandom(value))) remember(known, value);
  }
  const whole = answer.trim();
  const isValue = /^(?=.*\d)(?=.*[a-z])\S{6,}$/i.test(whole) && !isReference(whole) && !question.includes(whole);
  if (isValue && asked.some(({ isPassword }) => isPassword || whole.length >= 20)) known.answers.add(whole);
}

function textOf(item: TranscriptItem): string {
  if (item.kind === "call") return argumentText(item.args);
  return item.kind === "shell" ? item.command + APART + item.text : item.text;
}

function argumentText(value: unknown, name = ""): string {
  if (typeof value === "string") return /pass|secret|token|key/i.test(name) ? `${name}="${value}"` : value;
  const members = typeof value === "object" ? Object.entries(value ?? {}) : [];
  return members.map(([key, member]) => argumentText(member, key)).join(APART);
}

/** Searching many short texts as one is several times faster. */
function* slices(texts: string[]): Generator<string> {
  let slice = "";
  for (const text of texts) {
    for (let at = 0, end = 0; at < text.length; at = end) {
      end = Math.min(text.indexOf("\n", at + SLICE_CHARS) + 1 || text.length, at + 2 * SLICE_CHARS);
      slice += APART + text.slice(at, end);
      if (slice.length < SLICE_CHARS) continue;
      yield slice;
      slice = "";
    }
  }
  yield slice;
}
