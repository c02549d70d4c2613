import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { createWaits, type FindOptions } from "../waits.ts";
import { findPairingFault, findTemplateFault } from "./message-order.ts";
import type { PrefixCache } from "./prefix-cache.ts";
import { receive } from "./receive.ts";
import { type Reply, type ReplyHandler, type Script, STAND_IN_SUMMARY, toHandler } from "./reply.ts";
import type { ModelRequest } from "./request.ts";
import { type Exchange, respond } from "./respond.ts";
import { createSlot, type Slot } from "./slot.ts";
import {
  DEFAULT_MODEL,
  type ModelSpec,
  type ProviderConfig,
  providerConfig,
  type ServedModel,
  withDefaults,
} from "./spec.ts";

export interface ModelServerOptions {
  /** The first is Pi's default. Default: `loopback/main`, with a 200K window. */
  models?: readonly ModelSpec[];
  /** `false` empties `system`, `messages`, `tools`, `text` and `body` once a request ends, for long replays. */
  keepBodies?: boolean;
  /** The clock, in milliseconds, by which the cache expires and requests are stamped. Default: `Date.now`. */
  now?(): number;
  /** How long any wait may take. Default: 20,000. */
  timeoutMs?: number;
}

/** A scripted model on 127.0.0.1 that speaks OpenAI chat completions, OpenAI Responses and Anthropic Messages. */
export interface ModelServer extends AsyncDisposable {
  /** The `providers` of a `models.json` that points Pi here. */
  readonly providers: Record<string, ProviderConfig>;
  /** A configuration for `pi.registerProvider(name, config)`, for models that are not in `models.json`. */
  provider(name: string, models: readonly ModelSpec[]): ProviderConfig;
  /** Scripts the agent's requests, replacing the earlier script. The default reply is `"ok"`. */
  onTurn(script: Script): void;
  /** Scripts summary requests, replacing the earlier script. The default reply is `STAND_IN_SUMMARY`. */
  onSummary(script: Script): void;
  readonly requests: readonly ModelRequest[];
  readonly turns: readonly ModelRequest[];
  readonly summaries: readonly ModelRequest[];
  /** The first request, past or future, that matches. Requests are tested again when they end or are aborted. */
  waitForRequest(matches: (request: ModelRequest) => unknown, options?: FindOptions): Promise<ModelRequest>;
  /** Stops the server, then throws the first error that a handler threw, so that none goes unseen. */
  close(): Promise<void>;
}

const DEFAULT_REPLIES = { turn: "ok", summary: STAND_IN_SUMMARY };

/** Starts the model server alone. `createSandbox` starts one for you. */
export async function startModelServer(options: ModelServerOptions = {}): Promise<ModelServer> {
  const models = (options.models ?? [DEFAULT_MODEL]).map(withDefaults);
  const cache: PrefixCache = new Map();
  const slots = new Map<ServedModel, Slot>();
  const { now = Date.now } = options;
  const requests: ModelRequest[] = [];
  const byKind = { turn: [] as ModelRequest[], summary: [] as ModelRequest[] };
  const handlers: Partial<Record<ModelRequest["kind"], ReplyHandler>> = {};
  const scriptErrors: unknown[] = [];
  const waits = createWaits(() => describeRequests(requests), options.timeoutMs);

  async function chooseReply(exchange: Exchange): Promise<Reply> {
    const { request, model } = exchange;
    const fault = findPairingFault(request.messages) ?? (model.strictTemplate && findTemplateFault(request.messages));
    if (fault) {
      request.refused = fault.refused;
      return { status: 400, message: fault.message };
    }
    if (request.inputTokens > model.contextWindow) {
      request.refused = "overflow";
      return { fault: "overflow" };
    }
    if (model.oneSlot) {
      const slot = slots.get(model) ?? createSlot();
      slots.set(model, slot);
      await slot.take(exchange);
      waits.changed();
    }
    return (await handlers[request.kind]?.(request)) ?? DEFAULT_REPLIES[request.kind];
  }

  async function serve(exchange: Exchange): Promise<void> {
    const { request, response, signal } = exchange;
    request.index = byKind[request.kind].push(request) - 1;
    requests.push(request);
    response.once("close", () => {
      request.aborted = !response.writableEnded;
      request.endedAt = now();
      waits.changed();
      if (options.keepBodies === false) Object.assign(request, { system: "", messages: [], tools: [], body: {} });
    });
    try {
      const reply = chooseReply(exchange);
      waits.changed();
      await respond(exchange, await reply);
    } catch (error) {
      if (signal.aborted) return;
      scriptErrors.push(error);
      if (response.headersSent) response.destroy();
      else await respond(exchange, { status: 400, message: `The model script failed: ${error}` });
    }
  }

  const server = createServer((incoming, response) => {
    receive(incoming, response, { models, cache, now }).then(serve, (error) =>
      response.writeHead(400).end(String(error)),
    );
  });
  // Closing an idle connection races with the client's next request on it.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const baseUrl = (provider: string) => `http://127.0.0.1:${port}/${encodeURIComponent(provider)}`;

  async function close(): Promise<void> {
    waits.end("The model server closed");
    const closed = new Promise((resolve) => server.close(resolve));
    server.closeAllConnections();
    await closed;
    if (scriptErrors.length > 0) throw scriptErrors.splice(0)[0];
  }

  const byProvider = [...Map.groupBy(models, (model) => model.provider)];
  return {
    providers: Object.fromEntries(byProvider.map(([name, own]) => [name, providerConfig(baseUrl(name), own)])),
    provider(name, specs) {
      const own = specs.map((spec) => withDefaults({ ...spec, provider: name }));
      models.push(...own);
      return providerConfig(baseUrl(name), own);
    },
    onTurn(script) {
      handlers.turn = toHandler(script);
    },
    onSummary(script) {
      handlers.summary = toHandler(script);
    },
    requests,
    turns: byKind.turn,
    summaries: byKind.summary,
    waitForRequest: (matches, wait = {}) =>
      waits.until(`a request matching ${matches}`, () => requests.slice(wait.since).find(matches), wait),
    close,
    [Symbol.asyncDispose]: close,
  };
}

function describeRequests(requests: ModelRequest[]): string {
  const lines = requests.slice(-10).map(({ kind, index, provider, model, inputTokens, status, refused, aborted }) => {
    const outcome = refused ?? (aborted ? "aborted" : (status ?? "unanswered"));
    return `  ${kind} ${index} to ${provider}/${model}, ${inputTokens} tokens: ${outcome}`;
  });
  return [`${requests.length} requests so far`, ...lines].join("\n");
}
