import { fileURLToPath } from "node:url";
import { buildSession, createSandbox, gate } from "@pi-compact-kit/testkit";
import { expect, test, vi } from "vitest";

vi.setConfig({ testTimeout: 60_000 });

const extensions = [fileURLToPath(new URL("..", import.meta.url))];
const conversation = () => buildSession().user("Never touch the lexer").assistant("The parser is fixed.");
const handoff = (goal) => ({ name: "handoff", arguments: { goal } });
const bash = (command) => ({ name: "bash", arguments: { command } });
const calls = (...toolCalls) => ({ toolCalls });
const agreeing = (pi) => {
  pi.onDialog(() => true);
  return pi;
};
const toolsOf = ({ tools }) => tools.map(({ name }) => name).sort();
const turn = (box, index) => box.model.waitForRequest((request) => request.kind === "turn" && request.index === index);

test("in print mode the agent moves on, and the new session's reply is printed", async () => {
  await using box = await createSandbox({ extensions });
  box.model.onTurn([calls(handoff("--cancel")), "New reply"]);
  const resume = box.addSession(conversation());
  expect(await box.print("Go on in a fresh session", { resume })).toEqual({
    code: 0,
    stdout: "New reply\n",
    stderr: "",
  });
  for (const text of ["Never touch the lexer", "Stand-in summary", "## Goal\n--cancel"]) {
    expect(box.model.turns[1].text).toContain(text);
  }
  expect(box.sessionFiles()).toHaveLength(2);
});

test("a handoff starts another only after work, and the agent's goal never becomes the user's words", async () => {
  await using box = await createSandbox({ extensions });
  box.model.onTurn([
    calls(handoff(" ")),
    calls(handoff("/new AGENT-GOAL")),
    calls(handoff("again")),
    calls(handoff("again")),
    calls(bash("echo worked")),
    calls(handoff("next")),
    "Last reply",
  ]);
  const { code, stdout } = await box.print("One task in each session", { mode: "json", session: conversation() });
  const { turns, summaries } = box.model;
  expect([code, summaries.length]).toEqual([0, 2]);
  expect(stdout).toContain("Last reply");
  expect(turns[1].messages.at(-1).text).toContain("The goal is empty");
  for (const index of [3, 4]) expect(turns[index].messages.at(-1).text).toContain("nothing has been done yet");
  expect(turns[6].text.match(/(?<=^User: ).*/gm)).toEqual(["Never touch the lexer", "One task in each session"]);
  expect(summaries[1].text).not.toMatch(/<user_message>[^<]*AGENT-GOAL/);
});

test("a call beside it and a queued follow-up finish first, and the briefing covers them", async () => {
  await using box = await createSandbox({ extensions });
  const queued = gate();
  box.model.onTurn([
    () => queued.opened.then(() => calls(handoff("docs"), bash("echo BESIDE-$((1+1))"))),
    "Bye",
    "Noted",
  ]);
  const pi = agreeing(await box.rpc({ session: conversation() }));
  await pi.send({ type: "prompt", message: "Go on in a fresh session" });
  await pi.send({ type: "follow_up", message: "And use British spelling" });
  queued.open();

  expect((await turn(box, 3)).text).toMatch(/User: And use British spelling.*## Goal\ndocs$/s);
  expect(box.model.summaries).toMatchObject([{ text: expect.stringMatching(/BESIDE-2.*British.*Noted/s) }]);
});

test("stopping the run calls the handoff off, for later runs too", async () => {
  await using box = await createSandbox({ extensions });
  box.model.onTurn([calls(handoff("docs"), bash("true")), { fault: "stall" }]);
  const pi = agreeing(await box.rpc({ session: conversation() }));
  const file = await pi.sessionFile();
  await pi.send({ type: "prompt", message: "Go on in a fresh session" });
  await turn(box, 1);
  await pi.send({ type: "abort" });
  await pi.waitForNotice("no new session was started");
  await pi.prompt("Stay here");
  expect([await pi.sessionFile(), box.model.summaries]).toEqual([file, []]);
});

test("with confirm off it asks nobody, and reaches its own command when another has that name", async () => {
  const agentFiles = { "compact-kit.json": { handoff: { confirm: false } } };
  await using box = await createSandbox({ extensions, agentFiles });
  const rival = `export default (pi) => pi.registerCommand("handoff", { handler: async () => {} })`;
  box.model.onTurn([calls(handoff("docs"))]);
  const pi = await box.rpc({ session: conversation(), extensions: [box.writeExtension("rival", rival)] });
  await pi.prompt("Go on in a fresh session");
  expect((await turn(box, 1)).text).toMatch(/## Goal\ndocs$/);
});

test("an RPC client is asked first, with a time-out, and the work stays in its file unless it agrees", async () => {
  await using box = await createSandbox({ extensions });
  box.model.onTurn([calls(handoff("docs")), "Staying"]);
  const pi = await box.rpc({ session: conversation() });
  const { events } = await pi.prompt("Go on in a fresh session");
  expect(events.filter(({ method }) => method === "confirm")).toMatchObject([
    { message: expect.stringContaining("docs"), timeout: 30_000 },
  ]);
  expect(box.model.turns[1].messages.at(-1).text).toContain("did not answer");
  expect([box.sessionFiles(), box.model.summaries]).toEqual([[await pi.sessionFile()], []]);
});

test("in plan mode the new session is read-only too, and waits for the user", async () => {
  const planMode = new URL("../examples/extensions/plan-mode", import.meta.resolve("@earendil-works/pi-coding-agent"));
  await using box = await createSandbox({ extensions: [...extensions, fileURLToPath(planMode)] });
  box.model.onTurn([calls(handoff("AGENT-GOAL")), calls(bash("touch made"))]);
  const pi = agreeing(await box.rpc({ session: conversation() }));
  await pi.prompt("/plan");
  await pi.prompt("Go on in a fresh session");
  await pi.waitForNotice(/waits for you.*Plan mode is still on/);
  expect(box.model.turns).toHaveLength(1);

  const { text } = pi.events.findLast(({ method }) => method === "set_editor_text");
  expect(text).not.toContain("AGENT-GOAL");
  await pi.prompt(text);
  const [before, first, second] = box.model.turns;
  expect(first.text).toContain("## Goal\nAGENT-GOAL");
  expect(toolsOf(first)).toEqual(toolsOf(before));
  expect(toolsOf(first)).not.toContain("edit");
  expect(second.messages.at(-1).text).toContain("command blocked");

  await pi.prompt("/plan");
  await pi.prompt("Now do it");
  expect(toolsOf(box.model.turns[3])).toContain("edit");
});

test("tools that another extension turned off stay off, even those that come late, until the user says so", async () => {
  await using box = await createSandbox({ extensions });
  const limiter = box.writeExtension(
    "limiter",
    `export default (pi) => {
      const add = (name) => pi.registerTool({ name, label: name, description: name, parameters: { type: "object" } });
      pi.on("session_start", () => add("deploy"));
      pi.registerCommand("connect", { handler: async () => add("late") });
      pi.registerCommand("limit", { handler: async () => pi.setActiveTools(["read", "grep", "handoff"]) });
    }`,
  );
  box.model.onTurn([calls(handoff("docs"))]);
  const pi = agreeing(await box.rpc({ session: conversation(), extensions: [limiter] }));
  for (const text of ["/connect", "/limit", "Go on in a fresh session"]) await pi.prompt(text);
  await pi.waitForNotice(/waits for you.*stay off.*bash, edit, write, deploy/);
  for (const text of ["/connect", "Start", "/handoff --tools", "Go on"]) await pi.prompt(text);
  expect(toolsOf(box.model.turns[1])).toEqual(["grep", "handoff", "read"]);
  expect(toolsOf(box.model.turns[2])).toEqual(expect.arrayContaining(["edit", "deploy"]));

  box.model.onTurn([calls(handoff("docs")), "New reply"]);
  const printed = await box.print(["/limit", "Move on"], { session: conversation(), extensions: [limiter] });
  expect(printed).toEqual({ code: 0, stdout: "New reply\n", stderr: expect.stringContaining("stay off") });
  expect(toolsOf(box.model.turns.at(-1))).toEqual(["grep", "handoff", "read"]);
});
