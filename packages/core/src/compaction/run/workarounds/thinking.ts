import { type Api, type AssistantMessage, isRetryableAssistantError, type Model } from "@earendil-works/pi-ai";
import { isHosted } from "../../../host/models.ts";
import type { Message } from "../../context/turns.ts";

const BINDS_THINKING = /^(?!.*claude\D*[34]\b).*claude/i;

/**
 * From version 5, Claude signs a thinking block together with all that came before it, so after a compaction the blocks
 * in the kept tail no longer verify, and Pi asks only some providers to ignore that. Other models work better with
 * theirs, or insist on it. The model's name gives the first guess, and a refusal corrects it.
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
      if (!model || !changedAt || !messages.some(isStale)) return messages;
      guess = corrected?.model === model.id ? corrected : { model: model.id, drop: isHosted(BINDS_THINKING, model) };
      if (!guess.drop) return messages;
      return messages.map((message) =>
        isStale(message) ? { ...message, content: message.content.filter(({ type }) => type !== "thinking") } : message,
      );
    },

    /** True when this reply suggests that the guess was wrong, so that the request is worth another try. */
    corrects(reply: AssistantMessage): boolean {
      const refused = reply.stopReason === "error" && !isRetryableAssistantError(reply);
      const aboutThinking = /thinking|reasoning|signature/i.test(reply.errorMessage?.replaceAll(reply.model, "") ?? "");
      if (!guess || !refused || !aboutThinking) return false;
      // If the other way has failed too, the cause lies elsewhere.
      corrected = guess === corrected ? undefined : { model: guess.model, drop: !guess.drop };
      return corrected !== undefined;
    },
  };
}
