import { setTimeout as pause } from "node:timers/promises";
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { sessionMasker } from "../../secrets/index.ts";
import { readHistory } from "../../transcript/read.ts";
import { FRAME_TOKENS } from "../record/budget.ts";
import { cut, element, unmasked } from "../record/format.ts";
import { coveredBy, readSteps } from "../record/steps.ts";
import { fitTyped, isTyped } from "../record/words.ts";

const ASK =
  "There is no room to keep these messages of the user's whole, so your account has to carry them: give every requirement, rule, name and figure in them that still matters, in the user's words.";
/** In characters: enough to find a message in the conversation by. */
const OPENING = 100;
const MOST_NAMED = 100;

interface Options {
  branch: SessionEntry[];
  /** The summarizer reads the entries `from` one and `before` another. */
  from: string | undefined;
  before: string;
  budgetTokens: number;
  maxTokens: number;
}

/** Tells the summarizer which of the user's messages the record will shorten or leave out. Empty if there are none. */
export async function wordsToCarry({ branch, from, before, budgetTokens, maxTokens }: Options): Promise<string> {
  await pause();
  const items = readHistory(branch);
  const atRisk = async (end: string | undefined) => {
    // On a long branch each of these steps takes about as long as the terminal can wait unnoticed.
    await pause();
    const messages = readSteps(coveredBy({ branch, before: end }), items).filter(isTyped);
    const { kept, shortened } = fitTyped(messages, maxTokens - FRAME_TOKENS, budgetTokens, { mask: unmasked });
    return messages.filter((message) => !kept.has(message) || shortened.has(message));
  };
  const now = await atRisk(before);
  if (now.length === 0) return "";

  // One that was still whole last time is no longer in the conversation, so its text goes with the request.
  const read = new Set(coveredBy({ branch, from, before }).map(({ id }) => id));
  const carried = new Set((await atRisk(from)).map(({ id, text }) => id + text));
  const older = now.filter(({ id, text }) => !read.has(id) && !carried.has(id + text));
  const inView = now.filter(({ id }) => read.has(id));
  const mask = await sessionMasker(branch);
  const quote = (text: string, length: number) => element("user_said", cut(mask(text), length));
  const list = [
    ...older.map(({ text }) => quote(text, (maxTokens * 3) / older.length)),
    ...inView.slice(0, MOST_NAMED).map(({ text }) => quote(text, OPENING)),
    inView.length > MOST_NAMED ? `The same goes for the ${inView.length - MOST_NAMED} after these.` : "",
  ].join("");
  return list && `\n\n${ASK}\n${list}`;
}
