import { buildSession, fillerText } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";
import { ALL, narrative, sandbox, steps } from "../kit.ts";

const core = (entry) => JSON.stringify(new URL(`../../packages/core/src/${entry}/index.ts`, import.meta.url).pathname);

// `/ask {…}` summarizes the context with those request options, and reports the result as JSON.
const ASK = `import { createSummarizer } from ${core("summarizer")};
import { readContext } from ${core("transcript")};
export default (pi) => {
  const summarize = createSummarizer(pi);
  pi.registerCommand("ask", { handler: async (options, ctx) => {
    const booked = [];
    const items = readContext(ctx.sessionManager.getBranch());
    const request = { items, prompt: "Summarize.", usageKind: "ask", book: (one) => booked.push(one) };
    const result = await summarize(ctx, { ...request, ...JSON.parse(options) });
    ctx.ui.notify(JSON.stringify({ ...result, booked }));
  } });
};`;

async function start({ session = talk(1), neighbour, args, ...options } = {}) {
  const box = await sandbox({ extensions: [], ...options });
  const extensions = [ASK, neighbour?.(box)].filter(Boolean).map((code, at) => box.writeExtension(`e${at}`, code));
  const pi = await box.rpc({ session, extensions, args });
  /** The result, and the requests that it took. */
  const ask = async (script = [], request = {}) => {
    const before = box.model.summaries.length;
    box.model.onSummary(script);
    const { notices } = await pi.prompt(`/ask ${JSON.stringify(request)}`);
    return { ...JSON.parse(notices.at(-1).message), sent: box.model.summaries.slice(before) };
  };
  return { pi, ask, model: box.model };
}

/** A conversation of that many thousand tokens, none of which may be shortened. */
function talk(thousands) {
  const session = buildSession();
  for (let step = 0; step < thousands; step++)
    session.user(`Step ${step}`).assistant(fillerText(1000, `fact-${step}.`));
  return session;
}

function expectEachFactOnce(requests, count) {
  const text = requests.map((request) => request.text).join("");
  for (let step = 0; step < count; step++) expect(text.split(`fact-${step}.`)).toHaveLength(2);
}

test("a request carries Pi's provider retries, thinking budgets and attribution", async () => {
  const { pi, ask, model } = await start({
    models: [{ provider: "opencode", id: "main", api: "anthropic-messages", reasoning: true }],
    settings: { retry: { enabled: false, provider: { maxRetries: 1 } }, thinkingBudgets: { low: 1234 } },
  });
  await pi.prompt("hello");
  const { ok, sent, booked } = await ask([{ status: 429, headers: { "retry-after-ms": "1" } }]);
  expect(ok).toBe(true);
  expect(sent[1]).toMatchObject({ thinking: 1234, headers: { "x-opencode-client": "pi" } });
  expect(sent[1].headers["user-agent"]).toBe(model.turns[0].headers["user-agent"]);
  expect(booked).toMatchObject([{ kind: "ask", usage: { output: sent[1].usage.output } }]);
  expect((await pi.entries()).filter(({ type }) => type === "usage")).toEqual([]);
});

test("a header that a hook adds is borrowed after a rejection, for that provider only and without the session id", async () => {
  const { pi, ask } = await start({
    models: [{ id: "main" }, { provider: "other", id: "cheap" }],
    config: { summarizer: { models: ["other/cheap"] } },
    neighbour: () => `export default (pi) => pi.on("before_provider_headers", ({ headers }, ctx) => {
      headers["x-team"] = "blue";
      headers["x-trace"] = "session " + ctx.sessionManager.getSessionId();
    });`,
  });
  const gateway = ({ headers }) => (headers["x-team"] ? undefined : { status: 403, message: "no team" });
  expect(await ask(gateway)).toMatchObject({ failure: { kind: "rejected" }, sent: { length: 2 } });

  await pi.prompt("hello");
  const { ok, sent } = await ask(gateway);
  expect(ok).toBe(true);
  expect(sent.map(({ provider, headers }) => [provider, headers["x-team"], headers["x-trace"]])).toEqual([
    ["other", undefined, undefined],
    ["loopback", undefined, undefined],
    ["loopback", "blue", undefined],
  ]);
  for (const error of [{ status: 500 }, { status: 402 }, { status: 400, message: "insufficient_quota" }])
    expect((await ask(error)).failure.kind).toBe("provider");
});

test.each([
  ["summarizer.timeoutSeconds", { config: { summarizer: { timeoutSeconds: 1.5 } } }],
  ["Pi's idle timeout", { settings: { httpIdleTimeoutMs: 1000 } }],
])("under %s a steady stream outlasts the deadline, and silence does not", async (_name, options) => {
  const { ask } = await start(options);
  expect((await ask({ text: narrative("slow"), chunks: 25, chunkDelayMs: 100 })).ok).toBe(true);
  expect((await ask({ fault: "keep-alive" })).failure.kind).toBe("timeout");
});

test("on each API a 402 is an outage, and a request that breaks off is counted as an estimate", async () => {
  const apis = ["openai-responses", "openai-completions", "anthropic-messages"];
  const { pi, ask } = await start({
    models: apis.map((api) => ({ provider: api, id: "main", api })),
    settings: { retry: { enabled: false } },
    config: { summarizer: { timeoutSeconds: 1 } },
  });
  for (const provider of apis) {
    await pi.send({ type: "set_model", provider, modelId: "main" });
    const unpaid = await ask({ status: 402, message: "Top up" });
    expect(unpaid).toMatchObject({ failure: { kind: "provider" }, sent: { length: 1 }, booked: [] });

    const { usage, sent, booked } = await ask({ fault: "cut", text: fillerText(100) });
    expect(usage.input / sent[0].inputTokens).toBeCloseTo(1, 1);
    expect(usage.output).toBeCloseTo(100, -1);
    expect(booked.at(-1).note).toBe("estimated");
  }
  const { booked, sent } = await ask({ fault: "stall" });
  expect(booked).toMatchObject([{ note: "estimated", usage: { output: 0 } }]);
  expect(booked[0].usage.cost.total).toBeCloseTo((sent[0].inputTokens * 3) / 1e6, 3);
});

test("thinking is never rounded up, nor by default higher than the session's", async () => {
  const traits = {
    graded: {},
    mapped: { thinkingLevelMap: { minimal: null, low: null, medium: null } },
    switched: { compat: { thinkingFormat: "qwen", supportsReasoningEffort: false } },
  };
  const neighbour = (box) => {
    const specs = Object.keys(traits).map((id) => ({ id, reasoning: true }));
    const config = box.model.provider("plugin", specs);
    const models = config.models.map((one) => ({ ...one, ...traits[one.id] }));
    return `export default (pi) => pi.registerProvider("plugin", ${JSON.stringify({ ...config, models })});`;
  };
  const { pi, ask } = await start({ neighbour });
  const requestAt = async (modelId, level) => {
    await pi.send({ type: "set_model", provider: "plugin", modelId });
    await pi.send({ type: "set_thinking_level", level });
    return (await ask()).sent[0];
  };
  expect((await requestAt("graded", "high")).thinking).toBe("low");
  expect((await requestAt("graded", "minimal")).thinking).toBe("minimal");
  expect((await requestAt("graded", "off")).thinking).toBeUndefined();
  expect((await requestAt("mapped", "high")).thinking).toBeUndefined();
  expect((await requestAt("switched", "high")).body.enable_thinking).toBe(false);
});

test("silent truncation and a per-minute limit split the request, and honest counts do not", async () => {
  const { ask } = await start({ session: talk(30) });
  const none = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  for (const usage of [none, { ...none, input: 2048, cacheRead: 28_000 }, { ...none, input: 10 }])
    expect(await ask({ text: narrative("whole"), usage })).toMatchObject({ ok: true, sent: { length: 1 } });

  const limited = (message) => ({ status: 429, message });
  for (const [limit, reply] of [
    [2048, { text: narrative("BLIND"), usage: { input: 2048 } }],
    [9000, limited("Request too large for main on tokens per min (TPM): Limit 9000, Requested 30500.")],
    [9000, limited("This request would exceed your organization's rate limit of 9,000 input tokens per minute.")],
  ]) {
    const { text, sent } = await ask(({ inputTokens }) => (inputTokens > limit ? reply : narrative("read")));
    expect(text).toBe(narrative("read"));
    expect(sent.filter(({ inputTokens }) => inputTokens > limit)).toHaveLength(1);
    expectEachFactOnce(sent.slice(1), 30);
  }
  const busy = limited("Rate limit reached on tokens per min (TPM): Limit 90000, Used 80000, Requested 30500.");
  const { sent } = await ask([busy]);
  expect(sent.map(({ text }) => text)).toEqual([sent[0].text, sent[0].text]);
});

test("parts go one at a time once a provider has refused a second request, or from the start if asked", async () => {
  const { ask } = await start({
    session: talk(40),
    models: [{ id: "main" }, { id: "small", contextWindow: 16_000 }],
    config: { summarizer: { models: ["loopback/small"] } },
    settings: { retry: { enabled: false } },
  });
  let busy = false;
  const oneSlot = async () => {
    if (busy) return { status: 429 };
    busy = true;
    await new Promise((resolve) => setTimeout(resolve, 120));
    busy = false;
    return narrative("part");
  };
  const { model, sent } = await ask(oneSlot);
  expect(model).toBe("loopback/small");
  const answered = sent.filter(({ status }) => status === 200);
  expect(sent.length - answered.length).toBeOneOf([1, 2, 3]);
  expectEachFactOnce(answered, 40);
  expect((await ask(oneSlot, { serial: true })).sent).toHaveLength(answered.length);
});

test("a short answer stands, unless it is to replace the history", async () => {
  const { ask } = await start();
  const note = "Did: login.\nNext: tests.\nBlocked: no.";
  expect((await ask(note)).text).toBe(note);
  expect((await ask(note, { replacesTokens: 1000 })).failure.kind).toBe("too-short");
});

test("the summarizer reads whole what Pi's would, and more tool output while one request holds it", async () => {
  const todos = Array.from({ length: 35 }, (_, at) => ({ content: `Item ${at}: ${"do it ".repeat(20)}`, done: false }));
  const long = (mark) => `${mark} ${fillerText(3000)}`;
  const session = buildSession()
    .user("Go")
    .tool("todo", { todos }, "ok")
    .tool("write", { path: "a.ts", content: long("written") }, "ok")
    .bash("make", long("shell"))
    .customMessage("notice", long("extension"))
    .tool("subagent", { task: "review" }, long("report"))
    .tool("ask_user", { question: "Which port?" }, "User wrote: 8443")
    .tool("ask", { question: "Which port?" }, "2 documents found");
  for (let file = 0; file < 20; file++) session.tool("read", { path: `${file}.log` }, `${long(file)}END-${file}`);
  session.tool("bash", { command: "cat 3.log" }, `${long(3)}END-3`);
  const { pi, ask } = await start({ session, models: [{ id: "main" }, { id: "small", contextWindow: 48_000 }] });

  const [{ text }] = (await ask()).sent;
  for (const whole of [JSON.stringify(todos), ...["written", "shell", "extension", "report"].map(long)])
    expect(text).toContain(whole);
  expect(text).toContain('Which port?"</ran>\n<user_answer>User wrote: 8443');
  expect(text).toContain("<got>2 documents found");
  expect(text).toContain('[the same as from the earlier read path="3.log"]');
  expect((await ask([], { outputChars: 20_000 })).sent[0].text).toContain(long(7));

  await pi.send({ type: "set_model", provider: "loopback", modelId: "small" });
  const { sent } = await ask();
  expect(sent).toHaveLength(1);
  expect(sent[0].text.length).toBeLessThan(text.length);
  for (const kept of [long(7).slice(0, 2000), "END-7"]) expect(sent[0].text).toContain(kept);
});

test("credentials reach no other provider, and no summary", async () => {
  const password = "k9Zr2vQx7Lm4";
  const { ask } = await start({
    session: buildSession().user(`Try ${password} first`).tool("read", { path: ".env" }, `DB_PASSWORD=${password}`),
    models: [{ id: "main" }, { provider: "other", id: "cheap" }],
    config: { summarizer: { models: ["other/cheap"] } },
  });
  const { text, sent } = await ask([{ status: 400 }, `The login is ${password}.`], { instructions: password });
  expect(sent.map((request) => request.text.includes(password))).toEqual([false, true]);
  expect(text).toBe("The login is [secret].");
});

test("/summarize reads the record and the work in hand of a compaction, but not what has been hidden since", async () => {
  const session = buildSession().user("Never touch vendor/");
  const rule = session.lastId;
  const task = fillerText(600, "Migrate the billing tables.");
  steps(session.assistant("Agreed.").user(task), 30);
  const box = await sandbox({ extensions: ALL, config: { compaction: { narrative: false } } });
  const pi = await box.rpc({ session });
  await pi.send({ type: "compact" });
  await pi.prompt("/summarize");
  await pi.editContext(rule, null);
  await pi.prompt("/summarize");
  const holds = (text) => box.model.summaries.map((request) => request.text.includes(text));
  expect(holds("Never touch vendor/")).toEqual([true, false]);
  expect(holds(task)).toEqual([true, true]);
});
