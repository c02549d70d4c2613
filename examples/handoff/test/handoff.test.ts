import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import {
  buildSession,
  createSandbox,
  gate,
  readSession,
  STAND_IN_SUMMARY,
  sessionControl,
} from "@pi-compact-kit/testkit";
import { expect, test, vi } from "vitest";

vi.setConfig({ testTimeout: 60_000 });

const extensions = [fileURLToPath(new URL("..", import.meta.url))];
const conversation = () => buildSession().user("Never touch the lexer").assistant("The parser is fixed.");
const editorText = (pi) => pi.events.findLast(({ method }) => method === "set_editor_text")?.text;
const handedOver = async (pi) => (await pi.branch()).find(({ type }) => type === "custom_message").content;
const said = ({ notices }) => notices.map(({ message }) => message).join("\n");

test("the reviewed briefing and the unsent goal land in a named, linked session with the same model and thinking level", async () => {
  const models = [{ id: "default" }, { id: "chosen", provider: "other", reasoning: true }];
  await using box = await createSandbox({ extensions, models });
  const session = buildSession().user("Never touch the lexer").assistant("COMPACTED");
  const fork = session.compaction({ summary: "Earlier narrative" }).user("Fix the parser").lastId;
  session.user("OTHER-BRANCH").branchFrom(fork).branchSummary("Tried a regex");
  session.bash("env", "EXCLUDED", { excluded: true }).user("HIDDEN");
  session.contextEdit(session.lastId, null).assistant("The parser is fixed.");
  const pi = await box.rpc({ session });
  const parent = await pi.sessionFile();
  await pi.send({ type: "set_model", provider: "other", modelId: "chosen" });
  await pi.send({ type: "set_thinking_level", level: "high" });
  const settings = () => readFileSync(join(box.agentDir, "settings.json"), "utf8");
  const before = settings();

  const goal = `/api's "v2" route\n- keep --verbose`;
  pi.onDialog(({ prefill }) => `${prefill}\nMy edit`);
  await pi.prompt(`/handoff ${goal}`);

  const prompt = editorText(pi);
  const [request] = box.model.summaries;
  for (const text of [goal, "Earlier narrative", "Tried a regex"]) expect(request.text).toContain(text);
  expect(pi.events.filter(({ method }) => method === "editor")).toMatchObject([{ prefill: STAND_IN_SUMMARY }]);
  expect(prompt).toBe(`Goal: ${goal}`);
  const message = await handedOver(pi);
  for (const text of [STAND_IN_SUMMARY, "Never touch the lexer", "My edit"]) expect(message).toContain(text);
  expect(request.text).not.toContain("COMPACTED");
  expect(request.text + JSON.stringify(await pi.entries())).not.toMatch(/OTHER-BRANCH|EXCLUDED|HIDDEN/);
  expect(await pi.send({ type: "get_state" })).toMatchObject({
    sessionName: expect.stringContaining(`/api's "v2" route - keep --verbose`),
    model: { id: "chosen" },
    thinkingLevel: "high",
  });
  expect(settings()).toBe(before);
  expect(box.model.turns).toHaveLength(0);
  expect(readSession(parent).filter(({ type }) => type === "usage")).toMatchObject([{ kind: "handoff" }]);

  await pi.prompt(prompt);
  const [header] = readFileSync(await pi.sessionFile(), "utf8").split("\n");
  expect(JSON.parse(header).parentSession).toBe(parent);
  expect(box.model.turns).toMatchObject([{ model: "chosen", messages: [{ text: `${message}\n\n\n${prompt}` }] }]);
});

test("a draft survives a kill during review and a kill before sending, and is paid for once", async () => {
  await using box = await createSandbox({ extensions });
  const reviewing = await box.rpc({ session: conversation() });
  reviewing.onDialog(() => gate().opened);
  reviewing.prompt("/handoff add tests").catch(() => {});
  const { prefill } = await reviewing.waitFor(({ method }) => method === "editor");
  await reviewing.kill();

  const placed = await box.rpc({ args: ["--continue"] });
  placed.onDialog((dialog) => `${dialog.prefill} and my edit`);
  await placed.prompt("/handoff");
  await placed.kill();

  const pi = await box.rpc({ args: ["--continue"] });
  await pi.prompt("/handoff --yes add tests");
  expect(await handedOver(pi)).toContain(`${prefill} and my edit`);
  expect((await pi.prompt("/handoff")).events).toMatchObject([{ text: "add tests" }]);
  expect(box.model.requests).toHaveLength(1);
});

test("a mistake, a failure, a cancellation and a veto each leave the session as it was", async () => {
  await using box = await createSandbox({ extensions });
  const veto = box.writeExtension(
    "veto",
    `export default (pi) => pi.on("session_before_switch", () => ({ cancel: true }))`,
  );
  box.model.onSummary([{ status: 401, message: "bad key" }, { fault: "stall" }]);
  const pi = await box.rpc({ session: conversation(), extensions: [veto] });
  const state = async () => [await pi.sessionFile(), await pi.send({ type: "get_messages" })];
  const before = await state();

  expect(said(await pi.prompt("/handoff"))).toContain("Say what the new session is for");
  expect(said(await pi.prompt("/handoff --sned add tests"))).toContain("Unknown flag --sned");
  expect(said(await pi.prompt("/handoff add tests"))).toContain("bad key");
  const stalled = pi.prompt("/handoff add tests");
  await box.model.waitForRequest(({ index }) => index === 1);
  await pi.prompt("/handoff --cancel");
  expect(said(await stalled)).toContain("cancelled");
  expect(said(await pi.prompt("/handoff add tests"))).toContain("No new session was started");
  expect(said(await pi.prompt("/handoff --yes --fresh"))).toContain("Another extension stopped");

  expect(box.model.summaries).toHaveLength(4);
  expect(await state()).toEqual(before);
  expect(pi.statuses).toEqual({});
  expect(pi.errors).toEqual([]);
});

test("it waits for a working agent, and works with --no-session", async () => {
  await using box = await createSandbox({ extensions });
  const reply = gate();
  box.model.onTurn([() => reply.opened.then(() => "The late answer")]);
  const pi = await box.rpc({ args: ["--no-session"] });
  expect(said(await pi.prompt("/handoff add tests"))).toContain("nothing to hand off");

  await pi.send({ type: "prompt", message: "Fix the parser" });
  const handoff = pi.send({ type: "prompt", message: "/handoff --YES --Send add tests" });
  await pi.waitFor(({ statusText }) => statusText?.includes("Waiting for the agent"));
  reply.open();
  await handoff;

  const sent = await box.model.waitForRequest(({ kind, index }) => kind === "turn" && index === 1);
  expect(box.model.summaries[0].text).toContain("The late answer");
  expect(sent.messages).toMatchObject([{ text: expect.stringMatching(/Fix the parser.*\nadd tests$/s) }]);
  expect(box.sessionFiles()).toEqual([]);
});

test("new messages during the draft hold the handoff back, and a compaction does not", async () => {
  await using box = await createSandbox({ extensions, settings: { compaction: { keepRecentTokens: 500 } } });
  const pi = await box.rpc({ session: conversation().filler({ tokens: 5000 }) });
  const parent = await pi.sessionFile();

  box.model.onSummary([() => pi.prompt("One more thing").then(() => {})]);
  await pi.send({ type: "prompt", message: "/handoff --yes add tests" });
  await pi.waitForNotice("went on meanwhile");
  expect(await pi.sessionFile()).toBe(parent);

  box.model.onSummary([() => pi.send({ type: "compact" }).then(() => {})]);
  await pi.prompt("/handoff --yes add tests");
  expect(await handedOver(pi)).toContain("One more thing");
  expect(readSession(parent).map(({ type }) => type)).toContain("compaction");
});

test("the prompt is not sent to the default model when the session's has gone", async () => {
  await using box = await createSandbox({ extensions });
  const config = JSON.stringify(box.model.provider("passing", [{ id: "model" }]));
  const source = `let sessions = 0;
    export default (pi) => { if (sessions++ === 0) pi.registerProvider("passing", ${config}); }`;
  const pi = await box.rpc({ session: conversation(), extensions: [box.writeExtension("provider", source)] });
  await pi.send({ type: "set_model", provider: "passing", modelId: "model" });

  expect(said(await pi.prompt("/handoff --yes --send add tests"))).toContain("passing/model is no longer available");
  expect(editorText(pi)).toContain("add tests");
  expect(box.model.turns).toHaveLength(0);
});

test("print mode prints the prompt, and with --send the new session's reply", async () => {
  await using box = await createSandbox({ extensions });
  const resume = box.addSession(conversation());
  const printed = await box.print("/handoff add tests", { resume });
  expect(printed).toEqual({ code: 0, stdout: expect.stringMatching(/## Goal\nadd tests\n$/), stderr: "" });

  expect(await box.print("/handoff\n--send", { resume })).toMatchObject({ code: 0, stdout: "ok\n" });
  expect(printed.stdout).toContain("Never touch the lexer");
  expect(printed.stdout).toBe(box.model.turns[0].messages[0].text.replace(/\nadd tests$/, "## Goal$&\n"));
  expect(box.model.summaries).toHaveLength(1);
  expect(box.sessionFiles()).toHaveLength(2);
});

test.each(["", "go on"])("a draft that quotes what has since been hidden is written again (goal %j)", async (goal) => {
  await using box = await createSandbox({ extensions: [...extensions, sessionControl] });
  const session = conversation().user("The key is HUSH");
  const secret = session.lastId;
  const pi = await box.rpc({ session: session.assistant("Noted") });
  await pi.prompt("/handoff go on");
  await pi.editContext(secret, null);
  await pi.prompt(`/handoff --yes ${goal}`);
  expect(box.model.summaries).toHaveLength(2);
  expect(await handedOver(pi)).toContain("Never touch the lexer");
  expect(JSON.stringify(await pi.entries())).not.toContain("HUSH");
});

const userSaid = (text) => text.match(/(?<=^User: |<user_said>)[^<\n]+/gm);

test("ten handoffs in a row keep what the user said and edited, and one briefing, which is not theirs", async () => {
  await using box = await createSandbox({ extensions });
  box.model.onSummary(({ index }) => `Stand-in briefing number ${index}.`);
  const pi = await box.rpc({ session: buildSession().user("\x1b[?25lUse tabs.").assistant("ok") });
  pi.onDialog(({ prefill }) => `${prefill.replace(" ", "\t")} \nSpaces after all.`);
  await pi.prompt("/handoff step 0");
  await pi.prompt("step 0, as I edited it");
  for (let step = 1; step < 10; step++) {
    const since = pi.events.length;
    await pi.prompt(`/handoff --yes --send step ${step}`);
    await pi.waitFor("agent_settled", { since });
  }

  const { text } = box.model.turns[9];
  const steps = [1, 2, 3, 4, 5, 6, 7, 8].map((step) => `step ${step}`);
  expect(userSaid(text)).toEqual(["Use tabs.", "Spaces after all.", "step 0, as I edited it", ...steps]);
  expect(text.match(/briefing number \d/g)).toEqual(["briefing number 9"]);
});

test("credentials reach neither the draft nor the new session", async () => {
  await using box = await createSandbox({ extensions });
  const secrets = ["Zq81vLm40xTe", "b7Kd02mQx9Lw44Rt", "Hn55cVb21pYu"];
  const session = conversation().tool("read", { path: ".env" }, `DB_PASSWORD=${secrets[0]}`);
  session.tool("bash", { command: `curl -H "Authorization: Bearer ${secrets[1]}" localhost` }, "ok");
  session.user(`Run PGPASSWORD=${secrets[2]} psql`).assistant(`Logged in with ${secrets[0]}.`);
  box.model.onSummary(`Stand-in briefing that repeats ${secrets.join(" and ")}.`);
  box.model.onTurn([{ toolCalls: [{ name: "handoff", arguments: { goal: `Log in with ${secrets[0]}` } }] }]);
  const pi = await box.rpc({ session });
  const parent = await pi.sessionFile();
  pi.onDialog(() => true);
  await pi.prompt("Go on in a fresh session");
  await box.model.waitForRequest(({ kind, index }) => kind === "turn" && index === 1);

  const drafts = readSession(parent).filter(({ customType }) => customType === "compact-kit:handoff-draft");
  expect(drafts).toHaveLength(1);
  expect(JSON.stringify([drafts, await pi.entries()])).not.toMatch(new RegExp(secrets.join("|")));
});
