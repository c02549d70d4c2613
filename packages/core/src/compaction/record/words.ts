import { RECORD_TAG } from "../../transcript/summary-format.ts";
import { countTokens } from "../../transcript/text.ts";
import { cut, element, idOf, largestFitting, line, type Mask, unmasked, withoutSeenLines } from "./format.ts";
import type { NoticeStep, Step, UserStep } from "./history.ts";

/** What has room of its own in the record: what the user typed, and then what extensions sent in the user's role. */
export type Message = UserStep | NoticeStep;

export const isTyped = (step: Step): step is UserStep => step.kind === "user";
export const isRelayed = (step: Step): step is NoticeStep => step.kind === "notice" && step.source === "relayed";

export interface Fitted {
  /** The text and the lines of each message that is kept, masked. */
  kept: Map<Step, { text: string; lines: string }>;
  shortened: Set<Step>;
  tokens: number;
}

interface Options {
  mask: Mask;
  /** Whether a shortened message gives its id. */
  recall?: boolean;
  /** Entries that are shown whole after the summary. */
  elsewhere?: readonly string[];
}

/** In characters. A message is not cut to less than a few sentences, and below that a pointer to it saves nothing. */
const SHORTEST = 400;
const POINTER_LENGTH = 80;
export const QUESTION_LENGTH = 800;

/** The share of the record's usual size that is left to the rest when words have to be shortened anyway. */
export const LEFT_TO_LOG = 0.25;

/** What the user typed may take all of the room, if that keeps it whole. */
export function fitTyped(messages: readonly UserStep[], room: number, usualTokens: number, options: Options): Fitted {
  const whole = writeAll(messages, Infinity, room, { ...options, mask: unmasked });
  return fitWords(messages, whole ? room : room - Math.min(usualTokens, room) * LEFT_TO_LOG, options);
}

/** Keeps every message whole if they fit. Otherwise the longest lose their middles, and then the oldest go. */
export function fitWords(messages: readonly Message[], room: number, options: Options): Fitted {
  const newest = (count: number) => messages.slice(messages.length - count);
  // No more of a text than this can be shown. The rest is a margin, since half a key is not recognized.
  const mask = (text: string) => options.mask(cut(text, room * 4 + 20_000));

  // Masking is slow and changes little, so it is done once the sizes are known.
  for (let aim = room; ; ) {
    const fits = (count: number, length: number) =>
      writeAll(newest(count), length, aim, { ...options, mask: unmasked }) !== undefined;
    const shortest = Math.min(SHORTEST, aim * 2);
    const isWhole = fits(messages.length, Infinity);
    const count = isWhole ? messages.length : largestFitting(messages.length, (size) => fits(size, shortest));
    const more =
      count < messages.length || isWhole ? 0 : largestFitting(aim * 4, (size) => fits(count, shortest + size));
    const fitted = writeAll(newest(count), isWhole ? Infinity : shortest + more, Infinity, {
      ...options,
      mask,
    }) as Fitted;
    if (fitted.tokens <= Math.max(0, room)) return fitted;
    aim -= fitted.tokens - room;
  }
}

/** Undefined as soon as they take more than `room`. */
function writeAll(messages: readonly Message[], length: number, room: number, options: Options): Fitted | undefined {
  const write = createWriter(options);
  const fitted: Fitted = { kept: new Map(), shortened: new Set(), tokens: 0 };
  for (const message of messages) {
    const written = write(message, length);
    fitted.kept.set(message, written);
    if (written.isShortened) fitted.shortened.add(message);
    fitted.tokens += countTokens(written.lines);
    if (fitted.tokens > room) return undefined;
  }
  return fitted;
}

/** Makes a function that writes messages in their order. What an earlier one has said at length is not repeated. */
export function createWriter({ mask, recall, elsewhere = [] }: Options) {
  const seen = new Set<string>();

  const withoutRepeats = (message: Message): string => {
    const text = mask(message.text);
    if (text.length <= SHORTEST) return text;
    const pointer = (to: string) => `${text.slice(0, POINTER_LENGTH).replace(/\s+/g, " ")}… [${to}]`;
    if (elsewhere.includes(message.id) && !message.earlier) return pointer("in full after this summary");
    if (seen.has(text)) return pointer("the same as an earlier message");
    seen.add(text);
    // An extension wraps each request in the same template, and only the request is new.
    return message.kind === "user" || message.file ? text : withoutSeenLines(text, seen);
  };

  return (message: Message, length: number) => {
    const whole = withoutRepeats(message);
    const text = cut(whole, length);
    const isShortened = text !== whole;
    const label = labelOf(message) + (isShortened ? ` (shortened${recall ? `, ${idOf(message)}` : ""})` : "");
    const tag = message.kind === "user" ? "user_said" : "extension_said";
    const said = /[\p{Cc}\u2028\u2029]/u.test(text) ? `${label}: ${element(tag, text)}` : line(`${label}: ${text}`);
    const { question, afterStop } = message as UserStep;
    const asked = question ? line(`Asked the user: ${cut(mask(question), Math.min(length, QUESTION_LENGTH))}`) : "";
    return { text, isShortened, lines: (afterStop ? "[run stopped]\n" : "") + asked + said };
  };
}

function labelOf(message: Message): string {
  if (message.kind === "user" && message.text.includes(`</${RECORD_TAG}>`))
    return "Pasted by the user, with a handoff that is not their own words";
  if (message.kind === "notice" && message.file) return "A file that the user attached";
  const user = message.kind === "user" && (message.question === undefined ? "User" : "User's answer");
  return (user || "An extension, in the user's role") + (message.left ? ", on a branch that was left" : "");
}
