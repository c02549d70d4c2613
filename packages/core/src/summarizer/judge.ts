import { type AssistantMessage, contentText, isContextOverflow } from "@earendil-works/pi-ai";
import { countTokens } from "../transcript/text.ts";
import { type CallFailure, OVERFLOW, readError } from "./errors.ts";
import type { FailureKind } from "./types.ts";
import { inputOf } from "./usage.ts";

interface Expectation {
  /** All the text of the request. */
  sent: string;
  contextWindow: number;
  /** A shorter reply is implausible. */
  minTokens: number;
  /** A reply must be smaller than this. */
  maxTokens: number;
}

const REFUSAL_OPENING =
  /^\W*(i['’]?m (sorry|afraid|unable|not able)|i am (sorry|unable|not able)|i (apologi[sz]e|can['’]?t|can ?not|won['’]?t|will not|must decline)|sorry\b|unfortunately,? i\b|as an ai\b|죄송|抱歉|很抱歉|对不起|申し訳)/i;
/** Some servers put reasoning into the text. */
const INLINE_REASONING = /^\s*<(think|thinking)>[\s\S]*?(<\/\1>|$)/;

/** No server has a window this small, so a lower count is a placeholder. */
const MIN_WINDOW = 512;

/** The reply's text if it can stand as a summary, or else the true cause. */
export function judgeReply(reply: AssistantMessage, expectation: Expectation): { text: string } | CallFailure {
  const reject = (kind: FailureKind, message: string) => ({ kind, message });

  if (reply.stopReason === "error" || reply.stopReason === "aborted") return readError(reply, expectation.sent);
  if (isContextOverflow(reply, expectation.contextWindow)) return OVERFLOW;
  const read = inputOf(reply.usage);
  if (wasTruncated(expectation.sent, read)) {
    const message = `the server read only ${read} tokens of the request, so its window is smaller than Pi was told`;
    return { kind: "overflow", message, limit: read };
  }
  if (reply.stopReason === "length") return reject("length", "the reply stopped at the output length limit");
  if (reply.content.some(({ type }) => type === "toolCall")) return reject("tool-call", "it replied with a tool call");
  if (reply.stopReason !== "stop") return reject("cut", `the reply was cut off (${reply.stopReason})`);

  const whole = contentText(reply.content).trim();
  const text = whole.replace(INLINE_REASONING, "").trim();
  if (!text) {
    const reasoned = whole || reply.content.some(({ type }) => type === "thinking");
    return reasoned
      ? reject("reasoning-only", "it replied with reasoning only")
      : reject("empty", "the reply was empty");
  }
  const tokens = countTokens(text);
  const opening = JSON.stringify(text.slice(0, 80));
  if (tokens < 200 && REFUSAL_OPENING.test(text)) return reject("refusal", `it refused: ${opening}`);
  if (tokens < expectation.minTokens) return reject("too-short", `the reply was too short: ${opening}`);
  if (tokens >= expectation.maxTokens) {
    return reject("too-long", "the summary was no smaller than what it replaces");
  }
  return { text };
}

/** Some local servers drop what does not fit their window and answer the rest. Only their count of it shows that. */
export function wasTruncated(sent: string, read: number): boolean {
  if (read < MIN_WINDOW) return false;
  // A low estimate: indentation and rules take few tokens, and no script is given extra weight.
  const expected = sent.replace(/(.)\1{3,}/gs, "$1").length / 4;
  const fillsAWindow = (read + 4) % 1024 <= 8;
  return read < expected * (fillsAWindow ? 0.8 : 0.5);
}
