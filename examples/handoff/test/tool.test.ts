import { fileURLToPath } from "node:url";
import { buildSession, createSandbox, gate } from "@pi-compact-kit/testkit";
import { expect, test, vi } from "vitest";

vi.setConfig({ testTimeout: 60_000 });

const extensions = [fileURLToPath(new URL("..", import.meta.url))];
const conversation = () => buildSession().user("Never touch the lexer").assistant("The parser is fixed.");
const handoff = (goal) => ({ name: "handoff", arguments: { goal } });
const bash = (command) => ({ name: "bash", arguments: { command } });
const calls = (...toolCalls) => ({ toolCalls });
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
  const pi = await box.rpc({ session: conversation() });
  await pi.send({ type: "prompt", message: "Go on in a fresh session" });
  await pi.send({ type: "follow_up", message: "And use British spelling" });
  queued.open();

  expect((await turn(box, 3)).text).toMatch(/User: And use British spelling.*## Goal\ndocs$/s);
  expect(box.model.summaries).toMatchObject([{ text: expect.stringMatching(/BESIDE-2.*British.*Noted/s) }]);
});

test("stopping the run calls the handoff off, for later runs too", async () => {
  await using box = await createSandbox({ extensions });
  box.model.onTurn([calls(handoff("docs"), bash("true")), { fault: "stall" }]);
  const pi = await box.rpc({ session: conversation() });
  const file = await pi.sessionFile();
  await pi.send({ type: "prompt", message: "Go on in a fresh session" });
  await turn(box, 1);
  await pi.send({ type: "abort" });
  await pi.waitForNotice("no new session was started");
  await pi.prompt("Stay here");
  expect([await pi.sessionFile(), box.model.summaries]).toEqual([file, []]);
});

test("it reaches its own command when another extension has one of that name", async () => {
  await using box = await createSandbox({ extensions });
  const rival = `export default (pi) => pi.registerCommand("handoff", { handler: async () => {} })`;
  box.model.onTurn([calls(handoff("docs"))]);
  const pi = await box.rpc({ session: conversation(), extensions: [box.writeExtension("rival", rival)] });
  await pi.prompt("Go on in a fresh session");
  expect((await turn(box, 1)).text).toMatch(/## Goal\ndocs$/);
});
