import { isContextOverflow, isRetryableAssistantError, normalizeContext } from "@earendil-works/pi-ai";
import { streamSimple as anthropic } from "@earendil-works/pi-ai/api/anthropic-messages";
import { streamSimple as openai } from "@earendil-works/pi-ai/api/openai-completions";
import { streamSimple as responses } from "@earendil-works/pi-ai/api/openai-responses";
import { describe, expect, test } from "vitest";
import { fillerText, gate, STAND_IN_SUMMARY, startModelServer } from "../src/index.ts";

const user = (content) => ({ role: "user", content, timestamp: 0 });
const tools = [{ name: "look", description: "Looks", parameters: { type: "object", properties: {} } }];
const textOf = (reply) => reply.content.flatMap((block) => block.text ?? []).join("");
const results = (reply, more = "") =>
  reply.content
    .filter(({ type }) => type === "toolCall")
    .map(({ id }) => ({
      role: "toolResult",
      toolCallId: id,
      content: [{ type: "text", text: `saw ${id[0]}${more}` }],
    }));

describe.each([
  ["openai-completions", openai],
  ["openai-responses", responses],
  ["anthropic-messages", anthropic],
])("%s, read by Pi's own client", (api, streamSimple) => {
  async function start(spec = {}, options = {}) {
    const server = await startModelServer({ models: [{ id: "main", api, ...spec }], ...options });
    const { baseUrl, apiKey, models } = server.providers.loopback;
    const model = { ...models[0], provider: "loopback", baseUrl };
    const stream = (context = {}, call = {}) =>
      streamSimple(model, normalizeContext({ messages: [user("hi")], ...context }), {
        apiKey,
        maxRetries: 0,
        sessionId: "one",
        ...call,
      });
    return Object.assign(server, { stream, ask: (context, call) => stream(context, call).result() });
  }

  test("tells turns from summaries, and falls back to the defaults when a list runs out", async () => {
    await using server = await start();
    server.onTurn(["first", (request) => `turn ${request.index}`]);
    const replies = [];
    for (const context of [{ tools }, {}, { tools }, { tools }]) replies.push(textOf(await server.ask(context)));
    expect(replies).toEqual(["first", STAND_IN_SUMMARY, "turn 1", "ok"]);
    expect([server.requests.length, server.turns.length, server.summaries.length]).toEqual([4, 3, 1]);
  });

  test("thinking, text and parallel tool calls arrive, and are logged when they come back", async () => {
    await using server = await start({ reasoning: true });
    const toolCalls = ["a", "b"].map((id) => ({ id, name: "look", arguments: { at: id } }));
    server.onTurn([{ thinking: "hmm", text: "한글 🙂 text", chunks: 4, toolCalls }]);
    const reply = await server.ask({ tools }, { reasoning: "low" });
    expect(reply.stopReason).toBe("toolUse");

    const image = { type: "image", data: "AAAA", mimeType: "image/png" };
    const messages = [user([{ type: "text", text: "hi" }, image]), reply, ...results(reply)];
    await server.ask({ systemPrompt: "Be brief", tools, messages });
    expect(server.turns[0].thinking).toBeTruthy();
    expect(server.turns[1]).toMatchObject({ system: "Be brief", tools: [{ name: "look" }], thinking: undefined });
    expect(server.turns[1].messages).toEqual([
      { role: "user", text: "hi", images: 1 },
      { role: "assistant", thinking: "hmm", text: "한글 🙂 text", toolCalls },
      { role: "tool", toolCallId: "a", text: "saw a" },
      { role: "tool", toolCallId: "b", text: "saw b" },
    ]);
    expect(server.turns[1].text).toMatch(/^Be brief\nhi\nhmm\n.*"at":"b".*saw b$/s);
  });

  test("a prefix expires unless it is used, a scripted miss loses part of it, and a tier reprices it", async () => {
    let seconds = 0;
    const tiers = [{ inputTokensAbove: 500, input: 0, output: 0, cacheRead: 1000, cacheWrite: 0 }];
    await using server = await start({ promptCache: { short: 300 }, cost: { tiers } }, { now: () => seconds * 1000 });
    server.onSummary(["a", "b", "c", "d", { text: "e", cacheMiss: 0.25 }]);
    const usages = [];
    for (seconds of [0, 299, 598, 899, 900])
      usages.push((await server.ask({ messages: [user(fillerText(1000))] })).usage);
    expect(usages.map(({ cacheRead }) => cacheRead)).toEqual([0, 1000, 1000, 0, 750]);
    expect(usages.at(-1).cost.total).toBeCloseTo(0.75);
  });

  test.each([
    [{ text: "partial", stopReason: "length" }, { stopReason: "length" }, false],
    [{ stopReason: "refusal" }, { errorMessage: expect.stringMatching(/refused|content_filter/) }, false],
    [{ status: 429 }, { errorMessage: expect.stringContaining("429") }, true],
    [{ status: 500, delayMs: 1 }, { errorMessage: expect.stringContaining("500") }, true],
    [{ status: 400, message: "Bad field" }, { errorMessage: expect.stringContaining("Bad field") }, false],
    [
      { fault: "cut", text: "half" },
      { stopReason: "error", content: [{ text: "half" }], usage: { cacheWrite: api === "openai-responses" ? 0 : 1 } },
      true,
    ],
    [{ fault: "empty" }, { stopReason: "stop", content: [] }, false],
    [{ text: "x", usage: { input: 7, output: 9 } }, { usage: { input: 7, output: 9 } }, false],
  ])("%j reaches Pi as a provider's would", async (scripted, expected, retried) => {
    await using server = await start();
    server.onSummary(scripted);
    const reply = await server.ask();
    expect(reply).toMatchObject(expected);
    expect(isRetryableAssistantError(reply)).toBe(retried);
  });

  test.each([
    ["stall", undefined],
    ["keep-alive", 200],
  ])("a %s lasts until the client gives up", async (fault, status) => {
    await using server = await start();
    server.onSummary({ fault });
    const abort = new AbortController();
    const reply = server.ask({}, { signal: abort.signal });
    await server.waitForRequest(() => true);
    abort.abort();
    expect(await reply).toMatchObject({ stopReason: "aborted", content: [] });
    const request = await server.waitForRequest(({ aborted }) => aborted);
    expect([request.status, request.usage]).toEqual([status, undefined]);
  });

  test("a reply can be watched half-way through its stream", async () => {
    await using server = await start();
    const rest = gate();
    server.onSummary({ text: "abcdef", chunks: 3, chunkDelayMs: 1, holdUntil: rest.opened });
    const pieces = [];
    for await (const event of server.stream()) {
      if (event.type !== "text_delta" || pieces.push(event.delta) < 3) continue;
      expect(server.requests[0].endedAt).toBeUndefined();
      rest.open();
    }
    expect(pieces).toEqual(["ab", "cd", "ef"]);
  });

  test("input past the window, by the model's own count, is an overflow that skips the script", async () => {
    await using server = await start({ contextWindow: 10_000, countTokens: (text) => text.length });
    server.onSummary(["fits", { fault: "overflow" }]);
    expect(isContextOverflow(await server.ask({ messages: [user("가".repeat(10_001))] }))).toBe(true);
    expect(textOf(await server.ask({ messages: [user("가".repeat(10_000))] }))).toBe("fits");
    expect(isContextOverflow(await server.ask())).toBe(true);
    expect(server.requests.map(({ refused }) => refused)).toEqual(["overflow", undefined, undefined]);
  });

  test("an orphan tool result and an unanswered call are refused", async () => {
    await using server = await start();
    server.onTurn([{ toolCalls: [{ name: "look", id: "a" }] }]);
    const call = await server.ask({ tools });
    const list = api === "openai-responses" ? "input" : "messages";
    // Pi mends some broken pairs before sending, so break the payload itself.
    const without = (index) => ({ onPayload: (body) => ({ ...body, [list]: body[list].toSpliced(index, 1) }) });
    for (const index of [1, 2])
      await server.ask({ tools, messages: [user("hi"), call, ...results(call)] }, without(index));
    expect(server.turns.slice(1)).toMatchObject([
      { status: 400, refused: "orphan-tool-result" },
      { status: 400, refused: "unanswered-tool-call" },
    ]);
  });

  test("a strict template wants a reply before each further user turn", async () => {
    await using server = await start({ strictTemplate: true });
    server.onTurn([{ toolCalls: [{ name: "look", id: "a" }] }]);
    const call = await server.ask({ tools });
    const answer = await server.ask({ tools });
    const loop = [user("hi"), call, ...results(call)];
    for (const before of [[user("hi")], loop, [...loop, answer]])
      await server.ask({ tools, messages: [...before, user("more")] });
    expect(server.turns.slice(2)).toMatchObject([
      { status: 400, refused: "roles-out-of-turn" },
      { status: 400, refused: "roles-out-of-turn" },
      { status: 200 },
    ]);
  });

  test("one slot serves in turn, and holds only the last request that it read", async () => {
    await using server = await start({ oneSlot: true });
    server.onTurn([{ toolCalls: [{ name: "look", id: "a" }] }]);
    const prompt = user(fillerText(1000));
    const call = await server.ask({ tools, messages: [prompt] });
    const ask = (more, options) => server.ask({ tools, messages: [prompt, call, ...results(call, more)] }, options);
    await ask("!!!");
    const continued = await ask("!!!<summary_request>...", { cacheRetention: "none" });
    expect(server.summaries).toMatchObject([{ readTokens: 5 }]);
    expect(continued.usage).toMatchObject({ input: 5, cacheRead: server.turns[1].inputTokens });

    server.onSummary({ fault: "stall" });
    const abort = new AbortController();
    server.ask({}, { signal: abort.signal });
    await server.waitForRequest(({ readTokens }) => readTokens, { since: 3 });
    const next = ask("!!!");
    const waiting = await server.waitForRequest(() => true, { since: 4 });
    expect(waiting.readTokens).toBeUndefined();
    abort.abort();
    await next;
    expect(waiting.readTokens).toBe(waiting.inputTokens);
  });

  test("a prefix seen before is a cache read, unless the request opts out", async () => {
    await using server = await start();
    const [a, b, c] = [1000, 200, 30].map((tokens) => user(fillerText(tokens)));
    server.onSummary("four");
    await server.ask({ messages: [a, b] }, { sessionId: "one", cacheRetention: "none" });
    await server.ask({ messages: [a, b] }, { sessionId: "one" });
    const last = await server.ask({ messages: [a, c] });
    expect(server.requests).toMatchObject([
      { cached: false, sessionId: undefined, usage: { input: 1200, cacheRead: 0, cacheWrite: 0 } },
      { cached: true, sessionId: "one", usage: { input: 0, cacheRead: 0, cacheWrite: 1200 } },
      { cached: true, inputTokens: 1030, usage: { input: 0, cacheRead: 1000, cacheWrite: 30, output: 1 } },
    ]);
    expect(last.usage).toMatchObject(server.requests[2].usage);
    expect(last.usage.cost.total).toBeCloseTo((1000 * 0.3 + 30 * 3.75 + 15) / 1e6, 10);
  });

  test("without bodies, handlers still see the text and the log keeps the figures", async () => {
    await using server = await start({}, { keepBodies: false });
    server.onSummary((request) => request.text);
    expect(textOf(await server.ask())).toBe("hi");
    const request = await server.waitForRequest(({ endedAt }) => endedAt);
    expect(request).toMatchObject({ text: "", messages: [], inputTokens: 1, aborted: false });
    expect(request.body).toEqual({});
  });

  test("an error in a handler fails the request and is thrown on close", async () => {
    const server = await start();
    server.onSummary(() => {
      throw new Error("wrong prompt");
    });
    expect((await server.ask()).errorMessage).toContain("wrong prompt");
    await expect(server.close()).rejects.toThrow("wrong prompt");
  });
});
