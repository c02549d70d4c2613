import { parseSkillBlock } from "@earendil-works/pi-coding-agent";
import { clip, countTokens } from "../transcript/text.ts";
import { element, entryAttribute, largestFitting } from "./format.ts";
import { unpack } from "./inherited.ts";
import type { Step } from "./steps.ts";

export interface UserMessage {
  entryId: string;
  text: string;
  /** How often it was sent in a row. */
  times: number;
  /** From the session that this one was handed off from. */
  inherited: boolean;
  /** The entry in that session, if it came clipped. */
  clippedFrom?: string;
}

/** In tokens, each at least as much as the one before. */
export interface MessageBudget {
  /** Long messages get more than the minimum only within this. */
  comfortable: number;
  /** When some must be left out, the rest stay within this. */
  crowded: number;
  /** Spent if that keeps every message, or the first one whole. */
  limit: number;
}

const HEADING = "The user's messages, word for word, oldest first:\n";
/** What people type is nearly always shorter. What is longer is mostly pasted. */
const ALWAYS_WHOLE = 700;
const MAX_LENGTH = 8000;

export function userMessages(steps: readonly Step[]): UserMessage[] {
  const messages: UserMessage[] = [];
  const add = (entryId: string, text: string, inherited: boolean, clippedFrom?: string) => {
    const last = messages.at(-1);
    if (last?.text === text) last.times++;
    else if (text) messages.push({ entryId, text, times: 1, inherited, clippedFrom });
  };
  for (const step of steps) {
    if (step.kind !== "user") continue;
    const { own, messages: earlier } = unpack(typedText(step.text));
    for (const { text, clippedFrom } of earlier) add(step.entryId, text, true, clippedFrom);
    add(step.entryId, own, false);
  }
  return messages;
}

/** Pi stores `/skill:name arguments` with the skill's whole text in front. */
export function typedText(text: string): string {
  const skill = parseSkillBlock(text);
  return skill ? `/skill:${skill.name} ${skill.userMessage ?? ""}`.trimEnd() : text;
}

/** All the messages if they fit, with long ones clipped; otherwise the first, the newest and a count of the rest. */
export function renderMessages(messages: readonly UserMessage[], budget: MessageBudget) {
  const total = messages.reduce((sum, { times }) => sum + times, 0);
  const first = messages.find(({ inherited }) => !inherited) ?? messages[0];
  if (!first) return { text: "", count: 0, omitted: 0 };

  const overhead = countTokens(HEADING + gap(total));
  const firstFits = countTokens(renderMessage(first, budget.limit * 4)) + overhead <= budget.limit;
  const firstLength =
    firstFits && first.text.length <= budget.limit * 4
      ? first.text.length
      : lengthWithin(first, budget.crowded * (messages.length > 1 ? 0.6 : 1) - overhead);
  // After a handoff, the earlier session's first message comes next in rank. No message costs under five tokens.
  const others = [...new Set([messages[0], ...messages.slice(-Math.ceil(budget.limit / 5)).reverse()])].filter(
    (message) => message !== first,
  );

  const render = (count: number, length: number) => {
    const kept = new Set([first, ...others.slice(0, count)]);
    let text = HEADING;
    let skipped = 0;
    let omitted = 0;
    for (const message of messages) {
      if (kept.has(message)) {
        text += gap(skipped) + renderMessage(message, message === first ? firstLength : length);
        skipped = 0;
      } else {
        skipped += message.times;
        omitted += message.times;
      }
    }
    return { text: text + gap(skipped), count: total - omitted, omitted };
  };
  const fits = (count: number, length: number, tokens: number) => countTokens(render(count, length).text) <= tokens;

  if (!fits(0, 0, budget.limit)) return { text: "", count: 0, omitted: total };
  if (fits(others.length, ALWAYS_WHOLE, budget.limit)) {
    const longest = largestFitting(MAX_LENGTH, (length) => fits(others.length, length, budget.comfortable));
    return render(others.length, Math.max(longest, ALWAYS_WHOLE));
  }
  // A long first message must not take the newest ones' place.
  const tokens = Math.min(budget.limit, budget.crowded + countTokens(renderMessage(first, firstLength)) / 2);
  const count = largestFitting(others.length, (size) => fits(size, ALWAYS_WHOLE, tokens));
  if (count > 0) return render(count, ALWAYS_WHOLE);
  const length = largestFitting(ALWAYS_WHOLE, (size) => fits(1, size, budget.limit));
  return render(length > 0 ? 1 : 0, length);
}

function lengthWithin(message: UserMessage, tokens: number): number {
  return largestFitting(tokens * 4, (length) => countTokens(renderMessage(message, length)) <= tokens);
}

function renderMessage({ entryId, text, times, inherited, clippedFrom }: UserMessage, length: number): string {
  // The request is as often after a paste as before it.
  const shown = clip(text, Math.ceil(length * 0.6), Math.floor(length * 0.4));
  const attributes = [
    inherited ? ' session="earlier"' : "",
    times > 1 ? ` times="${times}"` : "",
    shown === text && !clippedFrom ? "" : entryAttribute(clippedFrom ?? entryId),
  ];
  return element("user_said", shown, attributes.join(""));
}

function gap(count: number): string {
  return count > 0 ? `[… ${count} ${count === 1 ? "message" : "messages"} left out …]\n` : "";
}
