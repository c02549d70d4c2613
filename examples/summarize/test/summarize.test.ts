import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSession, createSandbox, gate, STAND_IN_SUMMARY } from "@pi-compact-kit/testkit";
import { expect, test, vi } from "vitest";

vi.setConfig({ testTimeout: 60_000 });

const extensions = [fileURLToPath(new URL("..", import.meta.url))];
const conversation = () => buildSession().user("Fix the parser").assistant("The parser is fixed.");
const summaries = async (pi) => (await pi.entries()).filter((entry) => entry.customType?.endsWith(":summary"));
const said = ({ notices }) => notices.map(({ message }) => message).join("\n");

test("summarizes what the model may see, counts the cost, and keeps the summary out of the context", async () => {
  await using box = await createSandbox({ extensions });
  const session = buildSession().user("COMPACTED").assistant("ok").compaction({ summary: "Earlier narrative" });
  const fork = session.user("Fix the parser").lastId;
  session.assistant("OTHER-BRANCH").branchFrom(fork).branchSummary("Tried a regex");
  session.bash("env", "EXCLUDED", { excluded: true }).user("HIDDEN");
  session.contextEdit(session.lastId, null).assistant("The parser is fixed.");
  const pi = await box.rpc({ session });

  const focus = `what's "left"?\n- the --verbose flag`;
  await pi.prompt(`/summarize\n${focus}`);
  expect((await pi.waitForNotice("Stand-in")).message).toBe(STAND_IN_SUMMARY);

  const [request] = box.model.summaries;
  for (const text of [focus, "Earlier narrative", "Tried a regex"]) expect(request.text).toContain(text);
  expect(request.text).not.toMatch(/COMPACTED|OTHER-BRANCH|EXCLUDED|HIDDEN/);
  expect((await pi.stats()).cost).toBeGreaterThan(0);
  expect((await summaries(pi)).map(({ data }) => data)).toEqual([
    { version: 1, focus, text: STAND_IN_SUMMARY, model: "loopback/main" },
  ]);
  await pi.prompt("Go on");
  expect(box.model.turns.map(({ text }) => text.includes("Stand-in"))).toEqual([false]);
});

test("past summaries can be read and saved after a resume, without a request", async () => {
  await using box = await createSandbox({ extensions });
  box.model.onSummary(["The first stand-in.", "The second stand-in."]);
  const resume = box.addSession(conversation());
  await box.print(["/summarize", "/summarize"], { resume });

  const pi = await box.rpc({ resume });
  expect(said(await pi.prompt("/summarize --last"))).toBe("The second stand-in.");
  expect(said(await pi.prompt("/summarize --last 3"))).toContain("from 1 (the newest) to 2");
  await pi.prompt('/summarize --LAST --Out="~/new folder/my notes.md" 2');
  expect(readFileSync(join(box.home, "new folder/my notes.md"), "utf8")).toBe("The first stand-in.\n");
  expect(box.model.requests).toHaveLength(2);
});

test("a mistake is named before anything is paid for, and a file is replaced only with consent", async () => {
  await using box = await createSandbox({ extensions, projectFiles: { "old.md": "mine", "docs/a.md": "" } });
  const pi = await box.rpc({ args: ["--no-session"] });
  expect(said(await pi.prompt("/summarize"))).toContain("nothing to summarize");
  await pi.prompt("Fix the parser");
  for (const [args, cause] of [
    ["--otu a.md", "Unknown flag --otu"],
    ["--out old.md", "already exists"],
    ["--out docs", "is a folder"],
    ["--out old.md/a.md", "not a directory"],
    ["--last", "no summary"],
  ]) {
    const { notices } = await pi.prompt(`/summarize ${args}`);
    expect(notices).toEqual([{ level: "error", message: expect.stringContaining(cause) }]);
  }
  expect(box.model.summaries).toHaveLength(0);
  expect(readFileSync(join(box.cwd, "old.md"), "utf8")).toBe("mine");

  pi.onDialog(() => true);
  await pi.prompt("/summarize --out old.md");
  expect(readFileSync(join(box.cwd, "old.md"), "utf8")).toBe(`${STAND_IN_SUMMARY}\n`);
});

test("a file that appears while the summary is written is left alone, and the summary is not lost", async () => {
  await using box = await createSandbox({ extensions });
  box.model.onSummary(() => writeFileSync(join(box.cwd, "notes.md"), "mine"));
  const result = await box.print("/summarize --out notes.md", { session: conversation() });
  expect(result).toEqual({ code: 1, stdout: `${STAND_IN_SUMMARY}\n`, stderr: expect.stringContaining("exists") });
  expect(readFileSync(join(box.cwd, "notes.md"), "utf8")).toBe("mine");
});

test("print mode prints the summary alone, and adds nothing to the next request", async () => {
  await using box = await createSandbox({ extensions });
  box.model.onSummary("A \x1b]0;title\x07stand-in summary.");
  const resume = box.addSession(conversation());
  expect(await box.print("/summarize", { resume })).toEqual({ code: 0, stdout: "A stand-in summary.\n", stderr: "" });

  const next = await box.print(["Go on", "/summarize\t--out notes.md"], { resume });
  expect(next).toMatchObject({ code: 0, stdout: "ok\n" });
  expect(existsSync(join(box.cwd, "notes.md"))).toBe(true);
  expect(box.model.turns[0].messages.map(({ text }) => text)).toEqual([
    "Fix the parser",
    "The parser is fixed.",
    "Go on",
  ]);
});

test("a failure in print mode goes to stderr and exits 1", async () => {
  await using box = await createSandbox({ extensions });
  box.model.onSummary({ status: 401, message: "bad key" });
  const result = await box.print("/summarize", { session: conversation() });
  expect(result).toEqual({ code: 1, stdout: "", stderr: expect.stringContaining("bad key") });
});

test("a credential that the model repeats is neither stored nor written", async () => {
  await using box = await createSandbox({ extensions });
  box.model.onSummary("We ran PGPASSWORD=made-up-Pa55word psql, and it connected.");
  const resume = box.addSession(conversation());
  await box.print("/summarize --out notes.md", { resume });
  for (const file of [resume, join(box.cwd, "notes.md")]) {
    expect(readFileSync(file, "utf8")).toContain("and it connected");
    expect(readFileSync(file, "utf8")).not.toContain("Pa55word");
  }
});

test("JSON mode stays JSON lines, one of which holds the summary", async () => {
  await using box = await createSandbox({ extensions });
  const { stdout, code } = await box.print("/summarize", { session: conversation(), mode: "json" });
  const events = stdout.trim().split("\n").map(JSON.parse);
  expect(events.map(({ entry }) => entry?.data?.text)).toContain(STAND_IN_SUMMARY);
  expect(code).toBe(0);
});

test("it leaves a working agent alone, and stops on --cancel or when the session is replaced", async () => {
  await using box = await createSandbox({ extensions });
  const reply = gate();
  box.model.onTurn(() => reply.opened);
  box.model.onSummary([STAND_IN_SUMMARY, { fault: "stall" }, { fault: "stall" }]);
  const pi = await box.rpc({ session: conversation() });
  await pi.send({ type: "prompt", message: "Go on" });
  await box.model.waitForRequest(({ kind }) => kind === "turn");
  await pi.send({ type: "prompt", message: "/summarize" });
  reply.open();
  await pi.waitFor("agent_settled");
  expect(await pi.send({ type: "get_last_assistant_text" })).toEqual({ text: "ok" });
  expect(box.model.turns).toHaveLength(1);

  const cancelled = pi.prompt("/summarize");
  await box.model.waitForRequest(({ kind, index }) => kind === "summary" && index === 1);
  await pi.waitFor(({ statusText }) => statusText?.includes("/summarize --cancel"));
  await pi.prompt("/summarize --cancel");
  expect(said(await cancelled)).toBe("/summarize was cancelled.");
  expect(await summaries(pi)).toHaveLength(1);

  const replaced = pi.prompt("/summarize");
  await box.model.waitForRequest(({ index }) => index === 2);
  await pi.send({ type: "new_session" });
  await replaced;
  expect(await summaries(pi)).toEqual([]);
  expect(pi.statuses).toEqual({});
  expect(pi.errors).toEqual([]);
});
