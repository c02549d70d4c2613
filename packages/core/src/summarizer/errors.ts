import { type AssistantMessage, isContextOverflow, isRetryableAssistantError } from "@earendil-works/pi-ai";
import { countTokens } from "../transcript/text.ts";
import type { SummaryFailure } from "./types.ts";

/** A failure, with what it tells about the size of request that would work. */
export interface CallFailure extends SummaryFailure {
  /** The most tokens that the provider takes, if it said. */
  limit?: number;
  /** The request was too large for a limit on tokens per minute, and not for the window. */
  perMinute?: boolean;
}

export const OVERFLOW: CallFailure = { kind: "overflow", message: "the request overflowed its window" };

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
