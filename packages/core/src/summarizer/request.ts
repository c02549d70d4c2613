import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type Api,
  type AssistantMessage,
  clampThinkingLevel,
  type Model,
  retryAssistantCall,
  uuidv7,
} from "@earendil-works/pi-ai";
import { type ExtensionAPI, type ExtensionContext, SettingsManager } from "@earendil-works/pi-coding-agent";
import type { Settings } from "../config/settings.ts";
import { errorText } from "../host/user-text.ts";
import { SYSTEM_PROMPT } from "./prompt.ts";
import type { SummaryFailure } from "./types.ts";

export interface Connection {
  pi: ExtensionAPI;
  ctx: ExtensionContext;
  settings: Settings["summarizer"];
  signal: AbortSignal;
}

export interface ModelCall {
  model: Model<Api>;
  prompt: string;
  onText(text: string): void;
  onRetry(description: string): void;
  /** Called once for each attempt, finished or not, with what it has cost. */
  onSpent(reply: AssistantMessage): void;
}

const ABORT_GRACE_MS = 200;

/** The one place where a request is made: with Pi's retry settings, under one deadline. */
export async function callModel(connection: Connection, call: ModelCall): Promise<AssistantMessage | SummaryFailure> {
  const { pi, ctx, settings } = connection;
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), settings.timeoutSeconds * 1000);
  const signal = AbortSignal.any([connection.signal, deadline.signal]);
  const thinking = clampThinkingLevel(call.model, settings.thinking);
  let lastError = "";

  const attempt = async (): Promise<AssistantMessage> => {
    signal.throwIfAborted();
    let latest: AssistantMessage | undefined;
    const stream = ctx.modelRegistry.streamSimple(
      call.model,
      { systemPrompt: SYSTEM_PROMPT, messages: [{ role: "user", content: call.prompt, timestamp: Date.now() }] },
      // No later request shares this prefix, so a cache write is wasted, and the live session's id must stay its own.
      { signal, cacheRetention: "none", sessionId: uuidv7(), reasoning: thinking === "off" ? undefined : thinking },
    );
    const read = async () => {
      let text = "";
      for await (const event of stream) {
        if ("partial" in event) latest = event.partial;
        if (event.type !== "text_delta" || signal.aborted) continue;
        text += event.delta;
        call.onText(text);
      }
      latest = await stream.result();
      return latest;
    };
    try {
      // An aborted stream may still report its usage, but a provider that an extension registered may ignore the signal.
      const abandoned = once(signal, "abort").then(() => sleep(ABORT_GRACE_MS, undefined, { ref: false }));
      return await Promise.race([read(), abandoned.then(() => Promise.reject(signal.reason))]);
    } finally {
      if (latest) call.onSpent(latest);
    }
  };

  try {
    const policy = SettingsManager.inMemory(pi.getSettings()).getRetrySettings();
    const reply = await retryAssistantCall(attempt, policy, signal, {
      onRetryScheduled(number, of, delayMs, error) {
        lastError = `, after ${error.slice(0, 200)}`;
        call.onRetry(`retry ${number} of ${of} in ${Math.ceil(delayMs / 1000)} s${lastError}`);
      },
    });
    if (!signal.aborted) return reply;
  } catch (error) {
    if (!signal.aborted) return { kind: "provider", message: errorText(error) };
  } finally {
    clearTimeout(timer);
  }
  if (connection.signal.aborted) return { kind: "cancelled", message: "Cancelled" };
  return {
    kind: "timeout",
    message: `timed out with no complete reply in ${settings.timeoutSeconds} s (summarizer.timeoutSeconds)${lastError}`,
  };
}
