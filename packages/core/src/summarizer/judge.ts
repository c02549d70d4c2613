import { type AssistantMessage, contentText, isContextOverflow } from "@earendil-works/pi-ai";
import { countTokens } from "../transcript/text.ts";
import type { FailureKind, SummaryFailure } from "./types.ts";

export type Verdict = { text: string } | SummaryFailure;

export interface Expectation {
  /** The size of the conversation in the request. */
  inputTokens: number;
  contextWindow: number;
  replacesTokens?: number;
  mayBeShort: boolean;
}

const REFUSAL_STOP = /refus|content.?filter|safety|sensitive|prohibited/i;
const CUT_STREAM = /without (a )?finish.reason|ended (before|without)|terminated|cut short|disconnected|premature/i;
const REFUSAL_OPENING =
  /^\W*(i['’]?m (sorry|afraid|unable|not able)|i am (sorry|unable|not able)|i (apologi[sz]e|can['’]?t|can ?not|won['’]?t|will not|must decline)|sorry\b|unfortunately,? i\b|as an ai\b|죄송|抱歉|很抱歉|对不起|申し訳)/i;
/** Some servers put reasoning into the text. */
const INLINE_REASONING = /^\s*<(think|thinking)>[\s\S]*?(<\/\1>|$)/;

/** The reply's text if it can stand as a summary, or else the true cause. */
export function judgeReply(reply: AssistantMessage, expectation: Expectation): Verdict {
  const reject = (kind: FailureKind, message: string) => ({ kind, message });
  const error = (reply.errorMessage ?? "unknown error").slice(0, 300);

  // Given the window, this also catches servers that silently truncate their input.
  if (isContextOverflow(reply, expectation.contextWindow))
    return reject("overflow", "the request overflowed its window");
  if (reply.stopReason === "error" || reply.stopReason === "aborted") {
    if (REFUSAL_STOP.test(reply.rawStopReason ?? "")) return reject("refusal", `it refused (${error})`);
    return CUT_STREAM.test(error) ? reject("cut", `the reply was cut off (${error})`) : reject("provider", error);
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
  if (!expectation.mayBeShort && tokens < Math.min(20, expectation.inputTokens / 50))
    return reject("too-short", `the reply was too short: ${opening}`);
  if (tokens >= (expectation.replacesTokens ?? Infinity)) {
    return reject("too-long", "the summary was no smaller than what it replaces");
  }
  return { text };
}
