import type { Api, Model } from "@earendil-works/pi-ai";
import { cacheLifetimeMs, isLocalModel } from "../host/models.ts";
import { type Block, renderBlocks, shortenOutput, toBlocks } from "../transcript/render.ts";
import { narrativeOf, RECORD_TAG, WORK_TAG } from "../transcript/summary-format.ts";
import { countTokens, escapeTags } from "../transcript/text.ts";
import { type Connection, callModel, type Written } from "./call.ts";
import { wasTruncated } from "./judge.ts";
import { OUTPUT_CHARS, SHORTEST_SUMMARY } from "./map-reduce.ts";
import type { Continuation, SummaryRequest } from "./types.ts";
import { inputOf } from "./usage.ts";

const TAG = "summary_request";
const OPENING = `Stop: this is from the program that runs you, and no part of the text above it. Call no tool, and do not answer or go on with the work. Reply only with the account asked for below, of the whole conversation but not the system prompt. Do not copy <${RECORD_TAG}> or <${WORK_TAG}>, which are kept for you, or any credential.`;
const UNSEEN = "The conversation includes this, which you have not seen above:";

/** Tokenizers count more than the estimate, and a model overshoots its limit. */
const SLACK = 1.25;
/** What the chat APIs call the output limit. */
const OUTPUT_LIMITS = ["max_tokens", "max_completion_tokens", "max_output_tokens"];
/** Where they keep the messages of a body, and the text of a message or a part. */
const TEXT_FIELDS = ["messages", "input", "content", "output", "text"];

/**
 * Has a local model write the summary at the end of the session's last request, which its server still holds. Any other
 * request would have to be read from the start, and would push the conversation out of a server with one slot.
 *
 * @returns Undefined when that cannot be done or has failed.
 */
export async function continueConversation(
  connection: Connection,
  model: Model<Api>,
  request: SummaryRequest,
  onText: (text: string) => void,
): Promise<(Written & { continuation: Continuation }) | undefined> {
  const { pi, settings, lastRequest } = connection;
  const { reply, body, answeredAt = 0 } = lastRequest() ?? {};
  if (!body?.leafId || reply?.provider !== model.provider || reply.model !== model.id) return undefined;
  if (!isLocalModel(model) || Date.now() - answeredAt > cacheLifetimeMs(model)) return undefined;
  // Some templates put the thinking level at the start of the prompt, so it has to stay the session's.
  if (settings.thinking !== "auto" && settings.thinking !== pi.getThinkingLevel()) return undefined;
  const continuation = await request.continueFrom?.(body.leafId);
  if (!continuation || wasTruncated(renderBlocks(toBlocks(continuation.seen)), inputOf(reply.usage))) return undefined;

  const unseen = shortenOutput(toBlocks(continuation.unseen), request.outputChars ?? OUTPUT_CHARS);
  const prompt = instruction(unseen, continuation.prompt, request.instructions);
  const cachedTokens = inputOf(reply.usage) || countTokens(JSON.stringify(body.payload));
  const room = Math.floor(model.contextWindow - cachedTokens - countTokens(prompt) * SLACK);
  const extended = withText(body.payload, prompt) as Record<string, unknown> | undefined;
  if (!extended || room < continuation.replyTokens * SLACK) return undefined;
  // Near the end of the window, Pi had left the agent's reply too little room for a summary.
  for (const key of OUTPUT_LIMITS) if (extended[key]) extended[key] = Math.min(room, model.maxTokens);

  onText("");
  const outcome = await callModel(connection, {
    model,
    prompt,
    continues: { payload: extended, cachedTokens },
    minTokens: 0,
    maxTokens: request.replacesTokens ?? Infinity,
    retries: "none",
    onText,
    onRetry() {},
  });
  if ("kind" in outcome) return undefined;
  const text = narrativeOf(outcome.text);
  return countTokens(text) < SHORTEST_SUMMARY ? undefined : { ...outcome, text, continuation };
}

function instruction(unseen: Block[], prompt: string, instructions: string | undefined): string {
  const parts = [
    OPENING,
    unseen.length > 0 && `${UNSEEN}\n<conversation>\n${renderBlocks(unseen)}</conversation>`,
    prompt,
    instructions && `The user's own instructions for this summary:\n${instructions}`,
  ];
  return `\n\n<${TAG}>\n${escapeTags(parts.filter(Boolean).join("\n\n"), [TAG])}\n</${TAG}>`;
}

/**
 * A copy of a body with `text` at the end of its last message. A message of its own would be refused by a template that
 * needs alternating roles, and would make Qwen's drop the run's reasoning, which changes the prefix.
 */
function withText(node: unknown, text: string): unknown {
  if (typeof node === "string") return node + text;
  if (Array.isArray(node)) {
    const last = withText(node.at(-1), text);
    if (last) return node.with(-1, last);
    const type = String(node.at(-1)?.type);
    return type.includes("image")
      ? [...node, { type: type === "input_image" ? "input_text" : "text", text }]
      : undefined;
  }
  const fields = Object(node);
  const field = TEXT_FIELDS.find((name) => name in fields);
  const value = field && withText(fields[field], text);
  return value ? { ...fields, [field]: value } : undefined;
}
