import { fillerText, readSession, toolLoop } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";
import { AUTO, CUSTOM, cards, expectClean, history, inHand, lastAnswer, sandbox, start } from "../kit.ts";

test.each([
  [16_000, "both extensions", [AUTO, CUSTOM], {}],
  [16_000, "a small tail in Pi's settings", [CUSTOM], { compaction: { keepRecentTokens: 2000 } }],
  [24_000, "a small tail and both extensions", [AUTO, CUSTOM], { compaction: { keepRecentTokens: 4000 } }],
  [32_000, "both extensions", [AUTO, CUSTOM], {}],
  [32_000, "custom-compaction alone", [CUSTOM], {}],
])(
  "a window of %d with %s neither overflows nor compacts on every turn",
  async (window, _name, extensions, settings) => {
    const { pi, model } = await start({ window, extensions, settings });
    model.onTurn(toolLoop({ calls: 40, tokens: 900 }));
    await pi.prompt("a long job");
    for (let index = 0; index < 20; index++) await pi.prompt(fillerText(900));

    expect(model.turns).toHaveLength(61);
    expect((await pi.compactions()).length).toBeGreaterThan(1);
    expect((await pi.compactions()).length).toBeLessThanOrEqual(61 / 3);
    expect(Math.min(...model.turns.map(({ maxTokens }) => maxTokens))).toBeGreaterThan(300);
    expect(pi.events.filter(({ statusText }) => /paused/.test(statusText))).toEqual([]);
    expectClean(pi, model);
  },
);

test.each([
  [180_000, 32_000, { trigger: "threshold", catchingUp: true }],
  [17_000, 16_000, { trigger: "overflow" }],
])(
  "a session of %d tokens that is switched to a window of %d recovers on the next prompt",
  async (tokens, contextWindow, card) => {
    const { pi, model } = await start({ tokens, models: [{ id: "main" }, { id: "small", contextWindow }] });
    await pi.send({ type: "set_model", provider: "loopback", modelId: "small" });
    model.onTurn("recovered");
    await pi.prompt("go on");
    expect(await lastAnswer(pi)).toBe("recovered");
    expect(model.turns.at(-1).messages.at(-1).text).toBe("go on");
    expect(await cards(pi)).toMatchObject([card]);
    expect(model.summaries.filter(({ refused }) => refused)).toEqual([]);
  },
);

test.each([32_000, 128_000])(
  "a tool result larger than a window of %d is set aside, and the model is told how to read it",
  async (window) => {
    const { pi, model } = await start({ window, tokens: 3000 });
    model.onTurn(toolLoop({ calls: 1, tokens: window + 5000 }));
    await pi.prompt("fetch it");
    const result = (await pi.branch()).find(
      ({ message }) => message?.role === "toolResult" && message.toolName === "emit",
    );
    expect(model.turns[1].text).toContain(`recall_history, id ${result.id}`);
    expect(await lastAnswer(pi)).toBe("done");
    expectClean(pi, model);
  },
);

test("a prompt larger than the window is set aside, and the user is told", async () => {
  const box = await sandbox({ window: 16_000 });
  const { stdout, stderr } = await box.print(fillerText(20_000), { session: history(3000) });
  expect(box.model.turns.at(-1).text).toContain("Page through it with recall_history");
  expect(stdout).toBe("ok\n");
  expect(stderr).toContain("Your last message is too large for this model's window");
});

test("print mode still prints an answer that fills a small window", async () => {
  const box = await sandbox({ window: 16_000 });
  box.model.onTurn([fillerText(3500, "the end")]);
  const { stdout, code } = await box.print("write", { session: history(6000) });
  expect(stdout).toMatch(/the end\n$/);
  expect(code).toBe(0);
  expect(readSession(box.sessionFiles()[0]).filter(({ type }) => type === "compaction")).toHaveLength(1);
});

test("nothing waits for a summary that never comes, however often the window fills", async () => {
  const { pi, model } = await start({ window: 32_000, summaries: { fault: "stall" } });
  model.onTurn(toolLoop({ calls: 15, tokens: 6000 }));
  await pi.prompt("Never touch the vendor folder.");
  expect(await lastAnswer(pi)).toBe("done");
  expect((await pi.compactions()).length).toBeGreaterThan(3);
  expect(model.turns.at(-1).text).toContain("Never touch the vendor folder.");
  expect(model.summaries).toHaveLength(1);
  expectClean(pi, model);
});

test("with 23K of AGENTS.md in a window of 32K, every reply has room and the run finishes", async () => {
  const { pi, model } = await start({ window: 32_000, projectFiles: { "AGENTS.md": fillerText(23_000) } });
  model.onTurn(toolLoop({ calls: 15, tokens: 400 }));
  await pi.prompt("go");
  expect(await lastAnswer(pi)).toBe("done");
  expect((await pi.compactions()).length).toBeGreaterThan(0);
  for (const { maxTokens, inputTokens } of model.turns) {
    expect(maxTokens).toBeGreaterThan(500);
    expect(inputTokens + maxTokens).toBeLessThanOrEqual(32_000);
  }
});

test.each([10_000, 12_500])(
  "two parallel reads of %d tokens that fill a window of 32K are both delivered",
  async (tokens) => {
    const { pi, model } = await start({ window: 32_000, tokens: 12_000 });
    model.onTurn([{ toolCalls: ["FIRST", "SECOND"].map((text) => ({ name: "emit", arguments: { tokens, text } })) }]);
    await pi.prompt("read both");
    const results = model.turns[1].messages.filter(({ role }) => role === "tool");
    expect(results.map(({ text }) => text)).toEqual([fillerText(tokens, "FIRST"), fillerText(tokens, "SECOND")]);
    expect(model.turns[1].maxTokens).toBeGreaterThan(300);
    expectClean(pi, model);
  },
);

test("a compaction that Pi could not have made is announced on the kit's own channel", async () => {
  const neighbours = [`pi.events.on("compact-kit:compacted", ({ ctx, entryId }) => ctx.ui.notify(entryId));`];
  const { pi, model } = await start({ window: 16_000, neighbours });
  model.onTurn(toolLoop({ calls: 8, tokens: 1500 }));
  await pi.prompt("go");
  expect(pi.statuses["compact-kit:auto-compact"]).toBe("auto-compact at 10.4K");
  expect(pi.notices.length).toBeGreaterThan(0);
  expect(pi.notices.map(({ message }) => message)).toEqual((await pi.compactions()).map(({ id }) => id));
});

test.each([
  ["the work in hand stays", 58_000, true, 1],
  ["the summary gives way at the second refusal", 53_000, true, 2],
  ["the result is set aside at the third", 50_000, false, 3],
])("on a server that takes less than it declares, and does not say how much, %s", async (_name, most, whole, tries) => {
  const { pi, model } = await start({ tokens: 30_000, extensions: [CUSTOM] });
  const replies = toolLoop({ calls: 1, tokens: 50_000 });
  model.onTurn(({ inputTokens }) =>
    inputTokens > most ? { status: 400, message: "The input exceeds the context window" } : replies.shift(),
  );
  const request = fillerText(3000, "THE REQUEST");
  await pi.prompt(request);
  expect(await lastAnswer(pi)).toBe("done");
  expect(model.turns.filter(({ status }) => status === 400)).toHaveLength(tries);
  expect(model.turns.at(-1).inputTokens > 50_000).toBe(whole);
  expect(model.turns.at(-1).text.includes(request)).toBe(tries !== 2);
  expect(pi.errors).toEqual([]);
});

test("a server that refuses everything is given up on, and the dead run is not part of the next", async () => {
  const { box, pi, model } = await start({ tokens: 30_000, extensions: [CUSTOM] });
  model.onTurn({ status: 400, message: "The input exceeds the context window" });
  await pi.prompt(fillerText(500, "DEAD"));
  expect(model.turns).toHaveLength(4);
  const resume = await pi.sessionFile();
  await pi.close();

  const again = await box.rpc({ resume });
  model.onTurn([...toolLoop({ calls: 2, tokens: 15_000 }).slice(0, 2), { fault: "overflow" }, "done"]);
  await again.prompt(fillerText(500, "ALIVE"));
  expect(inHand(model.turns.at(-1).text)).toContain("ALIVE");
  expect(inHand(model.turns.at(-1).text)).not.toContain("DEAD");
});
