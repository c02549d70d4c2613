import { execSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSession, toolLoop } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";
import { CUSTOM, numbered, recordOf, start, steps } from "../kit.ts";

const PI = fileURLToPath(new URL("..", import.meta.resolve("@earendil-works/pi-coding-agent")));

async function compact(options) {
  const { pi, model, box } = await start({ extensions: [CUSTOM], ...options });
  await options.first?.(box);
  await pi.send({ type: "compact" });
  await pi.prompt("Go on");
  return { record: recordOf(model.turns.at(-1).text), read: model.summaries[0].text };
}

test("the record and the summarizer get each step with its true author, outcome and day", async () => {
  const session = buildSession().user("Ship it today");
  const backup = { role: "bashExecution", command: "./backup.sh", output: "", cancelled: true, timestamp: 0 };
  session.append({ type: "message", message: backup }).wait(10 * 24 * 3_600_000);
  session.tool("ask_docs", { question: "How is a theme chosen?" }, "The user selects it in the menu");
  for (let time = 0; time < 3; time++) session.tool("bash", { command: "ls src" }, "a.ts b.ts");
  session.tool(
    "code_review",
    {},
    numbered(100, (n) => `Finding ${n}: ${"the handler leaks. ".repeat(5)}`),
  );
  session.parallel([
    { name: "bash", args: { command: "deploy" }, output: "refused", isError: true },
    { name: "bash", args: { command: "notify" }, output: "sent" },
  ]);
  for (const { message } of session.entries.slice(-3)) {
    if (message.toolCallId) message.toolCallId = "same";
    else for (const call of message.content) call.id = "same";
  }
  const { record, read } = await compact({ session: session.filler({ tokens: 25_000 }) });

  expect(record).toMatch(
    /\[2025-01-06\]\nUser: Ship it today\nUser ran \$ \.\/backup\.sh => cancelled\n\[2025-01-16\]/,
  );
  expect(read).toMatch(/2025-01-06.*Ship it today.*backup\.sh\s+\[cancelled.*2025-01-16/s);
  expect(record).toMatch(/^ask_docs .* => The user selects/m);
  expect(read).toContain("<got>The user selects");
  expect(record.match(/a\.ts b\.ts/g)).toHaveLength(1);
  expect(read.match(/Finding \d+:/g)).toHaveLength(100);
  expect(record).toContain("$ deploy => FAILED refused\n$ notify => sent");
  expect(read).toMatch(/"deploy"<\/ran>\n<got error>refused.*"notify"<\/ran>\n<got>sent/s);
});

test("reports keep their findings through 220 more calls, as messages and as tool results alike", async () => {
  const report = (name) =>
    `Background review finished. ${"It read the whole change. ".repeat(6)}\n${numbered(3, (n) => `Finding ${name}${n}: a handle leaks when the request is cancelled twice.`)}`;
  const session = buildSession().user("Review it");
  for (const name of "ABCD") session.customMessage("review", report(name));
  for (const name of "EFGH") session.tool("subagent", { task: "review" }, report(name));
  const { record } = await compact({ session: steps(session, 240) });
  expect(record.match(/Finding [A-H]\d/g)).toHaveLength(24);
});

test("what git has thrown away is not where things stood", async () => {
  const session = buildSession().user("Try it").tool("write", { path: "tried.ts", content: "x" }, "ok");
  session.tool("bash", { command: "git commit -am Attempt" }, "[main 1a2b3c4] Attempt");
  session.tool("bash", { command: "git reset --hard HEAD~1" }, "HEAD is now at Base");
  const git = "git -c user.name=test -c user.email=test@example.com";
  const script = `git init -qb main && ${git} commit -q --allow-empty -m Base && touch tried.ts && git add . &&
    ${git} commit -qm Attempt && git reset -q --hard HEAD~1 && touch kept.ts`;
  const first = ({ cwd, env }) => execSync(script, { cwd, env });
  const { record } = await compact({ session: session.filler({ tokens: 25_000 }), first });
  const standing = record.slice(record.indexOf("Where things stood"));
  expect(standing).toMatch(/branch main.*Base.*not committed: kept\.ts/s);
  expect(standing).not.toMatch(/Attempt|tried/);
});

test("another extension's pointer to a checkpoint is not taken for the narrative", async () => {
  const session = buildSession().user("Find the port").tool("bash", { command: "lsof" }, "listening on 4471");
  session.compaction({ summary: "The history is in the provider's checkpoint ckpt_1.", fromHook: true });
  const { read } = await compact({ session: session.filler({ tokens: 25_000 }) });
  expect(read).toContain("listening on 4471");
});

test("a notice that its extension takes out of the context stays out", async () => {
  const banner = `let on = false;
    pi.registerCommand("freeze", { handler: async () => { on = !on; } });
    pi.on("before_agent_start", () => on ? { message: { customType: "freeze", content: "CODE FREEZE", display: true } } : undefined);
    pi.on("context", ({ messages }) => on ? undefined : { messages: messages.filter((one) => one.customType !== "freeze") })`;
  const extensions = [CUSTOM, join(PI, "examples/extensions/plan-mode")];
  const { pi, model } = await start({ extensions, window: 64_000, neighbours: [banner] });
  await pi.prompt("/plan");
  model.onTurn(toolLoop({ calls: 12, tokens: 5000 }));
  await pi.prompt("Make a plan");
  expect(model.turns.at(-1).text).toMatch(/<work_in_hand>.*PLAN MODE ACTIVE/s);

  await pi.prompt("/plan");
  for (const text of ["/freeze", "Anything to add?", "/freeze"]) await pi.prompt(text);
  expect(model.turns.at(-1).text).toContain("CODE FREEZE");
  const since = model.turns.length;
  model.onTurn(toolLoop({ calls: 12, tokens: 5000 }));
  await pi.prompt("Now do it");
  expect(model.turns.slice(since).filter(({ text }) => /PLAN MODE|CODE FREEZE/.test(text))).toEqual([]);
});

test("a template call that was taken back out of the queue is not quoted in place of the one that was sent", async () => {
  const agentFiles = { "prompts/note.md": "Do this: $@" };
  const { pi, model } = await start({ extensions: [CUSTOM], window: 64_000, agentFiles });
  const steer = (message) => pi.send({ type: "prompt", message, streamingBehavior: "steer" });
  const [first, ...rest] = toolLoop({ calls: 12, tokens: 5000 });
  const changeMind = async () => {
    await steer("/note drop the table");
    await pi.send({ type: "clear_queue" });
    await steer("/note keep every row");
    return first;
  };
  model.onTurn([changeMind, ...rest]);
  await pi.prompt("Go");
  expect(recordOf(model.turns.at(-1).text)).toContain("User: /note keep every row");
  expect(model.requests.filter(({ text }) => text.includes("drop the table"))).toEqual([]);
});
