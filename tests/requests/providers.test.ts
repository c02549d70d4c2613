import { buildSession, fillerText, gate, hasTmux, toolLoop } from "@pi-compact-kit/testkit";
import { expect, test, vi } from "vitest";
import {
  cards,
  DRAFT_STATUS,
  draftRequest,
  expectClean,
  history,
  lastAnswer,
  narrative,
  paced,
  sandbox,
  say,
  start,
  written,
} from "../kit.ts";

/** Gives each reply once, and only to a request that `refuse` lets through. */
const unlessRefused = (replies, refuse) => (request) => refuse(request) || replies.shift();
const isOpen = ({ endedAt }) => endedAt === undefined;

test.each([
  ["with Pi's retries", {}],
  ["with retries turned off", { retry: { enabled: false } }],
])("on a server that takes one request at a time, a draft gives way to the run, %s", async (_name, settings) => {
  const summary = gate();
  const { pi, model } = await start({
    tokens: 85_000,
    settings,
    summaries: () => summary.opened.then(() => narrative("LATE")),
  });
  const busy = () => model.summaries.some(isOpen) && { status: 429, message: "Too many concurrent requests" };
  model.onTurn(unlessRefused(toolLoop({ calls: 8, tokens: 3000 }), busy));
  await pi.prompt("go");
  expect(await lastAnswer(pi)).toBe("done");
  expect(model.turns.filter(({ status }) => status === 429)).toHaveLength(1);
  const footerCleared = pi.events.findIndex((event) => event.statusKey === "compact-kit:summary" && !event.statusText);
  const failed = pi.events.findIndex(({ type, message }) => type === "message_end" && message.stopReason === "error");
  const retried = pi.events.findIndex(({ type }, index) => index > failed && type === "turn_start");
  expect(pi.events[footerCleared]).toBeDefined();
  expect(footerCleared).toBeLessThan(retried);

  summary.open();
  await written(pi);
  await pi.prompt("next");
  expect(model.turns.at(-1).text).toContain("LATE");
  expect(model.summaries.map(({ aborted }) => aborted)).toEqual([true, false]);
});

test("nor does a narrative that is catching up keep taking the slot from each retry", async () => {
  const models = [{ id: "main", cost: { input: 0, output: 0 } }];
  const config = { compaction: { background: true } };
  const { pi, model } = await start({ tokens: 186_000, models, config, summaries: { fault: "stall" } });
  const busy = () => model.summaries.some(isOpen) && { status: 429 };
  const next = unlessRefused(toolLoop({ calls: 4, tokens: 100 }), busy);
  model.onTurn(async (request) => {
    // A turn that overtook a narrative on its way here would look like proof that the server takes both.
    await pi.send({ type: "get_state" });
    const isRetry = model.turns.at(-2)?.status === 429;
    await vi.waitUntil(() => isRetry || busy() || !pi.statuses[DRAFT_STATUS]?.startsWith("[drafting"), 20_000);
    return next(request);
  });
  await pi.prompt("go");
  expect(await lastAnswer(pi)).toBe("done");
  expect(model.turns.filter(({ status }) => status === 429).length).toBeLessThanOrEqual(2);
});

test("one passing error beside a draft is not taken for such a server", async () => {
  const summary = gate();
  const { pi, model } = await start({ tokens: 95_000, summaries: [() => summary.opened] });
  const [first, ...rest] = toolLoop({ calls: 4, tokens: 3000 });
  const retried = () => {
    summary.open();
    return first;
  };
  model.onTurn([() => draftRequest(model).then(() => ({ status: 529 })), retried, ...paced(pi, rest)]);
  await pi.prompt("go");
  expect(await cards(pi)).toMatchObject([{ midRun: true, model: "loopback/main" }]);
});

test("a local model is asked for a narrative only while no run needs it", async () => {
  const models = [{ id: "main", cost: { input: 0, output: 0 } }];
  const { pi, model } = await start({ tokens: 95_000, models, summaries: [{ fault: "stall" }, narrative("LOCAL")] });
  model.onTurn(toolLoop({ calls: 3, tokens: 5000 }));
  await pi.prompt("over the threshold");
  await draftRequest(model);
  expect(model.requests.map(({ kind }) => kind).join(" ")).toBe("turn turn turn turn summary");

  await pi.prompt("typed meanwhile");
  expect(model.summaries[0].endedAt).toBeLessThanOrEqual(model.turns.at(-1).startedAt);
  await written(pi);
  await pi.prompt("next");
  expect(model.turns.at(-1).text).toContain("LOCAL");
});

// Signed for each request, so that it cannot be borrowed from an earlier one.
const SIGNER = `let count = 0; pi.on("before_provider_headers", ({ headers }) => { headers["x-signature"] = "n" + count++; });`;
const gateway = (reply) => {
  const used = new Set([undefined]);
  return ({ headers }) =>
    used.has(headers["x-signature"])
      ? { status: 401, message: "bad signature" }
      : used.add(headers["x-signature"]) && reply;
};

test("where a gateway rejects our request, /compact has Pi's summarizer write, and the record still arrives", async () => {
  const { pi, model } = await start({ tokens: 40_000, neighbours: [SIGNER], summaries: gateway(narrative("BY PI")) });
  await pi.send({ type: "compact" });
  await pi.prompt("next");
  expect(model.turns[0].text).toMatch(/BY PI.*<session_record>.*Never touch the vendor folder/s);
  expect(await cards(pi)).toMatchObject([{ model: expect.stringContaining("Pi's summarizer") }]);
  expect(pi.notices).toEqual([]);
});

test("so does a full window, and if Pi's fails too, the record carries on alone", async () => {
  const { pi, model } = await start({ tokens: 170_000, neighbours: [SIGNER], summaries: gateway(narrative("BY PI")) });
  await pi.prompt("first");
  await pi.waitForNotice("bad signature");
  model.onTurn(toolLoop({ calls: 2, tokens: 8000 }));
  await pi.prompt("go");
  expect(model.turns.at(-1).text).toMatch(/BY PI.*<session_record>.*Never touch the vendor folder/s);

  model.onSummary({ status: 401 });
  model.onTurn(paced(pi, toolLoop({ calls: 22, tokens: 8000 })));
  await pi.prompt("go on");
  expect(await lastAnswer(pi)).toBe("done");
  expect(await pi.compactions()).toHaveLength(2);
  expect(model.turns.at(-1).text).toMatch(/BY PI.*Never touch the vendor folder/s);
  expectClean(pi, model);
});

const thoughtful = (calls) =>
  toolLoop({ calls, tokens: 4000 }).map((reply, step) => ({ ...reply, thinking: `thought ${step}` }));

test.each([
  ["claude-opus-5", 0],
  ["an-alias", 1],
])("thinking that is bound to what came before it is left out of the kept tail: %s", async (id, refusals) => {
  const { pi, model } = await start({
    tokens: 85_000,
    models: [{ id, api: "anthropic-messages", reasoning: true }],
  });
  const signedAfter = [];
  const replies = thoughtful(8);
  model.onTurn(async ({ messages }) => {
    const changed = ({ thinking }) => thinking && signedAfter[Number(thinking.split(" ")[1])] !== messages[0].text;
    if (messages.some(changed)) return { status: 400, message: "Invalid signature in thinking block" };
    await written(pi);
    return replies[signedAfter.push(messages[0].text) - 1];
  });
  await pi.prompt("go");
  expect(await pi.compactions()).toHaveLength(1);
  expect(model.turns.filter(({ status }) => status === 400)).toHaveLength(refusals);
  expect(model.turns.at(-1).text).toContain("thought 7");
});

test.each([
  ["MiniMax-M2", 0],
  ["claude-haiku-4-5", 0],
  ["claude-latest", 1],
])("a model that insists on its thinking gets it back: %s", async (id, refusals) => {
  const { pi, model } = await start({
    tokens: 85_000,
    models: [{ id, api: "anthropic-messages", reasoning: true }],
  });
  const lacks = ({ messages }) => messages.some(({ toolCalls, thinking }) => toolCalls && !thinking);
  const next = unlessRefused(
    thoughtful(8),
    (request) => lacks(request) && { status: 400, message: "reasoning_content is missing" },
  );
  model.onTurn((request) => written(pi).then(() => next(request)));
  await pi.prompt("go");
  expect(await lastAnswer(pi)).toBe("done");
  expect(await pi.compactions()).toHaveLength(1);
  expect(model.turns.filter(({ status }) => status === 400)).toHaveLength(refusals);
});

test.each([0, 30_000])(
  "a body that is too large in bytes is answered after one compaction, with %d tokens before it",
  async (tokens) => {
    const session = buildSession().user("Check the pages").filler({ tokens });
    const screenshot = [{ type: "image", mimeType: "image/png", data: "A".repeat(60_000) }];
    for (let page = 0; page < 14; page++) session.tool("read", { path: `page-${page}.png` }, screenshot);
    const { pi, model } = await start({ session: session.assistant("Seen") });
    model.onTurn(({ body }) => (JSON.stringify(body).length > 300_000 ? { status: 413 } : "answered"));
    await pi.prompt("And now?");
    expect(await lastAnswer(pi)).toBe("answered");
  },
);

test("a summary that the server wrote from a truncated request is not saved", async () => {
  const truncating = ({ inputTokens }) =>
    inputTokens > 30_000 ? { text: narrative("TRUNCATED"), usage: { input: 2048 } } : narrative("WHOLE");
  const { pi } = await start({ tokens: 83_000, summaries: truncating });
  expect((await pi.send({ type: "compact" })).summary).toContain("WHOLE");
  expect(await say(pi, "/auto-compact")).toContain("Problems: none");
});

test.skipIf(!hasTmux)("after a failed /compact, the cause is the last thing on the screen", async () => {
  const box = await sandbox();
  box.model.onSummary({ fault: "empty" });
  const term = await box.terminal({ session: history(30_000).user(fillerText(10)).assistant("ok") });
  term.submit("/compact");
  expect(await term.waitFor("was empty")).toMatch(/Compaction cancelled.*No summary could be written/s);
});

test("a retry that the user cancels beside a draft stays cancelled", async () => {
  const settings = { retry: { baseDelayMs: 60_000 } };
  const { pi, model } = await start({ tokens: 99_000, settings, summaries: { fault: "stall" } });
  model.onTurn([() => draftRequest(model).then(() => ({ status: 503 })), "went on"]);
  const run = pi.prompt("go");
  await pi.waitFor("auto_retry_start");
  await pi.send({ type: "abort_retry" });
  await run;
  expect(model.turns).toHaveLength(1);
});

test("a narrative that catches up after an overflow does not cause the next", async () => {
  const projectFiles = { "AGENTS.md": fillerText(6000) };
  const { pi, model } = await start({ tokens: 10_000, projectFiles, summaries: narrative("LATE") + fillerText(2000) });
  const replies = paced(pi, [
    ...toolLoop({ calls: 1, tokens: 21_000 }).slice(0, 1),
    ...toolLoop({ calls: 3, tokens: 20 }),
  ]);
  const tooLarge = { status: 400, message: "Your input exceeds the context window of this model" };
  model.onTurn(({ inputTokens }) => (inputTokens > 32_000 ? tooLarge : replies.shift()()));
  await pi.prompt("go");
  expect(model.turns.filter(({ status }) => status === 400)).toHaveLength(1);
  expect(model.turns.at(-1).text).toMatch(/Stand-in narrative LATE.*Never touch the vendor folder/s);
});
