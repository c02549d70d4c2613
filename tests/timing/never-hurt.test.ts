import { buildSession, fillerText, gate, hasTmux, readSession, toolLoop } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";
import {
  cards,
  draftReady,
  draftRequest,
  expectClean,
  expectUsageOnce,
  history,
  lastAnswer,
  narrative,
  numbered,
  paced,
  sandbox,
  say,
  start,
  written,
} from "../kit.ts";

const FOOTER = "compact-kit:auto-compact";
const local = (contextWindow) => [
  { id: "main", contextWindow, oneSlot: true, cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 } },
];

test("an agent that needs 32 files of 4K in view is compacted early once, is left alone, and finishes", async () => {
  const names = Array.from({ length: 32 }, (_, index) => `file-${index}.txt`);
  const projectFiles = Object.fromEntries(names.map((name) => [name, fillerText(4000, `END OF ${name}`)]));
  const { pi, model } = await start({ projectFiles });
  model.onTurn(async ({ messages, index }) => {
    await written(pi);
    const path = names.find(
      (name) => !messages.some(({ role, text }) => role === "tool" && text.includes(`OF ${name}`)),
    );
    return path && index < 64 ? { toolCalls: [{ name: "read", arguments: { path } }] } : "edited";
  });
  await pi.prompt("Read them all, then edit");
  expect(model.turns.length - 1).toBeLessThan(64);
  expect((await cards(pi)).filter(({ midRun }) => midRun)).toHaveLength(1);
  expect(pi.notices).toEqual([{ level: "info", message: expect.stringContaining("fetched again") }]);
  expect(pi.events.map(({ statusText }) => statusText)).toContain("auto-compact at 184K");
});

test("the back-off outlasts the run and the process, and ends once the work has moved on", async () => {
  const names = Array.from({ length: 6 }, (_, index) => `file-${index}.txt`);
  const projectFiles = Object.fromEntries(names.map((name) => [name, fillerText(10_000, `END OF ${name}`)]));
  const { box, pi, model } = await start({ projectFiles, config: { autoCompact: { threshold: "50k" } } });
  model.onTurn(async ({ messages }) => {
    await written(pi);
    const path = names.find(
      (name) => !messages.some(({ role, text }) => role === "tool" && text.includes(`OF ${name}`)),
    );
    return path ? { toolCalls: [{ name: "read", arguments: { path } }] } : "edited";
  });
  for (let count = 0; count < 4; count++) await pi.prompt("One more change").then(() => written(pi));
  expect(await pi.compactions()).toHaveLength(1);
  const resume = await pi.sessionFile();
  await pi.close();

  const again = await box.rpc({ resume });
  expect(await say(again, "/auto-compact")).toContain("the agent fetched again");
  model.onTurn(paced(again, toolLoop({ calls: 9, tokens: 10_000 })));
  await again.prompt("Now something else");
  expect(await cards(again)).toMatchObject([{ trigger: "auto-compact" }, { trigger: "auto-compact", midRun: true }]);
  expect(again.notices.filter(({ message }) => message.startsWith("The agent fetched"))).toEqual([]);
});

test("on a local 32K model, no request of a long run lacks the spec, the pastes or a narrative", async () => {
  const paste = (name) => `${numbered(12, (n) => `${name}-${n}: ${fillerText(120)}`)}`;
  const session = buildSession().user(paste("ONE")).assistant("Got it").user(paste("TWO")).assistant("And that");
  const { pi, model } = await start({ session, models: local(32_000), summaries: narrative("WRITTEN") });
  model.onTurn(toolLoop({ calls: 30, tokens: 1500 }));
  await pi.prompt(numbered(30, (n) => `Requirement ${n}.`));
  expect(await lastAnswer(pi)).toBe("done");
  expect((await cards(pi)).length).toBeGreaterThan(1);
  expect(model.summaries.length).toBeLessThanOrEqual((await cards(pi)).length + 1);
  for (const { text } of model.turns) {
    for (const kept of ["Requirement 17.", "ONE-6:", "TWO-6:"]) expect(text).toContain(kept);
    expect(text.includes("WRITTEN")).toBe(text.includes("<session_record>"));
    expect(text).not.toContain("ends at an earlier point");
  }
  expectClean(pi, model);
});

test("Esc ends the wait for a narrative at the limit, and nothing is compacted without one", async () => {
  const { pi, model } = await start({ tokens: 40_000, models: local(64_000), summaries: [{ fault: "stall" }] });
  model.onTurn(toolLoop({ calls: 3, tokens: 5000 }));
  const run = pi.prompt("go");
  const request = await draftRequest(model);
  await pi.send({ type: "abort" });
  await run;
  await model.waitForRequest(() => request.aborted);
  expect(await pi.compactions()).toEqual([]);

  await pi.prompt("go on");
  expect(await cards(pi)).toMatchObject([{ model: "loopback/main", catchingUp: false }]);
});

test("at the limit, a local model that cannot write a narrative does not stop the run", async () => {
  const { pi, model } = await start({ tokens: 40_000, models: local(64_000), summaries: { status: 503 } });
  model.onTurn(toolLoop({ calls: 3, tokens: 5000 }));
  await pi.prompt("go");
  expect(await lastAnswer(pi)).toBe("done");
  expect(await cards(pi)).toMatchObject([{ catchingUp: true, failure: expect.stringContaining("503") }]);
});

test("on a local model with one slot, a quick user's prompts never read the context again", async () => {
  const slow = gate();
  const summaries = () => slow.opened.then(() => narrative("IN A PAUSE"));
  const { pi, model } = await start({ tokens: 70_000, models: local(128_000), summaries });
  for (const index of [0, 1]) {
    await pi.prompt("quick");
    await draftRequest(model, index);
  }
  for (let count = 0; count < 3; count++) await pi.prompt("quick");
  expect(Math.max(...model.requests.slice(1).map(({ readTokens = 0 }) => readTokens))).toBeLessThan(1500);

  slow.open();
  await draftReady(pi);
  await pi.prompt("after a pause");
  expect(model.turns.at(-1).text).toContain("IN A PAUSE");
});

test("short print runs over the threshold send no draft and lose nothing, and at the limit one waits for it", async () => {
  const box = await sandbox();
  box.model.onSummary({ text: narrative("WAITED FOR"), delayMs: 300 });
  const resume = box.addSession(history(110_000));
  const run = async (tokens) => {
    box.model.onTurn(toolLoop({ calls: 2, tokens }));
    expect(await box.print("go", { resume })).toMatchObject({ code: 0, stdout: "done\n", stderr: "" });
  };
  for (let count = 0; count < 5; count++) await run(200);
  expect(box.model.summaries).toEqual([]);
  expect(readSession(resume).filter(({ type }) => type === "compaction")).toEqual([]);

  await run(40_000);
  expect(box.model.summaries).toMatchObject([{ aborted: false }]);
  expect(box.model.turns.at(-1).text).toContain("WAITED FOR");
});

test("in a session of 450K, the draft outlasts a 529 and a first byte that takes 12 s", async () => {
  const summary = gate();
  const summaries = () => summary.opened.then(() => narrative("PAID ONCE"));
  const { pi, model } = await start({ window: 1_000_000, tokens: 450_000, summaries });
  model.onTurn([() => draftRequest(model).then(() => ({ status: 529 })), { text: "ok", delayMs: 12_000 }]);
  await pi.prompt("one");
  summary.open();
  await written(pi);
  await pi.prompt("two");
  expect(model.summaries).toMatchObject([{ aborted: false }]);
  expect(model.turns.at(-1).text).toContain("PAID ONCE");
  await expectUsageOnce(pi, model);
});

test.skipIf(!hasTmux)(
  "a resumed session costs nothing until a prompt is typed, and the footer says what is next",
  async () => {
    const box = await sandbox({ window: 1_000_000 });
    const term = await box.terminal({ session: history(150_000), columns: 80, rows: 24 });
    await term.waitFor("auto-compact due");
    term.submit("/auto-compact status");
    await term.waitFor("Drafts a summary once you start");
    term.submit("!echo looked-$((1 + 1))");
    await term.waitFor("looked-2");
    expect(box.model.requests).toEqual([]);

    term.type("good morning");
    await term.waitFor(/auto-compact at next prompt \[summary ready\]/);
    term.press("Enter");
    await term.waitFor("auto-compact at 400K");
    expect((await box.model.waitForRequest(({ kind }) => kind === "turn")).inputTokens).toBeLessThan(35_000);
  },
);

test("a window that the server's error names is learned, kept and said once", async () => {
  const { box, pi, model } = await start({ window: 131_072, tokens: 25_000 });
  const replies = toolLoop({ calls: 20, tokens: 2500 });
  const message = (size) =>
    `This model's maximum context length is 32768 tokens. However, you requested ${size} tokens.`;
  model.onTurn(({ inputTokens }) =>
    inputTokens > 32_768 ? { status: 400, message: message(inputTokens) } : (replies.shift() ?? "ok"),
  );
  await pi.prompt("go");
  expect(await lastAnswer(pi)).toBe("done");
  expect(pi.notices).toEqual([{ level: "warning", message: expect.stringMatching(/32,768.*131,072/) }]);
  expect(Math.max(...model.summaries.map(({ inputTokens }) => inputTokens))).toBeLessThan(32_768);

  const resume = await pi.sessionFile();
  await pi.close();
  const again = await box.rpc({ resume });
  replies.push(...toolLoop({ calls: 10, tokens: 2500 }));
  await again.prompt("go on");
  expect(again.notices).toEqual([]);
  expect(model.turns.filter(({ status }) => status === 400)).toHaveLength(1);
  expect(await say(again, "/auto-compact")).toContain("of 32.8K");
  expect(again.statuses[FOOTER]).not.toContain("65.5K");
});

test("where a content filter refuses our prompt, Pi's summarizer writes, at the limit and for /compact", async () => {
  const summaries = ({ system }) =>
    system.includes("context summarization assistant") ? narrative("BY PI") : { stopReason: "refusal" };
  const { pi, model } = await start({ tokens: 40_000, window: 64_000, summaries });
  model.onTurn(paced(pi, toolLoop({ calls: 4, tokens: 5000 })));
  await pi.prompt("go");
  expect(model.turns.at(-1).text).toMatch(/BY PI.*Never touch the vendor folder/s);
  await pi.send({ type: "compact" });
  const byPi = { model: expect.stringContaining("Pi's summarizer"), failure: expect.stringContaining("refused") };
  expect(await cards(pi)).toMatchObject([byPi, byPi]);
});

test("a provider that frees its one slot long after our draft has given way does not end the run", async () => {
  const { pi, model } = await start({ tokens: 90_000, summaries: { fault: "stall" } });
  const replies = toolLoop({ calls: 3, tokens: 8000 });
  // With the two beside the draft, these are more than Pi's retries.
  const refusals = Array(3).fill({ status: 429 });
  model.onTurn(async ({ index }) => {
    if (index === 0) return replies.shift();
    return (await draftRequest(model)).aborted ? (refusals.shift() ?? replies.shift()) : { status: 429 };
  });
  await pi.prompt("go");
  expect(await lastAnswer(pi)).toBe("done");
  expect(refusals).toEqual([]);
});

test("a request that failed because of our compaction is tried again before a queued follow-up", async () => {
  const models = [{ id: "main", api: "anthropic-messages", reasoning: true, contextWindow: 64_000 }];
  const { pi, model } = await start({ tokens: 38_000, models, config: { compaction: { narrative: false } } });
  const [call] = toolLoop({ calls: 1, tokens: 30_000 });
  model.onTurn([
    () => pi.send({ type: "follow_up", message: "FOLLOW-UP" }).then(() => ({ ...call, thinking: "a thought" })),
    { status: 400, message: "Invalid `signature` in `thinking` block" },
  ]);
  await pi.prompt("go");
  expect(model.turns.map(({ text }) => text.includes("FOLLOW-UP"))).toEqual([false, false, false, true]);
});
