import type { Api, ImageContent, Model, TextContent } from "@earendil-works/pi-ai";
import { type ContextEvent, convertToLlm } from "@earendil-works/pi-coding-agent";
import { isHosted } from "./models.ts";

type Message = ContextEvent["messages"][number];
type Part = TextContent | ImageContent;

/** These take a user message anywhere, and are trained to disregard instructions inside a tool's output. */
const ANY_ORDER = /claude|gpt|gemini/i;
const AFTER_OUTPUT = "[End of the tool's output. This message for you came meanwhile:]";

/**
 * Many chat templates refuse a user turn after another or after a tool result, and only a refusal would say so. So what
 * the kit adds takes no turn of its own: it joins the message before it, or after a reply the message after it. A join
 * only adds to the end of what has been sent, so the cached prefix holds.
 *
 * @param ownTypes The kit's custom messages that lack its prefix.
 */
export function alternate(messages: Message[], model: Model<Api> | undefined, ownTypes: Set<string>): Message[] {
  if (!model || isHosted(ANY_ORDER, model)) return messages;
  const isOwn = (message: Message) =>
    message.role === "compactionSummary" ||
    (message.role === "custom" && (message.customType.startsWith("compact-kit:") || ownTypes.has(message.customType)));
  if (!messages.some(isOwn)) return messages;
  const result: Message[] = [];
  /** The newest message that is sent as a turn, and whether all of it is ours. */
  let last: { message: Message; index: number; own: boolean } | undefined;

  for (const message of messages) {
    if (takesNoTurn(message)) {
      result.push(message);
      continue;
    }
    const own = isOwn(message);
    const isUserTurn = message.role !== "assistant" && message.role !== "toolResult";
    if (last && last.message.role !== "assistant" && isUserTurn && (own || last.own)) {
      last = { message: join(last.message, message), index: last.index, own: own && last.own };
    } else {
      last = { message, index: result.length, own };
    }
    result[last.index] = last.message;
  }
  return result;
}

/** Pi leaves these out, or folds them into the system prompt. */
function takesNoTurn(message: Message): boolean {
  if (message.role === "assistant") return message.stopReason === "error" || message.stopReason === "aborted";
  return message.role === "system" || (message.role === "bashExecution" && message.excludeFromContext === true);
}

function join(first: Message, second: Message): Message {
  const [before, after] = [partsOf(first), partsOf(second)];
  const end = before.at(-1);
  if (end?.type === "text" && after.length > 0) before[before.length - 1] = { ...end, text: `${end.text}\n\n` };
  // Pi distrusts a size that was reported before the newest message ahead of it.
  const timestamp = Math.max(first.timestamp, second.timestamp);
  if (first.role !== "toolResult") return { role: "user", content: [...before, ...after], timestamp };
  return { ...first, content: [...before, { type: "text", text: AFTER_OUTPUT }, ...after], timestamp };
}

function partsOf(message: Message): Part[] {
  const content = convertToLlm([message])[0]?.content ?? [];
  return typeof content === "string" ? [{ type: "text", text: content }] : ([...content] as Part[]);
}
