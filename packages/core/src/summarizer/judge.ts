import {
  type AssistantMessage,
  contentText,
  isContextOverflow,
  isRetryableAssistantError,
} from "@earendil-works/pi-ai";
import { countTokens } from "../transcript/text.ts";
import type { FailureKind, SummaryFailure } from "./types.ts";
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

/** A failure, with what it tells about the size of request that would work. */
export interface CallFailure extends SummaryFailure {
  /** The most tokens that the provider takes, if it said. */
  limit?: number;
  /** The request was too large for a limit on tokens per minute, and not for the window. */
  perMinute?: boolean;
}

const OVERFLOW: CallFailure = { kind: "overflow", message: "the request overflowed its window" };

const REFUSAL_STOP = /refus|content.?filter|safety|sensitive|prohibited/i;
const CUT_STREAM = /without (a )?finish.reason|ended (before|without)|terminated|cut short|disconnected|premature/i;
/** Each API words the status in its own way: `402 …`, `OpenAI API error (402): …`, or in a JSON body. */
const NO_FUNDS =
  /^402\b|\(402\)|"code": ?402\b|payment required|usage limit|credit balance|insufficient.(funds|balance|credit)/i;
const PER_MINUTE = /tokens?.{0,12}(per.?|\/)min|\bI?TPM\b/i;
const TOO_LARGE = /(request|prompt|input|message)( is)? too (large|big|long)/i;
const STATED_LIMIT = /(\d[\d,]{3,}) (?:input )?(?:tokens per min|TPM)|\blimit(?: of| is)?:? (\d[\d,]{3,})/i;

/** What a reply that ended in an error means for the request `sent`. */
export function readError(reply: AssistantMessage, sent: string): CallFailure {
  const error = reply.errorMessage ?? "unknown error";
  const message = error.slice(0, 300);

  if (PER_MINUTE.test(error)) {
    const [, before, after] = STATED_LIMIT.exec(error) ?? [];
    const limit = Number((before ?? after)?.replaceAll(",", "")) || undefined;
    const neverFits = TOO_LARGE.test(error) || countTokens(sent) > (limit ?? Infinity);
    if (neverFits) return { kind: "overflow", message, limit, perMinute: true };
  }
  if (isContextOverflow(reply) || TOO_LARGE.test(error)) return OVERFLOW;
  // A filter may object to our prompt, and not to Pi's.
  if (REFUSAL_STOP.test(reply.rawStopReason ?? "")) return { kind: "rejected", message: `it refused (${message})` };
  if (CUT_STREAM.test(error)) return { kind: "cut", message: `the reply was cut off (${message})` };
  const outage = isRetryableAssistantError(reply) || isQuotaError(reply) || NO_FUNDS.test(error);
  return { kind: outage ? "provider" : "rejected", message };
}

/** Pi does not export its list of exhausted quotas, but they are the only errors that it will not retry as a 429. */
function isQuotaError(reply: AssistantMessage): boolean {
  return !isRetryableAssistantError({ ...reply, stopReason: "error", errorMessage: `429 ${reply.errorMessage}` });
}
