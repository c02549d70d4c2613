import { rmSync } from "node:fs";
import { fillerText, gate, toolLoop } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";
import {
  CUSTOM,
  cards,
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

const withFinding = (tokens) =>
  history(5000).tool("bash", { command: "make" }, fillerText(900, "THE FINDING")).filler({ tokens });

test("when the window fills first, it is compacted at once, and the narrative reaches the model when it is done", async () => {
  const summary = gate();
  const { pi, model } = await start({
    tokens: 95_000,
    summaries: [() => summary.opened.then(() => narrative("FIRST")), narrative("SECOND")],
  });
  model.onTurn(toolLoop({ calls: 10, tokens: 10_000 }));
  await pi.prompt("go");
  expect(await cards(pi)).toMatchObject([{ trigger: "threshold", catchingUp: true }]);
  expect(model.turns.at(-1).text).toContain("Never touch the vendor folder.");

  summary.open();
  await draftRequest(model, 1);
  await written(pi);
  await pi.prompt("next");
  await pi.prompt("and the next");
  expect(model.summaries[1].text).toContain("FIRST");
  expect(model.summaries[1].text).not.toContain("vendor folder");
  expect(model.turns.at(-2).text).toContain("SECOND");
  expect(model.turns.at(-1).usage.cacheWrite).toBeLessThan(100);
  expect(await pi.compactions()).toHaveLength(1);
  await expectUsageOnce(pi, model);
  expectClean(pi, model);
});

test("a narrative that has caught up is kept when the user goes back to reword the prompt", async () => {
  const { pi, model } = await start({ tokens: 186_000, summaries: narrative("ONCE") });
  await pi.prompt("THE FIRST WORDING");
  await draftRequest(model);
  await written(pi);
  const paid = model.summaries.length;
  await pi.navigate((await pi.branch()).findLast(({ message }) => message?.role === "user").id);
  await pi.prompt("the second wording");
  expect(model.turns[1].text).toContain("ONCE");
  expect(model.summaries).toHaveLength(paid);
  expect(model.summaries.at(-1).text).not.toContain("THE FIRST WORDING");
  await expectUsageOnce(pi, model);
});

test("a narrative that hiding voids again and again is given up until /compact, and the status says so", async () => {
  const session = history(2000);
  const ids = [1, 2, 3, 4].map((number) => session.assistant(`Remark ${number}`).lastId);
  const { pi, model } = await start({
    session: session.filler({ tokens: 40_000 }),
    summaries: ({ index }) => narrative(`NUMBER ${index}`),
  });
  await pi.send({ type: "compact" });
  for (const id of ids) {
    await pi.editContext(id, null);
    await pi.prompt("go on");
    await written(pi);
  }
  expect(model.summaries).toHaveLength(4);
  expect(await say(pi, "/auto-compact")).toContain("Problem: The narrative has been written 3 times");

  await pi.send({ type: "compact" }).catch(() => {});
  await written(pi);
  await pi.prompt("next");
  expect(model.turns.at(-1).text).toContain("NUMBER 4");
});

test("after an outage in which the window filled, the narrative catches up as soon as the agent gets through", async () => {
  const session = withFinding(5000);
  session.compaction({ summary: narrative("OLD"), firstKeptEntryId: session.branch[8].id }).filler({ tokens: 178_000 });
  const { pi, model } = await start({ session, extensions: [CUSTOM], summaries: { status: 503 } });
  model.onTurn({ status: 503 });
  await pi.prompt("go on");
  await written(pi);
  expect(model.turns.at(-1).text).toContain(narrative("OLD"));
  expect(model.turns.at(-1).inputTokens).toBeLessThan(40_000);

  model.onTurn("ok");
  model.onSummary(({ text }) => narrative(text.includes("THE FINDING") ? "WITH THE FINDING" : "rest"));
  await pi.prompt("again");
  await written(pi);
  await pi.prompt("and now");
  expect(model.turns.at(-1).text).toContain("WITH THE FINDING");
});

test("/compact with nothing left to cut starts the missing narrative", async () => {
  const { pi, model } = await start({ session: withFinding(180_000), summaries: { status: 500 } });
  await pi.prompt("go on");
  await written(pi);
  model.onSummary(narrative("LATE"));
  await pi.send({ type: "compact" }).catch(() => {});
  await written(pi);
  await pi.prompt("next");
  expect(model.turns.at(-1).text).toContain("LATE");
});

test("with no background writing, print mode never waits, and a later session writes what it left", async () => {
  const box = await sandbox({ config: { compaction: { background: false } } });
  box.model.onSummary({ fault: "stall" });
  box.model.onTurn(toolLoop({ calls: 2, tokens: 100 }));
  const resume = box.addSession(withFinding(110_000));
  expect(await box.print("one", { resume })).toMatchObject({ code: 0, stdout: "done\n", stderr: "" });

  box.model.onSummary(narrative("LATER"));
  const pi = await box.rpc({ resume });
  await pi.prompt("again");
  await written(pi);
  await pi.prompt("two");
  expect(box.model.summaries.at(-1).text).toContain("THE FINDING");
  expect(box.model.turns.at(-1).text).toContain("LATER");
  expect(box.model.turns.at(-1).inputTokens).toBeLessThan(35_000);
});

test("history that was compacted without a narrative gets one when they are turned on", async () => {
  const { box, pi, model } = await start({
    session: withFinding(40_000),
    config: { compaction: { narrative: false } },
  });
  await pi.send({ type: "compact" });
  const resume = await pi.sessionFile();
  await pi.close();
  rmSync(`${box.agentDir}/compact-kit.json`);
  const again = await box.rpc({ resume });
  await again.prompt("back");
  await written(again);
  await again.prompt("next");
  expect(model.summaries[0].text).toContain("THE FINDING");
  expect(model.turns[1].text).toContain("Stand-in summary");
});

test("what is hidden after a compaction is gone from the next request, and from the next narrative", async () => {
  const session = history(2000).user("My address is HIDDEN LANE");
  const hidden = session.lastId;
  const quoting = ({ text }) => narrative(text.includes("HIDDEN LANE") ? "HIDDEN LANE" : "CLEAN");
  const { pi, model } = await start({
    session: session.assistant("Noted").filler({ tokens: 40_000 }),
    summaries: quoting,
  });
  await pi.send({ type: "compact" });
  await pi.editContext(hidden, null);
  const since = model.requests.length;
  await pi.prompt("one");
  await written(pi);
  await pi.prompt("two");
  expect(model.requests.slice(since).filter(({ text }) => text.includes("HIDDEN LANE"))).toEqual([]);
  expect(model.turns[0].text).toContain("Never touch the vendor folder.");
  expect(model.turns[1].text).toContain("CLEAN");
});

test("after text is hidden in a run of small turns, the narrative is written again at once", async () => {
  const session = history(2000).user("My address is HIDDEN LANE");
  const edit = JSON.stringify({ type: "context_edit", targetId: session.lastId, replacement: null });
  const { pi, model } = await start({
    session: session.assistant("Noted").filler({ tokens: 40_000 }),
    neighbours: [`pi.on("turn_end", ({ turnIndex }) => turnIndex === 2 ? { entries: [${edit}] } : undefined);`],
    summaries: [narrative("FIRST"), narrative("SECOND")],
  });
  await pi.send({ type: "compact" });
  model.onTurn(paced(pi, toolLoop({ calls: 8, tokens: 50 })));
  await pi.prompt("go");
  expect(model.turns[2].text).toContain("FIRST");
  expect(model.turns[5].text).toContain("SECOND");
});

test("hidden tool output takes the lines that quote it out of the summary, at no cost", async () => {
  const session = history(2000).tool("bash", { command: "cat customers" }, "error: Jane Quimby is overdrawn");
  const hidden = session.lastId;
  const summaries = `${narrative("KEPT")}\n- Quimby owes money`;
  const { pi, model } = await start({ session: session.filler({ tokens: 40_000 }), summaries });
  await pi.send({ type: "compact" });
  await pi.editContext(hidden, "[removed]");
  await pi.prompt("one");
  expect(model.turns[0].text).toContain("KEPT");
  expect(model.turns[0].text).not.toContain("Quimby");
  expect(model.summaries).toHaveLength(1);
});

test("a narrative that grows each time is held to its budget, and does not bring compactions closer together", async () => {
  const growing = ({ index }) => `## Notes\n${fillerText(2400 + index * 600)}\n## Next\n- THE LAST LINE`;
  const { pi, model } = await start({ window: 64_000, summaries: growing });
  model.onTurn(paced(pi, toolLoop({ calls: 50, tokens: 4000 })));
  await pi.prompt("go");
  const summaries = (await pi.compactions()).map(({ summary }) => summary);
  expect(summaries.length).toBeGreaterThan(5);
  expect(summaries.length).toBeLessThan(16);
  expect(Math.max(...summaries.map(({ length }) => length / 4))).toBeLessThan(7300);
  expect(summaries.at(-1)).toContain("THE LAST LINE");
});
