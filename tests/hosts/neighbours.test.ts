// A compaction inside a run leans on behaviour that Pi does not document, so it is pinned here on each supported Pi.
import { toolLoop } from "@pi-compact-kit/testkit";
import { describe, expect, test } from "vitest";
import {
  AUTO,
  CUSTOM,
  cards,
  expectClean,
  expectUsageOnce,
  lastAnswer,
  narrative,
  OLDEST_PI,
  paced,
  sandbox,
  say,
  start,
  written,
} from "../kit.ts";

const LISTENER = `for (const hook of ["session_before_compact", "session_compact"])
  pi.on(hook, (_event, ctx) => void ctx.ui.notify(hook + " " + ctx.model.contextWindow));`;

test.each([
  ["auto-compact first", { extensions: [AUTO, CUSTOM] }],
  ["custom-compaction first", { extensions: [CUSTOM, AUTO] }],
  ["auto-compact alone", { extensions: [AUTO] }],
  ["both, on the oldest Pi", { pi: OLDEST_PI }],
  ["auto-compact alone, on the oldest Pi", { extensions: [AUTO], pi: OLDEST_PI }],
])("with %s, a tool loop is compacted between calls, and every hook and event fires", async (_name, options) => {
  const { pi, model } = await start({ ...options, neighbours: [LISTENER], models: [{ id: "main", reasoning: true }] });
  await pi.send({ type: "set_thinking_level", level: "high" });
  model.onTurn(paced(pi, toolLoop({ calls: 25, tokens: 8000 })));
  await pi.prompt("one long job");

  const messages = (await pi.branch()).flatMap(({ message }) => message ?? []);
  expect(messages.filter(({ role }) => role === "toolResult")).toHaveLength(25);
  expect(messages.filter(({ role }) => role === "user")).toHaveLength(1);
  expect(messages.filter(({ stopReason }) => stopReason === "aborted" || stopReason === "error")).toEqual([]);
  expect(Math.max(...model.turns.map(({ inputTokens }) => inputTokens))).toBeLessThanOrEqual(100_500);
  expect(new Set(model.turns.map(({ maxTokens, thinking }) => `${maxTokens} ${thinking}`))).toEqual(
    new Set(["32000 high"]),
  );
  const pair = ["session_before_compact 200000", "session_compact 200000"];
  expect(pi.notices.map(({ message }) => message)).toEqual([...pair, ...pair]);
  expect(pi.events.filter((event) => event.type === "compaction_end" && event.result)).toHaveLength(2);
  expect(await say(pi, "/auto-compact")).toContain("2 compactions: 2 by auto-compact.");
  await expectUsageOnce(pi, model);
  expectClean(pi, model);
});

test("an extension that skips repeated reads is told, and so never points to text that is gone", async () => {
  const cache = `const seen = new Set();
    pi.on("session_compact", () => seen.clear());
    pi.on("tool_result", ({ input }) => {
      if (seen.has(input.text)) return { content: [{ type: "text", text: "same as before" }] };
      seen.add(input.text);
    });`;
  const { pi, model } = await start({ tokens: 60_000, neighbours: [cache] });
  const read = { toolCalls: [{ name: "emit", arguments: { tokens: 3000, text: "THE FILE" } }] };
  model.onTurn(paced(pi, [read, ...toolLoop({ calls: 8, tokens: 8000 }).slice(0, -1), read]));
  await pi.prompt("go");
  expect(await pi.compactions()).toHaveLength(1);
  expect(model.turns.at(-1).messages.at(-1).text).toMatch(/THE FILE$/);
});

describe.each([
  ["before", (veto) => [veto, AUTO, CUSTOM]],
  ["after", (veto) => [AUTO, CUSTOM, veto]],
])("an extension that is loaded %s the kit", (_name, order) => {
  test("can veto every compaction, and nothing is paid for again and again", async () => {
    const box = await sandbox({ extensions: [] });
    const { model } = box;
    const veto = box.writeExtension(
      "veto",
      `export default (pi) => pi.on("session_before_compact", () => ({ cancel: true }));`,
    );
    const pi = await box.rpc({ extensions: order(veto) });
    model.onTurn(paced(pi, toolLoop({ calls: 19, tokens: 10_000 })));
    await pi.prompt("go");
    await pi.prompt("again");
    expect(await pi.compactions()).toEqual([]);
    expect(model.summaries).toHaveLength(1);
    expect(pi.notices).toEqual([{ level: "warning", message: expect.stringContaining("paused") }]);
    expectClean(pi, model);
  });
});

test("where Pi does not compact between turns, as on a virtual model, it is done when the run settles", async () => {
  const router = `pi.registerVirtualModel({ provider: "router", id: "auto", name: "Auto",
    route: (_request, ctx) => ({ model: ctx.modelRegistry.find("loopback", "main"), thinkingLevel: "off" }) });`;
  const { pi, model } = await start({ tokens: 80_000, neighbours: [router] });
  await pi.send({ type: "set_model", provider: "router", modelId: "auto" });
  model.onTurn(paced(pi, toolLoop({ calls: 6, tokens: 6000 })));
  await pi.prompt("go");
  expect(await lastAnswer(pi)).toBe("done");
  expect(await cards(pi)).toMatchObject([{ trigger: "auto-compact", midRun: false, model: "loopback/main" }]);
});

test("a slow compaction hook loses no prompt, whether it comes from RPC or from an extension that is settling", async () => {
  const slow = `let sent = false;
    pi.on("session_before_compact", () => new Promise((resolve) => setTimeout(resolve, 200)));
    pi.on("agent_settled", async () => {
      if (sent) return;
      sent = true;
      await new Promise((resolve) => setTimeout(resolve, 500));
      pi.sendUserMessage("held back");
    });`;
  const { pi, model } = await start({
    tokens: 99_000,
    neighbours: [slow],
    summaries: { text: narrative(1), delayMs: 300 },
  });
  await pi.prompt("one");
  await model.waitForRequest(({ messages }) => messages.at(-1).text === "held back");
  await pi.waitFor("agent_settled", { since: pi.events.findIndex(({ type }) => type === "agent_settled") + 1 });
  await written(pi);
  await pi.prompt("two");
  expect(await pi.compactions()).toHaveLength(1);
  expectClean(pi, model);
});

test("an extension that edits old tool output on every turn costs no further draft", async () => {
  const pruner = `const ids = [];
    pi.on("turn_end", ({ entries, toolResultEntryIds }) => {
      ids.push(...toolResultEntryIds);
      if (ids.length > 6) return { entries: [...entries, { type: "context_edit", targetId: ids.shift(), replacement: { content: "x".repeat(15_000) } }] };
    });`;
  const { pi, model } = await start({ neighbours: [pruner] });
  model.onTurn(paced(pi, toolLoop({ calls: 32, tokens: 4000 })));
  await pi.prompt("go");
  expect(await pi.compactions()).toHaveLength(1);
  expect(model.summaries.length).toBe(1);
  expect(model.turns.at(-1).text).toContain("Stand-in summary");
  expectClean(pi, model);
});

test("a prompt that is queued behind one that starts with a compaction is not refused", async () => {
  const slow = `pi.on("session_before_compact", () => new Promise((resolve) => setTimeout(resolve, 200)));`;
  const { pi, model } = await start({ tokens: 110_000, neighbours: [slow] });
  model.onSummary(() => pi.waitFor("agent_settled").then(() => narrative(1)));
  await pi.prompt("first");
  await written(pi);
  const first = pi.prompt("one");
  await pi.waitFor("compaction_start");
  await pi.send({ type: "prompt", message: "two", streamingBehavior: "followUp" });
  await first;
  expect(model.turns.slice(1).map(({ messages, inputTokens }) => [messages.at(-1).text, inputTokens < 35_000])).toEqual(
    [
      ["one", true],
      ["two", true],
    ],
  );
});

test("once another extension's summary has replaced ours, no more are paid for", async () => {
  const rival = `pi.on("session_before_compact", ({ preparation: { firstKeptEntryId, tokensBefore } }) =>
    ({ compaction: { summary: "theirs", firstKeptEntryId, tokensBefore } }));`;
  const { pi, model } = await start({ tokens: 90_000, neighbours: [rival] });
  model.onTurn(paced(pi, toolLoop({ calls: 14, tokens: 8000 })));
  await pi.prompt("go");
  expect(await pi.compactions()).toHaveLength(2);
  expect(model.summaries).toHaveLength(1);
  expect(pi.notices).toEqual([{ level: "warning", message: expect.stringContaining("Another extension replaced") }]);
});

test("Pi still warms an idle cache after a compaction", async () => {
  const models = [{ id: "main", promptCache: { short: 11 }, cost: { cacheWrite: 100 } }];
  const { pi, model } = await start({ tokens: 95_000, models, settings: { cacheWarming: "idle" } });
  model.onTurn(paced(pi, toolLoop({ calls: 4, tokens: 3000 })));
  await pi.prompt("go");
  expect(await pi.compactions()).toHaveLength(1);
  await model.waitForRequest(({ maxTokens }) => maxTokens === 1);
});
