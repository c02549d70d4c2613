import type { ModelRequest, TokenUsage } from "./request.ts";

interface Delayed {
  /** Time before the first byte. */
  delayMs?: number;
}

/** A reply that streams. `{}` is an empty one, and `{ thinking }` is reasoning only. */
export interface Answer extends Delayed {
  text?: string;
  thinking?: string;
  toolCalls?: { name: string; arguments?: Record<string, unknown>; id?: string }[];
  /** `refusal` is Anthropic's stop reason of that name and OpenAI's `content_filter`. Default: `stop`. */
  stopReason?: "stop" | "length" | "refusal";
  /** Streams the text in this many pieces. Default: 1. */
  chunks?: number;
  /** Time between pieces. */
  chunkDelayMs?: number;
  /** Keeps the stream open after the text until this resolves, to look at a half-finished reply. */
  holdUntil?: Promise<unknown>;
  /** The share of the cached prefix, from 0 to 1, that the provider fails to find and writes again. */
  cacheMiss?: number;
  /** Replaces the figures that the server counted. */
  usage?: Partial<TokenUsage>;
}

export interface HttpError extends Delayed {
  status: number;
  message?: string;
  headers?: Record<string, string>;
}

export interface Fault extends Delayed {
  /**
   * - `stall`: no bytes, until the client gives up
   * - `keep-alive`: a stream of keep-alives and nothing else
   * - `cut`: some text, then the stream ends with no finish reason
   * - `overflow`: the provider's context overflow error
   * - `empty`: a well-formed reply with no content
   */
  fault: "stall" | "keep-alive" | "cut" | "overflow" | "empty";
  /** What a `cut` stream says before it ends. */
  text?: string;
}

/** A string is short for `{ text }`. */
export type Reply = string | Answer | HttpError | Fault;

/** Chooses a reply; `undefined` means the default one. It may be async, to hold the reply back. */
// biome-ignore lint/suspicious/noConfusingVoidType: a handler that only waits or observes needs no return statement
export type ReplyHandler = (request: ModelRequest) => Reply | void | Promise<Reply | void>;

/** A handler or one reply answers every request. A list answers one request per item, then gives way to the default. */
export type Script = Reply | ReplyHandler | readonly (Reply | ReplyHandler)[];

/** The default reply to a summary request. */
export const STAND_IN_SUMMARY = `## Goal
Stand-in summary from the scripted test model. No real model read this conversation.

## Progress
- The text is fixed, so it says nothing about the work that was done in the session.
- It has the length and the layout of a short summary, so that code which checks, stores or displays one has something to work on.
- A test that needs particular words in a summary scripts its own reply.

## Next steps
1. Carry on from the messages that follow this stand-in text.
2. Draw no conclusion from it about the quality of summaries written by a real model.`;

export function toHandler(script: Script): ReplyHandler {
  if (typeof script === "function") return script;
  if (!isList(script)) return () => script;
  let next = 0;
  return (request) => {
    const step = script[next++];
    return typeof step === "function" ? step(request) : step;
  };
}

// Array.isArray does not narrow a readonly array out of a union.
const isList = (script: Script): script is readonly (Reply | ReplyHandler)[] => Array.isArray(script);
