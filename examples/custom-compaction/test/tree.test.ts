import { fileURLToPath } from "node:url";
import { buildSession, createSandbox, hasTmux, STAND_IN_SUMMARY, sessionControl } from "@pi-compact-kit/testkit";
import { expect, test, vi } from "vitest";

vi.setConfig({ testTimeout: 60_000 });

const extensions = [fileURLToPath(new URL("..", import.meta.url)), sessionControl];
const isOurs = ({ text }) => text.includes("has left this branch");

/** A shared start, and a branch after `fork`. */
function branched({ hide = false } = {}) {
  const session = buildSession().user("SHARED rule").assistant("Agreed.");
  const fork = session.lastId;
  session.user("Try a regex, and never touch the lexer");
  session.tool("bash", { command: "npm test" }, `${"a passing case\n".repeat(200)}Error: stack overflow in parse()`, {
    isError: true,
  });
  session.bash("env", "EXCLUDED", { excluded: true });
  if (hide) session.user("HIDDEN").contextEdit(session.lastId, null);
  return { session: session.assistant("A regex cannot nest."), fork };
}

const summaryOf = async (pi) => (await pi.branch()).findLast(({ type }) => type === "branch_summary");

test("a branch's summary keeps what the user said and the tools showed, and outlives a compaction", async () => {
  await using box = await createSandbox({ extensions, settings: { compaction: { keepRecentTokens: 1 } } });
  const { session, fork } = branched({ hide: true });
  const pi = await box.rpc({ session });
  await pi.prompt("/keep Ship on Friday");
  await pi.navigate(fork, { summarize: true });

  const { summary } = await summaryOf(pi);
  const [request, ...others] = box.model.summaries;
  expect(others).toEqual([]);
  expect(request.text).toContain("stack overflow in parse()");
  for (const text of [STAND_IN_SUMMARY, "User: Try a regex, and never", "stack overflow", "Ship on Friday"]) {
    expect(summary).toContain(text);
  }
  expect(request.text + summary).not.toMatch(/SHARED|EXCLUDED|HIDDEN|recall_history|#\w{8}/);
  expect((await pi.stats()).cost).toBeCloseTo((request.usage.input * 3 + request.usage.output * 15) / 1e6, 8);

  await pi.prompt("Write a parser");
  await pi.prompt("And test it");
  await pi.send({ type: "compact" });
  await pi.prompt("Go on");
  const { text } = box.model.turns.at(-1);
  expect(box.model.summaries[1].text).toMatch(/<branch_summary>.*never touch the lexer/s);
  expect(text.match(/<\/?session_record>/g)).toEqual(["<session_record>", "</session_record>"]);
  expect(text).toMatch(/^User, on a branch that was left: Try a regex, and never touch the lexer$/m);
});

test("no summary is written unasked or of hidden text, and a long branch gives a bounded one", async () => {
  await using box = await createSandbox({ extensions, models: [{ id: "main", contextWindow: 64_000 }] });
  const { session, fork } = branched();
  const end = session.user("A pasted line.\n".repeat(2000)).filler({ tokens: 30_000 }).lastId;
  const visible = session.user("HIDDEN").contextEdit(session.lastId, null).lastId;
  const pi = await box.rpc({ session });
  await pi.navigate(end, { summarize: true });
  expect((await pi.branch()).map(({ id }) => id)).not.toContain(visible);
  await pi.navigate(fork, { summarize: false });
  expect([await summaryOf(pi), box.model.requests]).toEqual([undefined, []]);

  box.model.onSummary("- A stand-in point that goes on and on.\n".repeat(300));
  await pi.navigate(end, { summarize: false });
  await pi.navigate(fork, { summarize: true });
  const { summary } = await summaryOf(pi);
  expect(summary).toContain("never touch the lexer");
  expect(summary).not.toMatch(/#\w{8}/);
  expect(summary.length / 4).toBeLessThan(64_000 * 0.125);
});

test.each([
  ["off", { compaction: { narrative: false } }, 0],
  ["in doubt", '{ "compaction": { "narrative": fals', 1],
])("with narratives %s, the record stands alone and no model is asked", async (_name, config, warnings) => {
  await using box = await createSandbox({ extensions, agentFiles: { "compact-kit.json": config } });
  const { session, fork } = branched();
  const pi = await box.rpc({ session });
  await pi.navigate(fork, { summarize: true });
  expect((await summaryOf(pi)).summary).toMatch(/never touch the lexer.*stack overflow.*cannot nest/s);
  expect(box.model.requests).toEqual([]);
  expect((await pi.branch()).filter(({ data }) => data?.text?.includes("has an error"))).toHaveLength(warnings);
});

test("Pi writes it when only our request is rejected", async () => {
  await using box = await createSandbox({ extensions });
  box.model.onSummary((request) => (isOurs(request) ? { status: 403, message: "unknown client" } : "By Pi"));
  const { session, fork } = branched();
  const pi = await box.rpc({ session });
  await pi.navigate(fork, { summarize: true });
  expect((await summaryOf(pi)).summary).toContain("By Pi");
});

test.each([
  ["an outage", { status: 503, message: "the cause" }, false],
  ["a rejection, where Pi would read hidden text", { status: 403, message: "the cause" }, true],
])("after %s, the user has the cause and is still on the branch", async (_name, reply, hide) => {
  await using box = await createSandbox({ extensions });
  box.model.onSummary(reply);
  const { session, fork } = branched({ hide });
  const pi = await box.rpc({ session });
  await pi.navigate(fork, { summarize: true });
  expect(pi.notices.at(-1).message).toMatch(/still on it.*the cause/);
  expect((await pi.branch()).map(({ id }) => id)).toContain(session.lastId);
  expect(box.model.summaries.every(isOurs)).toBe(true);
});

test.skipIf(!hasTmux)("in /tree, Esc goes back to the tree, a custom prompt counts, and a warning stays", async () => {
  const agentFiles = { "compact-kit.json": { summarizer: { models: ["loopback/typo"] } } };
  await using box = await createSandbox({ extensions, agentFiles });
  box.model.onSummary([{ fault: "stall" }]);
  const terminal = await box.terminal({ session: branched().session });
  terminal.submit("/tree");
  await terminal.waitFor("Session Tree");
  terminal.press("Up", "Up", "Enter");
  await terminal.waitFor("Summarize branch?");
  terminal.press("Down", "Enter");
  await box.model.waitForRequest(isOurs);
  terminal.press("Escape");
  await terminal.waitFor(/summarization cancelled[\s\S]*Session Tree/);

  terminal.press("Enter");
  await terminal.waitFor("Summarize branch?");
  terminal.press("Down", "Down", "Enter");
  await terminal.waitFor("Custom summarization");
  terminal.submit("Focus on the errors");
  await terminal.waitFor(/Branch summary Used loopback\/main.*typo[\s\S]*Navigated/);
  expect(box.model.summaries).toMatchObject([
    { aborted: true },
    { text: expect.stringMatching(/Focus on the errors$/) },
  ]);
});
