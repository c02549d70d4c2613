import { fillerText, gate, readSession, toolLoop } from "@pi-compact-kit/testkit";
import { describe, expect, test } from "vitest";
import {
  AUTO,
  CUSTOM,
  cards,
  DRAFT_STATUS,
  draftReady,
  draftRequest,
  expectClean,
  expectUsageOnce,
  history,
  narrative,
  nextCard,
  sandbox,
  say,
  start,
} from "./kit.ts";

/** Under the threshold of 100K, but near enough to draft. */
const NEAR = 95_000;

/** Lets no turn run while a draft is in flight, as if the summarizer were much faster than the agent. */
const paced = (pi, replies) =>
  replies.map((reply) => async () => {
    const since = pi.events.length;
    await pi.send({ type: "get_state" });
    if (pi.statuses[DRAFT_STATUS]?.startsWith("[drafting")) await draftReady(pi, since);
    return reply;
  });

test.each([
  ["first", [AUTO, CUSTOM]],
  ["last", [CUSTOM, AUTO]],
])(
  "with auto-compact loaded %s, a long tool loop is compacted between calls, with no abort or injected prompt",
  async (_order, extensions) => {
    const box = await sandbox({ extensions });
    const listener = box.writeExtension(
      "listener",
      `export default (pi) => pi.events.on("compact-kit:compacted", ({ ctx, entryId }) => ctx.ui.notify(entryId));`,
    );
    const pi = await box.rpc({ extensions: [listener] });
    const { model } = box;
    model.onTurn(paced(pi, toolLoop({ calls: 50, tokens: 4000 })));
    await pi.prompt("one long job");

    const messages = (await pi.branch()).flatMap(({ message }) => message ?? []);
    expect(messages.filter(({ role }) => role === "toolResult")).toHaveLength(50);
    expect(messages.filter(({ role }) => role === "user")).toHaveLength(1);
    expect(messages.filter(({ stopReason }) => stopReason === "aborted" || stopReason === "error")).toEqual([]);
    expect(Math.max(...model.turns.map(({ inputTokens }) => inputTokens))).toBeLessThanOrEqual(100_500);
    expect(pi.notices.map(({ message }) => message)).toEqual((await pi.compactions()).map(({ id }) => id));
    expect(model.summaries).toHaveLength(2);
    expect(await say(pi, "/auto-compact")).toMatch(/Mid-run: compacts between tool calls[\s\S]*ours 2, manual 0/);
    await expectUsageOnce(pi, model);
    expectClean(pi, model);
  },
);

test("prompts start at once while a draft is in flight, and it is committed when it is ready", async () => {
  const { pi, model } = await start({ tokens: 110_000 });
  const summary = gate();
  model.onSummary(() => summary.opened);
  await pi.prompt("one");
  await draftRequest(model);
  await pi.prompt("two");
  expect(pi.statuses[DRAFT_STATUS]).toMatch(/drafting summary/);

  summary.open();
  await nextCard(pi);
  await pi.prompt("three");
  expect(model.turns[2].inputTokens).toBeLessThan(35_000);
  expect(model.turns[2].messages.slice(-5).map(({ text }) => text)).toEqual(["one", "ok", "two", "ok", "three"]);
  expect(model.summaries).toHaveLength(1);
  expect(pi.statuses[DRAFT_STATUS]).toBeUndefined();
  await expectUsageOnce(pi, model);
});

test("installed alone, custom-compaction drafts ahead of Pi's threshold, and Pi's compaction takes the draft", async () => {
  const { pi, model } = await start({ tokens: 110_000, window: 160_000, extensions: [CUSTOM] });
  model.onTurn(paced(pi, toolLoop({ calls: 12, tokens: 3000 })));
  await pi.prompt("go");
  const types = pi.events.map((event) => event.statusText ?? event.type);
  expect(types.indexOf("[summary ready]")).toBeLessThan(types.indexOf("compaction_start"));
  expect(model.summaries).toHaveLength(1);
  expect(await cards(pi)).toMatchObject([{ trigger: "threshold", midRun: false }]);
});

test("at Pi's limit, work waits for the draft in flight, and only for that one", async () => {
  const { pi, model } = await start({ tokens: NEAR });
  model.onSummary([() => pi.waitFor("compaction_start").then(() => narrative("FIRST")), { fault: "stall" }]);
  model.onTurn(toolLoop({ calls: 10, tokens: 10_000 }));
  await pi.prompt("go");
  expect((await pi.compactions()).map(({ summary }) => summary)).toEqual([expect.stringContaining("FIRST")]);
  expectClean(pi, model);
});

test("a draft in flight that would not get under the limit is not waited for", async () => {
  const { pi, model } = await start({ tokens: NEAR });
  model.onSummary([{ fault: "stall" }, narrative("SECOND")]);
  model.onTurn([
    ...toolLoop({ calls: 1, tokens: 80_000 }).slice(0, 1),
    () => draftRequest(model).then(() => toolLoop({ calls: 1, tokens: 90_000 })[0]),
  ]);
  await pi.prompt("go");
  expect((await pi.compactions())[0].summary).toContain("SECOND");
  expect(model.summaries[0].aborted).toBe(true);
  expectClean(pi, model);
});

test("a draft that has fallen far behind is extended in the background", async () => {
  const { pi, model } = await start({ tokens: NEAR });
  model.onSummary([narrative("FIRST"), narrative("SECOND")]);
  await pi.prompt("near");
  await draftReady(pi);
  await pi.prompt("/auto-compact off");
  for (let index = 0; index < 7; index++) await pi.prompt(fillerText(10_000));
  await pi.prompt("/auto-compact on");
  await pi.prompt("back");
  await nextCard(pi);
  expect(model.summaries[1].text).toContain(narrative("FIRST"));
  expect((await cards(pi))[0].tokensAfter).toBeLessThan(35_000);
});

test("/compact takes a ready draft, but not when it has instructions, and the discarded one is counted", async () => {
  const box = await sandbox();
  for (const [customInstructions, requests] of [
    ["focus on tests", 2],
    [undefined, 3],
  ]) {
    const pi = await box.rpc({ session: history(NEAR) });
    await pi.prompt("near");
    await draftReady(pi);
    await pi.send({ type: "compact", customInstructions });
    expect(box.model.summaries).toHaveLength(requests);
    if (customInstructions) await expectUsageOnce(pi, box.model);
  }
});

describe("a draft in flight is dropped", () => {
  const firstPrompt = async (pi) => (await pi.branch()).find(({ message }) => message?.role === "user").id;
  test.each([
    ["/tree", async (pi) => pi.navigate((await pi.branch())[20].id)],
    [
      "/fork",
      async (pi) =>
        pi.send({ type: "fork", entryId: (await pi.send({ type: "get_fork_messages" })).messages.at(-1).entryId }),
    ],
    ["/new", (pi) => pi.send({ type: "new_session" })],
    ["/reload", (pi) => pi.reload()],
    ["/auto-compact off", (pi) => pi.prompt("/auto-compact off")],
    ["/auto-compact exclude", (pi) => pi.prompt("/auto-compact exclude")],
    ["a context edit", async (pi) => pi.editContext(await firstPrompt(pi), null).then(() => pi.prompt("hidden now"))],
  ])("by %s", async (_name, interrupt) => {
    const { pi, model } = await start({ tokens: 110_000 });
    model.onSummary([{ text: narrative("STALE"), holdUntil: gate().opened }]);
    await pi.prompt("one");
    const draft = await draftRequest(model);
    await interrupt(pi);
    await model.waitForRequest(() => draft.aborted);
    await pi.prompt("two");
    expect(JSON.stringify(await pi.entries())).not.toContain("STALE");
    expect(pi.notices.filter(({ level }) => level !== "info")).toEqual([]);
    expectClean(pi, model);
    expect(await pi.close()).toBe(0);
  });

  test("by a quit, and what it has cost is saved", async () => {
    const { pi, model } = await start({ tokens: NEAR, models: [{ id: "main", api: "anthropic-messages" }] });
    model.onSummary({ text: narrative("STALE"), holdUntil: gate().opened, delayMs: 600 });
    await pi.prompt("one");
    await pi.waitFor(({ statusText }) => /tokens/.test(statusText));
    const file = await pi.sessionFile();
    expect(await pi.close()).toBe(0);
    expect(readSession(file).filter(({ type }) => type === "usage")).toMatchObject([
      { usage: { input: model.summaries[0].usage.input } },
    ]);
  });
});

test("a ready draft that read what is now hidden is not used", async () => {
  const { pi, model } = await start({ tokens: NEAR });
  model.onSummary([narrative("STALE"), narrative("FRESH")]);
  await pi.prompt("the key is SECRET");
  await draftReady(pi);
  await pi.editContext((await pi.branch()).findLast(({ message }) => message?.role === "user").id, "redacted");
  expect((await pi.send({ type: "compact" })).summary).toContain("FRESH");
  expect(model.summaries[1].text).not.toContain("SECRET");
});

test.each([
  ["off", { autoCompact: { enabled: false } }],
  ["an exclusion", { autoCompact: { exclude: ["loopback/*"] } }],
  ["midRun: false", { autoCompact: { midRun: false } }],
])("%s stops mid-run compaction and the drafting for it", async (_name, config) => {
  const { pi, model } = await start({ tokens: NEAR, config });
  model.onTurn(toolLoop({ calls: 6, tokens: 5000 }));
  await pi.prompt("go");
  expect(model.requests.slice(0, 7).map(({ kind }) => kind)).toEqual(Array(7).fill("turn"));
  expect(model.turns[6].inputTokens).toBeGreaterThan(120_000);
  expect(await say(pi, "/auto-compact")).toContain("Mid-run: left to Pi");
});

test("Pi's overflow recovery still retries when a draft is ready", async () => {
  const { pi, model } = await start({ tokens: NEAR });
  await pi.prompt("near");
  await draftReady(pi);
  model.onTurn([{ fault: "overflow" }, "recovered"]);
  await pi.prompt(fillerText(8000));
  expect((await pi.send({ type: "get_last_assistant_text" })).text).toBe("recovered");
  expect(await cards(pi)).toMatchObject([{ trigger: "overflow" }]);
});

test("a free model on this machine gets no background draft, and print mode none before the threshold", async () => {
  const { pi, model } = await start({ tokens: NEAR, models: [{ id: "main", cost: { input: 0, output: 0 } }] });
  await pi.prompt("near");
  await pi.prompt("still near");
  expect(model.summaries).toEqual([]);
  model.onTurn(toolLoop({ calls: 2, tokens: 5000 }));
  await pi.prompt("over");
  expect(await cards(pi)).toMatchObject([{ midRun: true }]);

  const box = await sandbox();
  expect((await box.print(["near", "still near"], { session: history(NEAR) })).code).toBe(0);
  expect(box.model.summaries).toEqual([]);
});

test("a commit that another extension drops is not announced, and the draft is used later", async () => {
  const box = await sandbox();
  const dropper = box.writeExtension("dropper", `export default (pi) => pi.on("turn_end", () => ({ entries: [] }));`);
  const pi = await box.rpc({ session: history(NEAR), extensions: [dropper] });
  box.model.onTurn(paced(pi, toolLoop({ calls: 4, tokens: 3000 })));
  await pi.prompt("go");
  expect(await cards(pi)).toMatchObject([{ midRun: false, trigger: "auto-compact" }]);
  expect(box.model.summaries).toHaveLength(1);
});

test("a draft that lands while another extension is still settling loses no prompt", async () => {
  const box = await sandbox();
  const slow = box.writeExtension(
    "slow",
    `export default (pi) => {
      let sent = false;
      pi.on("session_before_compact", () => new Promise((resolve) => setTimeout(resolve, 200)));
      pi.on("agent_settled", async () => {
        if (sent) return;
        sent = true;
        await new Promise((resolve) => pi.events.on("compact-kit:draft-ready", () => setTimeout(resolve, 50)));
        pi.sendUserMessage("held back");
      });
    };`,
  );
  const pi = await box.rpc({ session: history(110_000), extensions: [slow] });
  await pi.prompt("one");
  await box.model.waitForRequest(({ messages }) => messages.at(-1).text === "held back");
  expect(await pi.compactions()).toHaveLength(1);
  expectClean(pi, box.model);
});

test("a draft whose extension fails at the limit is still used, and the rest is owed", async () => {
  const { pi, model } = await start({ tokens: NEAR, config: { autoCompact: { midRun: false } } });
  model.onSummary(({ index }) => (index === 0 ? narrative("PAID") : { status: 400 }));
  await pi.prompt("near");
  await draftReady(pi);
  model.onTurn([80_000, 90_000].map((tokens) => toolLoop({ calls: 1, tokens })[0]));
  await pi.prompt("go");
  expect((await pi.compactions())[0]).toMatchObject({
    summary: expect.stringContaining("PAID"),
    details: { unnarratedFrom: expect.any(String) },
  });
  expectClean(pi, model);
});

test("after a failed draft, `on` brings drafts and mid-run compaction back", async () => {
  const { pi, model } = await start({ tokens: 110_000 });
  model.onSummary([{ status: 400 }]);
  await pi.prompt("one");
  await pi.waitForNotice("paused");
  await pi.prompt("/auto-compact on");
  model.onTurn(paced(pi, toolLoop({ calls: 3, tokens: 1000 })));
  await pi.prompt("go");
  expect(await cards(pi)).toMatchObject([{ midRun: true }]);
});

test("/compact with instructions during a run sends the history once", async () => {
  const { pi, model } = await start({ tokens: 110_000 });
  model.onTurn({ fault: "stall" });
  pi.prompt("one");
  await model.waitForRequest(({ kind }) => kind === "turn");
  await pi.send({ type: "compact", customInstructions: "focus" });
  expect(model.summaries).toHaveLength(1);
});
