import { fillerText, gate, toolLoop } from "@pi-compact-kit/testkit";
import { describe, expect, test } from "vitest";
import {
  AUTO,
  CUSTOM,
  cards,
  draftRequest,
  expectClean,
  history,
  nextCard,
  paced,
  sandbox,
  say,
  start,
  written,
} from "../kit.ts";

const FOREGROUND = { compaction: { background: false } };

describe.each([
  ["auto-compact alone", [AUTO]],
  ["both extensions", [AUTO, CUSTOM]],
])("with %s", (_name, extensions) => {
  test("print mode answers every prompt while over the threshold, and saves the compaction", async () => {
    const box = await sandbox({ extensions, config: FOREGROUND });
    box.model.onTurn(["first answer", "second answer"]);
    const result = await box.print(["one", "two"], { session: history(120_000) });
    expect(result).toMatchObject({ code: 0, stdout: "second answer\n", stderr: "" });
    expect(box.model.turns.map(({ inputTokens }) => inputTokens < 40_000)).toEqual([extensions.includes(CUSTOM), true]);
  });

  test("a threshold crossed by the final answer compacts once, with no further turn", async () => {
    const { pi, model } = await start({ extensions, tokens: 90_000, config: FOREGROUND });
    model.onTurn([fillerText(12_000)]);
    await pi.prompt("write a lot");
    expect(await pi.compactions()).toHaveLength(1);
    expect(model.turns).toHaveLength(1);

    // The kept tail still carries usage figures from before the compaction.
    model.onTurn([{ status: 400, message: "bad request" }]);
    await pi.prompt("fail");
    expect(await pi.compactions()).toHaveLength(1);
    expect(await say(pi, "/auto-compact")).toContain("1 compaction: 1 by auto-compact.");
  });

  test("one tool result that crosses our threshold and Pi's gives exactly one compaction", async () => {
    const { pi, model } = await start({
      extensions,
      tokens: 88_000,
      settings: { compaction: { reserveTokens: 90_000 } },
    });
    model.onTurn(toolLoop({ calls: 1, tokens: 30_000 }));
    await pi.prompt("go");
    await pi.prompt("again");
    expect(await pi.compactions()).toHaveLength(1);
    expect(await say(pi, "/auto-compact status")).toContain("1 compaction: 1 when the window was nearly full.");
    expectClean(pi, model);
  });

  test("a large system prompt gives no error, and compacts whenever there is enough to free", async () => {
    const projectFiles = { "AGENTS.md": fillerText(105_000) };
    const { pi, model } = await start({ extensions, projectFiles, config: FOREGROUND });
    await pi.prompt("hello");
    expect(await say(pi, "/auto-compact")).toContain("would free too little");

    const counts = [];
    for (let index = 0; index < 12; index++) {
      model.onTurn(fillerText(7000));
      await pi.prompt(`prompt ${index}`);
      counts.push((await pi.compactions()).length);
    }
    expect(counts.slice(0, 3)).toEqual([0, 0, 0]);
    expect(counts.at(-1)).toBeGreaterThanOrEqual(2);
    expect(counts.at(-1)).toBeLessThanOrEqual(3);
    expect(pi.events.filter((event) => event.type === "compaction_end" && !event.result)).toEqual([]);
    expectClean(pi, model);
  });

  test("a failing summarizer gives one notice and a cooldown, which `on` ends", async () => {
    const { pi, model } = await start({
      extensions,
      tokens: 120_000,
      summaries: { status: 400, message: "no such deployment" },
    });
    await pi.prompt("one");
    await pi.waitForNotice("paused");
    await pi.prompt("two");
    await pi.prompt("three");
    expect(model.summaries).toHaveLength(1);
    expect(pi.notices).toEqual([{ level: "warning", message: expect.stringContaining("no such deployment") }]);
    expect(pi.statuses["compact-kit:auto-compact"]).toBe("auto-compact paused");
    expect(await say(pi, "/auto-compact")).toMatch(/Tries again in.*Problem: .*no such deployment.*attempt failed/s);

    model.onSummary([]);
    await pi.prompt("/auto-compact on");
    await pi.prompt("four");
    await written(pi);
    await pi.prompt("five");
    expect(await pi.compactions()).toHaveLength(1);
  });
});

test("a prompt sent while Pi summarizes at settle is held, not refused, and a queued follow-up is delivered once", async () => {
  const { pi, model } = await start({ extensions: [AUTO], tokens: 120_000 });
  const [turn, summary] = [gate(), gate()];
  model.onTurn([() => turn.opened]);
  model.onSummary(() => summary.opened);
  const first = pi.prompt("one");
  await model.waitForRequest(({ kind }) => kind === "turn");
  await pi.send({ type: "follow_up", message: "queued" });
  turn.open();
  await draftRequest(model);
  const second = pi.prompt("two");
  await pi.send({ type: "get_state" });
  summary.open();
  await Promise.all([first, second]);
  expect(model.turns.map(({ messages }) => messages.at(-1).text)).toEqual(["one", "queued", "two"]);
  expect(await pi.compactions()).toHaveLength(1);
});

test("Esc while Pi summarizes changes nothing and starts the cooldown", async () => {
  const { pi, model } = await start({ extensions: [AUTO], tokens: 120_000, summaries: { fault: "stall" } });
  const first = pi.prompt("one");
  await draftRequest(model);
  await pi.send({ type: "abort" });
  await first;
  await pi.prompt("two");
  expect(model.summaries).toHaveLength(1);
  expect(await pi.compactions()).toEqual([]);
  expect(pi.notices).toHaveLength(1);
});

test("the status and the trigger agree when the threshold is under Pi's tail", async () => {
  const { pi, model } = await start({ tokens: 17_000, config: { autoCompact: { threshold: "15k" } } });
  await pi.prompt("one");
  expect(await say(pi, "/auto-compact")).toContain("would free too little");
  model.onTurn(toolLoop({ calls: 2, tokens: 100 }));
  await pi.prompt("two");
  expect(await pi.compactions()).toEqual([]);
});

test("a mistyped summarizer stays on the card and in the status", async () => {
  const { pi } = await start({ tokens: 40_000, config: { summarizer: { models: ["loopbak/cheap"] } } });
  await pi.send({ type: "compact" });
  expect((await cards(pi))[0].problems).toEqual([expect.stringContaining("loopbak/cheap: not a known")]);
  expect(await say(pi, "/auto-compact")).toMatch(
    /Summarizer: loopback\/main\n.*\nProblem: loopbak\/cheap: not a known/,
  );
});

test("with Pi's compaction.enabled false, nothing fires or is drafted, and the status says why", async () => {
  const { pi, model } = await start({ tokens: 170_000, settings: { compaction: { enabled: false } } });
  model.onTurn(toolLoop({ calls: 2, tokens: 100 }));
  await pi.prompt("go");
  expect(await say(pi, "/auto-compact")).toContain("Pi's compaction.enabled setting is false");
  expect(model.summaries).toEqual([]);
});

test("the policy follows a switch to a larger, an excluded and a virtual model", async () => {
  const models = [
    { id: "main", contextWindow: 272_000 },
    { id: "large", contextWindow: 900_000, cost: { input: 0, cacheRead: 0, cacheWrite: 0 } },
    { provider: "bridge", id: "vendor/model" },
  ];
  const box = await sandbox({ models, config: { ...FOREGROUND, autoCompact: { exclude: ["bridge/*"] } } });
  const router = box.writeExtension(
    "router",
    `export default (pi) => pi.registerVirtualModel({ provider: "router", id: "auto", name: "Auto",
      route: (_request, ctx) => ({ model: ctx.modelRegistry.find("loopback", "main"), thinkingLevel: "off" }) });`,
  );
  const pi = await box.rpc({ session: history(150_000), extensions: [router] });
  const use = async (provider, modelId) => {
    await pi.send({ type: "set_model", provider, modelId });
    await pi.prompt("hi");
    return [pi.statuses["compact-kit:auto-compact"], (await pi.compactions()).length];
  };
  expect(pi.statuses["compact-kit:auto-compact"]).toBe("auto-compact at next prompt");
  expect(await use("loopback", "large")).toEqual(["auto-compact at 495K", 0]);
  expect(await use("bridge", "vendor/model")).toEqual(["auto-compact excluded", 0]);
  expect(await use("router", "auto")).toEqual(["auto-compact at 136K", 1]);
  expect(await cards(pi)).toMatchObject([{ trigger: "auto-compact" }]);
  expect(await say(pi, "/auto-compact")).toContain("Skipped 1 time for an excluded model");
});

test.each([
  ["is slow in agent_end", `pi.on("agent_end", () => new Promise((resolve) => setTimeout(resolve, 300)))`],
  [
    "compacts at settle and waits",
    `pi.on("agent_settled", (_, ctx) => new Promise((done) => ctx.compact({ onComplete: done, onError: done })))`,
  ],
  ["compacts at settle without waiting", `pi.on("agent_settled", (_, ctx) => ctx.compact())`],
])("when another extension %s, the session is compacted once", async (_name, body) => {
  const box = await sandbox({ extensions: [] });
  const other = box.writeExtension("other", `export default (pi) => { ${body} };`);
  for (const extensions of [
    [other, AUTO],
    [AUTO, CUSTOM, other],
  ]) {
    const before = box.model.summaries.length;
    const pi = await box.rpc({ session: history(96_000), extensions });
    box.model.onTurn(paced(pi, [fillerText(4000)]));
    await pi.prompt("go");
    await pi.waitFor((event) => event.type === "compaction_end" && event.result);
    expect(await pi.compactions()).toHaveLength(1);
    expect(box.model.summaries.length - before).toBeLessThanOrEqual(extensions.includes(CUSTOM) ? 1 : 2);
    expectClean(pi, box.model);
  }
});

test("`off` leaves /compact and Pi's overflow recovery alone, and the status tells each kind apart after a restart", async () => {
  const session = history(30_000);
  session.compaction({ summary: "From before the kit", firstKeptEntryId: session.lastId }).filler({ tokens: 70_000 });
  const { box, pi, model } = await start({ session });
  await pi.prompt("/auto-compact off");
  await pi.prompt(fillerText(40_000));
  expect(model.summaries).toEqual([]);
  await pi.send({ type: "compact" });

  await pi.prompt(fillerText(25_000));
  model.onTurn([{ fault: "overflow" }, "recovered"]);
  await pi.prompt("two");
  expect((await pi.send({ type: "get_last_assistant_text" })).text).toBe("recovered");

  const resume = await pi.sessionFile();
  await pi.close();
  const status = await say(await box.rpc({ resume }), "/auto-compact");
  expect(status).toContain("turned off for this session");
  expect(status).toContain("3 compactions: 1 on request, 1 after an overflow, 1 without auto-compact.");
  expect(status).toContain("Skipped 1 time while turned off");
});

test("JSON mode finishes the compaction before it exits", async () => {
  const box = await sandbox({ config: FOREGROUND });
  const { stdout, code } = await box.print("one", { session: history(120_000), mode: "json" });
  const types = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).type);
  expect(types.filter((type) => /^compaction|settled/.test(type))).toEqual([
    "compaction_start",
    "compaction_end",
    "agent_settled",
  ]);
  expect(code).toBe(0);
});

test("a provider that reports no usage is still compacted, more than once", async () => {
  const { pi, model } = await start({ config: { autoCompact: { threshold: "40k" } } });
  model.onTurn({ text: "ok", usage: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 } });
  for (let round = 0; round < 2; round++) {
    const since = pi.events.length;
    for (let index = 0; index < 3; index++) await pi.prompt(fillerText(15_000));
    await written(pi);
    await pi.prompt("next");
    await nextCard(pi, since);
  }
  expect((await pi.compactions()).length).toBeGreaterThanOrEqual(2);
});

test("tokens that a hook adds to every request do not cause a compaction on every turn", async () => {
  const box = await sandbox({ config: FOREGROUND });
  const padding = box.writeExtension(
    "padding",
    `export default (pi) => pi.on("context", ({ messages }) =>
      ({ messages: [{ role: "user", content: "pad ".repeat(100_000), timestamp: 0 }, ...messages] }));`,
  );
  const pi = await box.rpc({ extensions: [padding] });
  box.model.onTurn(toolLoop({ calls: 30, tokens: 2000 }));
  await pi.prompt("go");
  expect((await pi.compactions()).length).toBeLessThanOrEqual(60_000 / 10_000);
  expect(box.model.turns.at(-1).messages.length).toBeGreaterThan(10);
  expectClean(pi, box.model);
});

test("the size that the trigger goes by is the one that Pi reports", async () => {
  const { pi, model } = await start({ tokens: 30_000, extensions: [AUTO] });
  model.onTurn([{ text: "ok", usage: { input: 61_000, cacheRead: 0, cacheWrite: 0 } }, { status: 400 }]);
  await pi.prompt("one");
  await pi.prompt(fillerText(4000));
  expect(Math.round((await pi.stats()).contextUsage.tokens / 100)).toBe(650);
  expect(await say(pi, "/auto-compact")).toContain(" 65K of 200K");
});
