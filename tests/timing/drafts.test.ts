import { fillerText, gate, readSession, toolLoop } from "@pi-compact-kit/testkit";
import { describe, expect, test } from "vitest";
import {
  CUSTOM,
  cards,
  DRAFT_STATUS,
  draftReady,
  draftRequest,
  expectClean,
  expectUsageOnce,
  history,
  narrative,
  paced,
  sandbox,
  say,
  start,
  written,
} from "../kit.ts";

/** Under the threshold of 100K, but near enough to draft. */
const NEAR = 95_000;

test("prompts start at once while a draft is in flight, and it is committed before the first one after it", async () => {
  const summary = gate();
  const { pi, model } = await start({ tokens: 110_000, summaries: () => summary.opened });
  expect(await say(pi, "/auto-compact")).toContain("Next: Drafts a summary once you start");
  expect(model.requests).toEqual([]);
  await pi.prompt("one");
  await pi.prompt("two");
  expect(pi.statuses[DRAFT_STATUS]).toMatch(/drafting summary/);

  summary.open();
  await draftReady(pi);
  expect(await say(pi, "/auto-compact")).toMatch(
    /Next: Compacts to about .* before your next prompt.*\n.*\nDraft: ready/,
  );
  await pi.prompt("three");
  expect(model.turns[2].inputTokens).toBeLessThan(35_000);
  expect(model.turns[2].messages.slice(-5).map(({ text }) => text)).toEqual(["one", "ok", "two", "ok", "three"]);
  expect(model.summaries).toHaveLength(1);
  expect(pi.statuses[DRAFT_STATUS]).toBeUndefined();
  await expectUsageOnce(pi, model);
});

test("a finished draft is used after a reload and a restart, and is not paid for again", async () => {
  const { box, pi, model } = await start({ tokens: 110_000, summaries: narrative("PAID") });
  await pi.prompt("one");
  await draftReady(pi);
  await pi.reload();
  const resume = await pi.sessionFile();
  await pi.close();
  await (await box.rpc({ resume })).prompt("first");
  expect(model.turns[1].text).toContain("PAID");
  expect(model.turns[1].inputTokens).toBeLessThan(35_000);
  expect(model.summaries).toHaveLength(1);
});

test("a draft that lands after another process has carried on the session does not hide that work", async () => {
  const summary = gate();
  const { box, pi, model } = await start({ tokens: 110_000, summaries: () => summary.opened });
  await pi.prompt("one");
  await draftRequest(model);
  const resume = await pi.sessionFile();
  await box.run(["--session", resume, "--print", "typed in the other terminal"]);
  summary.open();
  await written(pi);
  await pi.close();
  await box.run(["--session", resume, "--print", "resumed"]);
  expect(model.turns.at(-1).text).toContain("typed in the other terminal");
});

test("installed alone, custom-compaction drafts ahead of Pi's threshold, and Pi's compaction takes the draft", async () => {
  const { pi, model } = await start({ tokens: 110_000, window: 160_000, extensions: [CUSTOM] });
  model.onTurn(paced(pi, toolLoop({ calls: 12, tokens: 3000 })));
  await pi.prompt("go");
  const types = pi.events.map((event) => event.statusText ?? event.type);
  expect(types.indexOf("[summary ready]")).toBeLessThan(types.indexOf("compaction_start"));
  expect(model.summaries).toHaveLength(1);
  expect(await cards(pi)).toMatchObject([{ trigger: "threshold", midRun: true }]);
});

test("a draft that has fallen far behind is written on from, not paid for again", async () => {
  const { pi, model } = await start({
    tokens: 45_000,
    config: { autoCompact: { threshold: "48k" } },
    summaries: [narrative("FIRST"), narrative("SECOND")],
  });
  await pi.prompt("near");
  await draftReady(pi);
  await pi.prompt("/auto-compact off");
  for (let index = 0; index < 7; index++) await pi.prompt(fillerText(10_000));
  await pi.prompt("/auto-compact on");
  await pi.prompt("back");
  await written(pi);
  await pi.prompt("again");
  expect(model.summaries[1].text).toContain(narrative("FIRST"));
  expect(model.summaries[1].text).not.toContain("vendor folder");
  expect(model.turns.at(-1).text).toContain("SECOND");
  expect(model.turns.at(-1).inputTokens).toBeLessThan(35_000);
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
    const { pi, model } = await start({
      tokens: 110_000,
      summaries: [{ text: narrative("STALE"), holdUntil: gate().opened }],
    });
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
    const { pi, model } = await start({
      tokens: NEAR,
      models: [{ id: "main", api: "anthropic-messages" }],
      summaries: { text: narrative("STALE"), holdUntil: gate().opened, delayMs: 600 },
    });
    await pi.prompt("one");
    await pi.waitFor(({ statusText }) => /tokens/.test(statusText));
    const file = await pi.sessionFile();
    expect(await pi.close()).toBe(0);
    expect(readSession(file).filter(({ type }) => type === "usage")).toMatchObject([
      { usage: { input: model.summaries[0].usage.input } },
      { note: "estimated", usage: { input: 0 } },
    ]);
  });
});

test("a ready draft that read what is now hidden is not used", async () => {
  const { pi, model } = await start({
    session: history(NEAR).user("the key is SECRET").assistant("ok"),
    summaries: [narrative("STALE"), narrative("FRESH")],
  });
  await pi.prompt("near");
  await draftReady(pi);
  await pi.editContext((await pi.branch()).find(({ message }) => /SECRET/.test(message?.content)).id, "redacted");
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

test("a long print run drafts beside its work, and is compacted early", async () => {
  const box = await sandbox();
  const slowly = toolLoop({ calls: 20, tokens: 1000 }).map((reply, index) => ({
    ...reply,
    delayMs: index > 11 ? 200 : 0,
  }));
  box.model.onTurn(slowly);
  expect((await box.print("go", { session: history(NEAR) })).code).toBe(0);
  expect(box.model.summaries).toMatchObject([{ aborted: false }]);
  expect(box.model.turns.at(-1).text).toContain("Stand-in summary");
});

test("after a failed draft, `on` brings drafts and mid-run compaction back", async () => {
  const { pi, model } = await start({ tokens: 110_000, summaries: [{ status: 400 }] });
  await pi.prompt("one");
  await pi.waitForNotice("paused");
  await pi.prompt("/auto-compact on");
  model.onTurn(paced(pi, toolLoop({ calls: 3, tokens: 1000 })));
  await pi.prompt("go");
  expect(await cards(pi)).toMatchObject([{ midRun: true }]);
});

test("/compact with instructions during a run sends the history once", async () => {
  const { pi, model } = await start({ tokens: 80_000 });
  model.onTurn({ fault: "stall" });
  pi.prompt("one");
  await model.waitForRequest(({ kind }) => kind === "turn");
  await pi.send({ type: "compact", customInstructions: "focus" });
  expect(model.summaries).toHaveLength(1);
});
