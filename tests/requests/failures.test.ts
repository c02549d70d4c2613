import { buildSession, fillerText, STAND_IN_SUMMARY, toolLoop } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";
import { cards, expectClean, expectUsageOnce, history, narrative, sandbox, start } from "../kit.ts";

const compact = (pi, customInstructions) => pi.send({ type: "compact", customInstructions });
const APIS = ["openai-completions", "anthropic-messages"];
const SMALL = { id: "small", contextWindow: 16_000 };
const useSmall = { summarizer: { models: ["loopback/small"] } };

test.each(APIS)("over %s, each request opts out of the cache, has a fresh uuidv7, and is counted once", async (api) => {
  // Of the providers, only opencode puts the session id on the wire when there is no cache.
  const { pi, model } = await start({ models: [{ provider: "opencode", id: "stand-in", api }], tokens: 40_000 });
  await pi.prompt("hi");
  model.onSummary([{ status: 500 }]);
  const { usage } = await compact(pi);

  expect(model.requests.map(({ cached }) => cached)).toEqual([true, false, false]);
  const ids = model.requests.map(({ sessionId }) => sessionId);
  expect(new Set(ids).size).toBe(3);
  for (const id of ids.slice(1)) expect(id).toMatch(/^[0-9a-f]{8}-[0-9a-f]{4}-7[0-9a-f]{3}-[89ab]/);
  expect(usage).toMatchObject(model.summaries[1].usage);
  await expectUsageOnce(pi, model);
});

test.each(APIS)("over %s, a bad reply is never saved, its cause is named and its cost is counted", async (api) => {
  const { pi, model } = await start({
    models: [{ id: "main", api }],
    tokens: 24_000,
    settings: { retry: { maxRetries: 1 } },
  });
  const replies = [
    [{ fault: "empty" }, "empty"],
    [
      "I'm sorry, but I can't help with summarizing this conversation, because it appears to hold private material.",
      "refused",
    ],
    [{ thinking: STAND_IN_SUMMARY }, "reasoning only"],
    [`<think>${STAND_IN_SUMMARY}</think>`, "reasoning only"],
    [{ fault: "cut", text: STAND_IN_SUMMARY }, "cut off"],
    [{ text: STAND_IN_SUMMARY, stopReason: "length" }, "length limit"],
    [{ text: STAND_IN_SUMMARY, toolCalls: [{ name: "read" }] }, "tool call"],
    ["Done.", "too short"],
    [fillerText(9000), "no smaller"],
  ];
  for (const [reply, cause] of replies) {
    model.onSummary(reply);
    await expect(compact(pi)).rejects.toThrow("cancelled");
    expect(pi.notices.at(-1)).toEqual({ level: "error", message: expect.stringContaining(cause) });
  }
  expect(await pi.compactions()).toEqual([]);
  await expectUsageOnce(pi, model);
});

test("429, 500, a stall and keep-alives get bounded retries, a deadline and then the next model", async () => {
  const faults = {
    limited: { status: 429 },
    broken: { status: 500 },
    stalled: { fault: "stall" },
    idle: { fault: "keep-alive" },
  };
  const ids = Object.keys(faults);
  const box = await sandbox({
    models: ["main", "unchosen", ...ids].map((id) => ({ id })),
    settings: { retry: { maxRetries: 2 } },
    config: { summarizer: { models: ["typo/model", ...ids.map((id) => `Loopback/${id}`)], timeoutSeconds: 2 } },
  });
  box.model.onSummary((request) => faults[request.model]);
  const pi = await box.rpc({ session: history(30_000) });
  await compact(pi);

  expect(box.model.summaries.map(({ model }) => model).join(" ")).toBe(
    "limited limited limited broken broken broken stalled idle main",
  );
  expect(pi.events.some(({ statusText }) => /loopback\/limited · retry 2 of 2/.test(statusText))).toBe(true);
  expect(pi.notices[0].message).toMatch(
    /written by loopback\/main.*typo\/model: not a known.*429.*500.*stalled: timed out.*idle: timed out/s,
  );
  await expectUsageOnce(pi, box.model);
});

test("/compact instructions reach every request, with chunks and a split turn, and a failed chunk does not repeat the good ones", async () => {
  const session = buildSession().user("One long job");
  for (let step = 0; step < 60; step++)
    session.tool("bash", { command: "make" }, "ok", { text: fillerText(1000, `step-${step}.`) });
  const { pi, model } = await start({
    session,
    models: [{ ...SMALL, id: "main", contextWindow: 24_000 }],
    settings: { compaction: { enabled: false } },
  });

  model.onSummary(({ text }) =>
    text.includes("step-55.") || text.includes("step-50.") ? { status: 500 } : narrative("part"),
  );
  await expect(compact(pi, "mind the <b>flags</b>")).rejects.toThrow();
  model.onSummary([]);
  await compact(pi, "mind the <b>flags</b>");

  expect(model.summaries.every(({ text }) => text.includes("mind the <b>flags</b>"))).toBe(true);
  const paid = model.summaries
    .filter(({ status }) => status === 200)
    .map(({ text }) => text.split("<later_messages>")[0]);
  for (let step = 0; step <= 50; step++) expect(paid.filter((text) => text.includes(`step-${step}.`))).toHaveLength(1);
  await expectUsageOnce(pi, model);
});

test("chunks are summarized in parallel, and a reported overflow splits them again", async () => {
  const strict = { ...SMALL, countTokens: (text) => text.length };
  const { pi, model } = await start({ tokens: 45_000, models: [{ id: "main" }, strict], config: useSmall });
  model.onSummary({ text: narrative("part"), delayMs: 150 });
  await compact(pi);
  const answered = model.summaries.filter(({ refused }) => !refused);
  expect(answered.length).toBeLessThan(model.summaries.length);
  expect(
    answered.some((one) =>
      answered.some((other) => other !== one && other.startedAt < one.endedAt && one.startedAt < other.endedAt),
    ),
  ).toBe(true);
  expect(await cards(pi)).toMatchObject([{ model: "loopback/small" }]);
});

test("Korean text is chunked by its real size, and images stay out of the request", async () => {
  const session = buildSession().user([
    { type: "image", data: "QUJDREVGRw==", mimeType: "image/png" },
    { type: "text", text: "이 화면을 보세요" },
  ]);
  for (let index = 0; index < 20; index++)
    session.assistant("결제 모듈의 오류를 고쳤습니다".repeat(120)).user("계속하세요");
  const perCharacter = { ...SMALL, countTokens: (text) => Math.ceil(Buffer.byteLength(text) / 3) };
  const { pi, model } = await start({
    session: session.filler({ tokens: 21_000 }),
    models: [{ id: "main" }, perCharacter],
    config: useSmall,
  });
  expect((await compact(pi)).summary).toContain("이 화면을 보세요");
  expect(model.summaries.some(({ text }) => text.includes("QUJDREVGRw"))).toBe(false);
  expectClean(pi, model);
});

test("the summarizer sees the end of long output, a change of plan in the tail, and never the record or what is withheld", async () => {
  const session = buildSession()
    .user("Plan: use Redis.")
    .tool("bash", { command: "npm test" }, fillerText(9000, "FATAL: port 6379 refused"), { isError: true });
  const fork = session.lastId;
  session
    .user("SECRET on another branch")
    .branchFrom(fork)
    .bash("cat .env", "SECRET in the shell", { excluded: true })
    .user("SECRET edited");
  session
    .contextEdit(session.lastId, null)
    .filler({ tokens: 25_000 })
    .user("Change of plan: use SQLite.")
    .assistant("ok");
  const { pi, model } = await start({ session });
  const { summary } = await compact(pi);

  expect(model.summaries[0].text).toMatch(/<got error>[^<]*FATAL: port 6379 refused<\/got>/);
  expect(model.summaries[0].text).toMatch(/<later_messages>[\s\S]*use SQLite[\s\S]*superseded/);
  expect(summary).toMatch(/Where they differ from it, they are right[\s\S]*FATAL: port 6379 refused/);

  await pi.prompt(fillerText(22_000));
  await compact(pi);
  expect(model.summaries[1].text).toContain(STAND_IN_SUMMARY);
  expect(model.summaries[1].text).not.toMatch(/session_record|compaction_note/);
  expect(model.requests.filter(({ text }) => text.includes("SECRET"))).toEqual([]);
});

test("a provider that an extension registers writes the summary, at the configured thinking level", async () => {
  const box = await sandbox({
    config: {
      summarizer: { models: ["plugin/writer"], thinking: "high" },
      compaction: { instructions: "Keep ticket numbers" },
    },
  });
  const provider = JSON.stringify(box.model.provider("plugin", [{ id: "writer", reasoning: true }]));
  const plugin = box.writeExtension("plugin", `export default (pi) => pi.registerProvider("plugin", ${provider});`);
  await compact(await box.rpc({ session: history(30_000), extensions: [plugin] }));
  expect(box.model.summaries).toMatchObject([
    { provider: "plugin", thinking: "high", text: expect.stringContaining("Keep ticket numbers") },
  ]);
});

test("a summary that another extension replaces is still counted, and gets no card", async () => {
  const box = await sandbox();
  const rival = box.writeExtension(
    "rival",
    `export default (pi) => pi.on("session_before_compact", ({ preparation: { firstKeptEntryId, tokensBefore } }) =>
      ({ compaction: { summary: "theirs", firstKeptEntryId, tokensBefore } }));`,
  );
  const pi = await box.rpc({ session: history(30_000), extensions: [rival] });
  await compact(pi);
  expect(await cards(pi)).toEqual([]);
  expect(box.model.summaries).toHaveLength(1);
  await expectUsageOnce(pi, box.model);
});

test('"narrative": false compacts inside a tool loop with no model and no cost', async () => {
  const { pi, model } = await start({ tokens: 90_000, config: { compaction: { narrative: false } } });
  model.onTurn(toolLoop({ calls: 4, tokens: 5000 }));
  await pi.prompt("go");
  expect(model.summaries).toEqual([]);
  expect(await cards(pi)).toMatchObject([{ cost: 0, midRun: true, trigger: "auto-compact" }]);
  expect(model.turns.at(-1).text).toContain("Never touch the vendor folder.");
  expect(model.turns.at(-1).text).not.toContain("tokensAfter");
});

test("a cut inside parallel tool calls leaves no orphan", async () => {
  const read = (path) => ({ name: "read", args: { path }, output: fillerText(6000) });
  const session = history(20_000)
    .user("Read them")
    .parallel(["a", "b", "c", "d"].map(read))
    .parallel(["e", "f"].map(read))
    .assistant("Done");
  const { pi, model } = await start({ session });
  await compact(pi);
  await pi.prompt("next");
  expect(model.turns[0].messages.filter(({ role }) => role === "tool")).toHaveLength(2);
  expectClean(pi, model);
});

test("version 1 files, a broken line and a compaction with retainedTail all compact and continue", async () => {
  const box = await sandbox({ projectFiles: oddSessions() });
  for (const name of Object.keys(oddSessions())) {
    const pi = await box.rpc({ session: `${box.cwd}/${name}` });
    await compact(pi);
    await pi.prompt("next");
    expect(box.model.turns.at(-1).text).toMatch(/<session_record>[\s\S]*Never touch the vendor folder/);
    expectClean(pi, box.model);
  }
});

function oddSessions() {
  const header = {
    type: "session",
    id: "0198a000-0000-7000-8000-000000000000",
    timestamp: "2025-01-01T00:00:00Z",
    cwd: "/",
  };
  const lines = (entries) =>
    entries.map((entry) => `${typeof entry === "string" ? entry : JSON.stringify(entry)}\n`).join("");
  const v1 = history(30_000).entries.map(({ id, parentId, ...entry }) => entry);
  const foreign = history(3000)
    .compaction({ summary: narrative("foreign"), firstKeptEntryId: "x" })
    .filler({ tokens: 30_000 }).entries;
  const retained = foreign.map(({ firstKeptEntryId, ...entry }) =>
    firstKeptEntryId ? { ...entry, retainedTail: [] } : entry,
  );
  return {
    "v1.jsonl": lines([
      header,
      ...v1.slice(0, 5),
      '{"type":"mess',
      { ...v1[0], message: { role: "user", content: null } },
      ...v1.slice(5),
    ]),
    "retained.jsonl": lines([{ ...header, version: 3 }, ...retained]),
  };
}
