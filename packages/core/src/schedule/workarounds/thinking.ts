import type { Api, AssistantMessage, Model } from "@earendil-works/pi-ai";
import type { Message } from "../../context/turns.ts";

/**
 * Claude signs a thinking block together with all that came before it, so after a compaction the blocks in the kept
 * tail no longer verify, and Pi asks only some providers to ignore that. Other models insist on getting theirs back.
 * The model's name gives the first guess, and a refusal corrects it.
 */
export function createThinking() {
  let corrected: { model: string; drop: boolean } | undefined;
  /** The guess behind the request in flight, if that has such blocks. */
  let guess: typeof corrected;

  return {
    /** @param changedAt When the start of the context last changed. */
    prepare(messages: Message[], model: Model<Api> | undefined, changedAt: number): Message[] {
      const isStale = (message: Message): message is AssistantMessage =>
        message.role === "assistant" &&
        message.timestamp < changedAt &&
        message.content.some((block) => block.type === "thinking" && block.thinkingSignature);
      guess = undefined;
      if (!model || !messages.some(isStale)) return messages;
      const claude = model.api === "anthropic-messages" || /claude/i.test(model.id);
      guess = corrected?.model === model.id ? corrected : { model: model.id, drop: claude };
      if (!guess.drop) return messages;
      return messages.map((message) =>
        isStale(message) ? { ...message, content: message.content.filter(({ type }) => type !== "thinking") } : message,
      );
    },

    /** True when this failure shows that the guess was wrong, so that the request is worth another try. */
    corrects({ errorMessage = "" }: AssistantMessage): boolean {
      if (!guess || guess === corrected || !/thinking|reasoning|signature/i.test(errorMessage)) return false;
      corrected = { model: guess.model, drop: !guess.drop };
      return true;
    },
  };
}
