import { randomBytes } from "node:crypto";
import { type ServerResponse, STATUS_CODES } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { Answer, HttpError, Reply } from "./reply.ts";
import { type ModelRequest, messageParts, type TokenUsage } from "./request.ts";
import type { ServedModel } from "./spec.ts";
import type { WireFormat } from "./wire.ts";

const KEEP_ALIVE_MS = 50;
const CUT_TEXT = "This stand-in reply breaks off in the midd";

/** One request with the means to answer it. */
export interface Exchange {
  request: ModelRequest;
  response: ServerResponse;
  wire: WireFormat;
  model: ServedModel;
  /** Fires when the connection closes. */
  signal: AbortSignal;
  /** Charges the input, which is when it enters the cache. */
  billInput(miss?: number): TokenUsage;
}

/** Sends a reply, noting its status and usage in the log. Rejects when the client hangs up first. */
export async function respond(exchange: Exchange, scripted: Reply): Promise<void> {
  const { request, response, wire, model, signal } = exchange;
  const reply = typeof scripted === "string" ? { text: scripted } : scripted;
  if (reply.delayMs) await sleep(reply.delayMs, undefined, { signal });
  signal.throwIfAborted();
  if ("status" in reply) return sendError(exchange, reply);
  if (!("fault" in reply)) return stream(exchange, reply);
  switch (reply.fault) {
    case "stall":
      return;
    case "keep-alive":
      openStream(exchange);
      for (;;) {
        response.write(wire.keepAlive);
        await sleep(KEEP_ALIVE_MS, undefined, { signal });
      }
    case "cut":
      return stream(exchange, { text: reply.text ?? CUT_TEXT }, { cut: true });
    case "overflow": {
      const tokens = Math.max(request.inputTokens, model.contextWindow + 1);
      return sendError(exchange, { status: 400, message: wire.overflowMessage(tokens, model.contextWindow) });
    }
    case "empty":
      return stream(exchange, {});
    default:
      throw new Error(`Unknown fault "${reply.fault}". Expected stall, keep-alive, cut, overflow or empty.`);
  }
}

function sendError({ request, response, wire }: Exchange, { status, message, headers }: HttpError): void {
  request.status = status;
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(JSON.stringify(wire.errorBody(status, message ?? STATUS_CODES[status] ?? "Error")));
}

function openStream({ request, response }: Exchange): void {
  request.status = 200;
  response.writeHead(200, { "content-type": "text/event-stream" });
}

async function stream(exchange: Exchange, answer: Answer, { cut = false } = {}): Promise<void> {
  const { request, response, wire, model, signal } = exchange;
  const { text = "", thinking, stopReason } = answer;
  const toolCalls = (answer.toolCalls ?? []).map((call) => ({
    id: call.id ?? randomId("call"),
    name: call.name,
    arguments: call.arguments ?? {},
  }));
  const output = model.countTokens(messageParts({ text, thinking, toolCalls }).join(""));
  const usage = { ...exchange.billInput(answer.cacheMiss), output, ...answer.usage };
  const encode = wire.encoder(randomId("reply"), model.id);

  openStream(exchange);
  request.usage = { ...usage, output: 0 };
  response.write(encode.start(request.usage));
  if (thinking) response.write(encode.thinking(thinking));
  for (const [index, piece] of split(text, answer.chunks ?? 1).entries()) {
    if (index > 0 && answer.chunkDelayMs) await sleep(answer.chunkDelayMs, undefined, { signal });
    response.write(encode.text(piece));
  }
  await answer.holdUntil;
  signal.throwIfAborted();
  for (const [index, call] of toolCalls.entries()) response.write(encode.toolCall(call, index));
  if (!cut) {
    request.usage = usage;
    const finished = !stopReason || stopReason === "stop";
    response.write(encode.finish(finished && toolCalls.length > 0 ? "toolUse" : (stopReason ?? "stop"), usage));
  }
  response.end();
}

const randomId = (prefix: string) => `${prefix}_${randomBytes(8).toString("hex")}`;

/** Splits between code points, so that no piece holds half a character. */
function split(text: string, count: number): string[] {
  const characters = [...text];
  const boundary = (index: number) => Math.ceil((characters.length * index) / count);
  const piece = (_: unknown, index: number) => characters.slice(boundary(index), boundary(index + 1)).join("");
  return Array.from({ length: count }, piece).filter(Boolean);
}
