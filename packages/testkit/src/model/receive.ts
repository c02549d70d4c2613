import type { IncomingMessage, ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { anthropic } from "./anthropic.ts";
import { openai } from "./openai.ts";
import { billCached, type PrefixCache, prefixesOf, totalTokens } from "./prefix-cache.ts";
import { type ModelRequest, promptText } from "./request.ts";
import type { Exchange } from "./respond.ts";
import { responses } from "./responses.ts";
import { type ServedModel, withDefaults } from "./spec.ts";

/** Reads `POST /<provider>/<the API's path>`. A model that was not declared is served with the defaults. */
export async function receive(
  incoming: IncomingMessage,
  response: ServerResponse,
  { models, cache, now }: { models: readonly ServedModel[]; cache: PrefixCache; now(): number },
): Promise<Exchange> {
  const startedAt = now();
  const closed = new AbortController();
  response.once("close", () => closed.abort());

  const [, encodedProvider = "", path] = /^\/([^/]+)([^?]*)/.exec(incoming.url ?? "") ?? [];
  const wire = [openai, anthropic, responses].find((format) => format.path === path);
  if (!wire) throw new Error(`No model API at ${incoming.url}`);
  const provider = decodeURIComponent(encodedProvider);
  const body = JSON.parse((await buffer(incoming)).toString());
  const model =
    models.find((known) => known.provider === provider && known.id === body.model) ??
    withDefaults({ provider, id: body.model });

  const prompt = wire.parse(body);
  const prefixes = prefixesOf(prompt, model);
  const { headers } = incoming;
  const request = withText({
    kind: prompt.tools.length > 0 && !prompt.messages.at(-1)?.text.includes("<summary_request>") ? "turn" : "summary",
    index: 0,
    provider,
    model: model.id,
    api: wire.api,
    ...prompt,
    body,
    headers,
    sessionId: (headers["x-session-affinity"] ?? headers["session-id"] ?? headers["x-opencode-session"])?.toString(),
    inputTokens: totalTokens(prefixes),
    aborted: false,
    startedAt,
  });
  const billInput = (miss?: number) => {
    if (request.cached && !model.oneSlot)
      return billCached(cache, prefixes, { now: startedAt, lifetimeSeconds: model.promptCache?.short, miss });
    const input = request.readTokens ?? request.inputTokens;
    return { input, output: 0, cacheRead: request.inputTokens - input, cacheWrite: 0 };
  };
  return { request, response, wire, model, signal: closed.signal, billInput };
}

// Kept out of `receive`: a getter made there would keep that whole scope alive for as long as the log.
function withText(request: Omit<ModelRequest, "text">): ModelRequest {
  return Object.defineProperty(request as ModelRequest, "text", { enumerable: true, get: () => promptText(request) });
}
