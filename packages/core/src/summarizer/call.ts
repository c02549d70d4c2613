import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type Api,
  type AssistantMessage,
  type Model,
  type ModelsSimpleStreamOptions,
  type ProviderHeaders,
  retryAssistantCall,
  uuidv7,
} from "@earendil-works/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Settings } from "../config/settings.ts";
import { errorText, modelName } from "../host/index.ts";
import { countTokens } from "../transcript/text.ts";
import { type CallFailure, judgeReply, readError } from "./judge.ts";
import { EVICTED, type LastRequest } from "./last-request.ts";
import { readRequestSettings } from "./options.ts";
import { SYSTEM_PROMPT } from "./prompt.ts";
import { type Spent, spentOn } from "./usage.ts";

export interface Connection {
  pi: ExtensionAPI;
  ctx: ExtensionContext;
  settings: Settings["summarizer"];
  lastRequest(): LastRequest | undefined;
  signal: AbortSignal;
  /** Called with what each attempt has cost, finished or not. */
  onSpent(spent: Spent): void;
}

interface ModelCall {
  model: Model<Api>;
  prompt: string;
  /** The body to send: one that the server holds, of that size, followed by `prompt`. */
  continues?: { payload: unknown; cachedTokens: number };
  minTokens: number;
  maxTokens: number;
  /** "slow" waits ten times as long as Pi would, for a limit that takes a minute to clear. */
  retries: "none" | "usual" | "slow";
  onText(text: string): void;
  onRetry(description: string): void;
}

export interface Written {
  text: string;
  model: string;
}

export const CANCELLED: CallFailure = { kind: "cancelled", message: "Cancelled" };
const ABORT_GRACE_MS = 200;
/** What the providers' clients say when Pi's own deadline has passed before the first byte. */
const TIMED_OUT = /^Request timed out/;

const sentText = ({ prompt, continues }: ModelCall) => (continues ? prompt : SYSTEM_PROMPT + prompt);

/** Thrown to get out of Pi's retries. */
class GiveUp extends Error {
  failure: CallFailure;
  constructor(failure: CallFailure) {
    super(failure.message);
    this.failure = failure;
  }
}

/** The one place where a summary is requested: with Pi's settings and retries, and a deadline on silence. */
export async function callModel(connection: Connection, call: ModelCall): Promise<Written | CallFailure> {
  const { pi, signal } = connection;
  const sent = sentText(call);
  let ownHeaders: ProviderHeaders = {};

  const send = async (borrowed: ProviderHeaders): Promise<Written | CallFailure> => {
    const { options, silenceMs, retry } = readRequestSettings(pi, connection.settings, call.model);
    const transformHeaders = (headers: ProviderHeaders) => {
      ownHeaders = headers;
      return { ...headers, ...borrowed };
    };
    const attempt = async (): Promise<AssistantMessage> => {
      const reply = await stream(connection, call, { ...options, transformHeaders }, silenceMs);
      const failure = reply.stopReason === "error" ? readError(reply, sent) : undefined;
      // Pi retries every 429, also one that says the request can never fit.
      if (failure?.kind === "overflow") throw new GiveUp(failure);
      return reply;
    };
    const baseDelayMs = retry.baseDelayMs * (call.retries === "slow" ? 10 : 1);
    const policy = call.retries === "none" ? undefined : { ...retry, baseDelayMs };
    const reply = await retryAssistantCall(attempt, policy, signal, {
      onRetryScheduled: (number, of, delayMs, error) =>
        call.onRetry(`retry ${number} of ${of} in ${Math.ceil(delayMs / 1000)} s, after ${error.slice(0, 200)}`),
    });
    const verdict = judgeReply(reply, { ...call, sent, contextWindow: call.model.contextWindow });
    // A virtual model's reply names the model that it was routed to.
    return "text" in verdict
      ? { ...verdict, model: modelName({ provider: reply.provider, id: reply.model }) }
      : verdict;
  };

  try {
    let outcome = await send({});
    if ("kind" in outcome && outcome.kind === "rejected" && !signal.aborted) {
      const lacking = lackingHeaders(connection, call.model, ownHeaders);
      if (Object.keys(lacking).length > 0) outcome = await send(lacking);
    }
    return signal.aborted ? CANCELLED : outcome;
  } catch (error) {
    if (signal.aborted) return CANCELLED;
    return error instanceof GiveUp ? error.failure : { kind: "rejected", message: errorText(error) };
  }
}

/** What hooks added to the session's requests to this provider. The live session's id must stay its own. */
function lackingHeaders({ ctx, lastRequest }: Connection, model: Model<Api>, own: ProviderHeaders): ProviderHeaders {
  // A virtual model may be routed to any provider.
  const last = model.api === "pi-virtual" ? undefined : lastRequest();
  const theirs = last?.reply.provider === model.provider ? last.headers : undefined;
  const sessionId = ctx.sessionManager.getSessionId();
  return Object.fromEntries(
    Object.entries(theirs ?? {}).filter(([name, value]) => own[name] !== value && !String(value).includes(sessionId)),
  );
}

/** One attempt. */
async function stream(connection: Connection, call: ModelCall, options: ModelsSimpleStreamOptions, silenceMs: number) {
  connection.signal.throwIfAborted();
  const silence = new AbortController();
  const message = `timed out after ${silenceMs / 1000} s of silence (summarizer.timeoutSeconds)`;
  const timer = setTimeout(() => silence.abort(new GiveUp({ kind: "timeout", message })), silenceMs);
  const signal = AbortSignal.any([connection.signal, silence.signal]);
  let latest: AssistantMessage | undefined;
  let dispatched = false;
  let begun = false;
  const onPayload = () => {
    dispatched = !signal.aborted;
    if (dispatched && !call.continues) connection.pi.events.emit(EVICTED, call.model.provider);
    return call.continues?.payload;
  };

  const read = async () => {
    const events = connection.ctx.modelRegistry.streamSimple(
      call.model,
      { systemPrompt: SYSTEM_PROMPT, messages: [{ role: "user", content: call.prompt, timestamp: Date.now() }] },
      // No later request shares this prefix, so a cache write is wasted, and the live session's id must stay its own.
      { ...options, signal, onPayload, cacheRetention: "none", sessionId: uuidv7() },
    );
    let text = "";
    for await (const event of events) {
      if ("partial" in event) [latest, begun] = [event.partial, true];
      if (signal.aborted) continue;
      timer.refresh();
      if (event.type !== "text_delta") continue;
      text += event.delta;
      call.onText(text);
    }
    latest = await events.result();
    signal.throwIfAborted();
    return latest;
  };
  try {
    // An aborted stream may still report its usage, but a provider that an extension registered may ignore the signal.
    const abandoned = once(signal, "abort").then(() => sleep(ABORT_GRACE_MS, undefined, { ref: false }));
    return await Promise.race([read(), abandoned.then(() => Promise.reject(signal.reason))]);
  } finally {
    clearTimeout(timer);
    // A request that the provider has turned down costs nothing.
    const taken = begun || (dispatched && (signal.aborted || TIMED_OUT.test(latest?.errorMessage ?? "")));
    const input = countTokens(sentText(call));
    const size = taken ? { input, cacheRead: call.continues?.cachedTokens ?? 0 } : undefined;
    for (const spent of spentOn(call.model, latest, size)) connection.onSpent(spent);
    // Node holds on to a combined signal that has listeners, and so to the session, until it is aborted.
    silence.abort();
  }
}
