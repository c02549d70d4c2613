import { randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { visibleWidth } from "@earendil-works/pi-tui";
import { buildSession, countTokens, createSandbox, hasTmux, sessionControl } from "@pi-compact-kit/testkit";
import { expect, test, vi } from "vitest";

vi.setConfig({ testTimeout: 60_000 });

const extensions = [fileURLToPath(new URL("..", import.meta.url)), sessionControl];
const FAILURE = "Error: port 4471 is taken";
const recall = (args: Record<string, unknown>) => ({ toolCalls: [{ name: "recall_history", arguments: args }] });

/** A compacted session with one failure in the middle of a long tool result. */
function compacted(failure = FAILURE) {
  const log = "a test passed\n".repeat(1500);
  const session = buildSession().user("Run the tests").assistant("Running");
  const start = session.lastId;
  const output = session.tool("bash", { command: "npm test" }, `${log}${failure}\n${log}`).lastId;
  session.bash("cat key", "port 4471 PRIVATE", { excluded: true }).assistant("Done").compaction();
  return { session, start, output };
}

test("the model has the tool in a new session, after a reload and after a resume", async () => {
  await using box = await createSandbox({ extensions });
  const pi = await box.rpc();
  await pi.prompt("new");
  await pi.reload();
  await pi.prompt("reloaded");
  await box.print("resumed", { resume: await pi.sessionFile() });
  const declared = box.model.turns.map(({ tools }) => tools.filter(({ name }) => name === "recall_history").length);
  expect(declared).toEqual([1, 1, 1]);
});

test("the model searches and pages, and finds nothing once the entry is edited out or left behind", async () => {
  await using box = await createSandbox({ extensions, models: [{ id: "small", contextWindow: 32_000 }] });
  const { session, start, output } = compacted();
  const pi = await box.rpc({ session });
  const ask = async (args: Record<string, unknown>) => {
    box.model.onTurn([recall(args)]);
    await pi.prompt("Look it up");
    return box.model.turns.at(-1)?.messages.at(-1)?.text ?? "";
  };

  const found = await ask({ query: "port 4471", id: "", offset: null });
  expect(found).toContain(`id="${output}" source="tool output: bash npm test"`);
  expect(found).toContain(FAILURE);
  expect(found).not.toContain("PRIVATE");
  const page = await ask({ query: null, id: output, offset: /offset="(\d+)"/.exec(found)?.[1] });
  expect(page).toContain(FAILURE);
  expect(page).toContain("Continue with");
  expect(countTokens(page)).toBeLessThanOrEqual(32_000 * 0.04);
  expect(await ask({ query: "", id: null })).toMatch(/^The latest entries.*Run the tests.*Done/s);
  expect(await ask({ id: start, around: 1 })).toMatch(/Run the tests.*Running.*npm test/s);
  expect(await ask({ id: output, offset: -5 })).toContain("whole number");

  await pi.editContext(output, "redacted");
  expect(await ask({ query: "4471" })).toMatch(/^No match/);
  await pi.navigate(start);
  expect(await ask({ id: output })).toContain("No entry");
  expect(pi.errors).toEqual([]);
});

test("/recall answers over RPC and in print mode, and the model sees none of it", async () => {
  await using box = await createSandbox({ extensions });
  const { session, output } = compacted();
  const pi = await box.rpc({ session });
  const notice = async (command: string) => (await pi.prompt(command)).notices.at(-1);
  expect((await notice("/recall PORT 4471"))?.message).toContain(FAILURE);
  expect((await notice(`/recall --id ${output} --offset 21000`))?.message).toMatch(/4471[\s\S]*Read on: \/recall --id/);
  expect((await notice("/recall"))?.message).toMatch(/latest entries.*Run the tests.*Done/s);
  expect((await notice("/recall --latest 1"))?.message).toMatch(/first\.\n.*agent message\n│ Done\nEarlier/);
  for (const typed of [`--around ${output} 1`, `--id ${output} --around 1`])
    expect((await notice(`/recall ${typed}`))?.message).toMatch(/first\.\n[^\n]*tool call.*passed.*Done/s);
  await pi.prompt("hello");
  expect(box.model.requests.map(({ text }) => text.includes("4471"))).toEqual([false]);

  const printed = await box.print("/recall 4471", { session });
  expect(printed).toMatchObject({ code: 0, stdout: expect.stringContaining(FAILURE) });
});

test("the model gets a compacted image back, made smaller, and the details do not hold it again", async () => {
  // A bitmap of noise, which no format makes small.
  const header = Buffer.alloc(54);
  header.write("BM");
  for (const [at, value] of [
    [10, 54],
    [14, 40],
    [18, 600],
    [22, 600],
    [26, 0x180001],
  ] as const)
    header.writeUInt32LE(value, at);
  const data = Buffer.concat([header, randomBytes(600 * 600 * 3)]).toString("base64");
  const session = buildSession().user([
    { type: "text", text: "Build this mock-up" },
    { type: "image", data, mimeType: "image/bmp" },
  ]);
  await using box = await createSandbox({ extensions });
  const pi = await box.rpc({ session: session.assistant("Built").compaction() });
  box.model.onTurn([recall({ query: "mock-up" })]);
  await pi.prompt("Check it again");

  const [before, after] = box.model.turns.map(({ body }) => /;base64,([^"]*)/.exec(JSON.stringify(body))?.[1]?.length);
  expect(before).toBeUndefined();
  expect(after).toBeLessThanOrEqual(600_000);
  expect(JSON.stringify(await pi.entries()).match(/"type":"image"/g)).toHaveLength(2);
});

test.skipIf(!hasTmux)("stored results and cards are drawn at the start, after /reload and after /resume", async () => {
  await using box = await createSandbox({ extensions });
  const excerpts = [{ id: "28fa16bf", source: "user message", outputIds: [], text: "No vendor.", offset: 0, match: 3 }];
  const details = { version: 1, summary: "1 exact match.", excerpts };
  const session = buildSession()
    .user("Look it up")
    .tool("recall_history", { query: "vendor" }, '<recalled id="28fa16bf">No vendor.</recalled>');
  Object.assign(session.entries.findLast((entry) => entry.type === "message")?.message ?? {}, { details });
  session.assistant("Found").custom("compact-kit:recall", { ...details, request: { query: "vendor" } });
  const terminal = await box.terminal({ session, rows: 60 });
  const expectCards = (screen: string) => {
    expect(screen.match(/28fa16bf · user message\s+│ No vendor\./g)).toHaveLength(2);
    expect(screen).not.toContain("<recalled");
  };
  expectCards(await terminal.waitFor("Recall vendor"));
  terminal.submit("/reload");
  expectCards(await terminal.waitFor("Reloaded"));
  terminal.submit("/new");
  await terminal.waitFor("New session");
  terminal.submit("/resume");
  await terminal.waitFor("Look it up");
  terminal.press("Enter");
  expectCards(await terminal.waitFor("Resumed"));
});

test.skipIf(!hasTmux).for([0, 1])(
  "fits 80 and 20 columns with outputPad %i, and passes no escape code on",
  async (outputPad) => {
    await using box = await createSandbox({ extensions, settings: { outputPad } });
    const escapes = "\x1b]0;hijacked\x07\x1b[31337m";
    const { session, output } = compacted(`${escapes}포트 ${FAILURE}`);
    const terminal = await box.terminal({ session });
    const margin = `^ {${outputPad}}`;

    box.model.onTurn([recall({ query: `${escapes}4471` }), "Found"]);
    terminal.submit("Look it up");
    const collapsed = await terminal.waitFor("Found");
    expect(collapsed).toMatch(new RegExp(`${margin}recall 4471`, "m"));
    expect(collapsed).toMatch(
      new RegExp(`${margin}${output} at \\d+ · [\\d-]{10} \\d\\d:\\d\\d · tool output: bash npm test`, "m"),
    );
    expect(collapsed).toContain(FAILURE);
    expect(collapsed).not.toContain("a test passed");

    terminal.submit("/recall 포트");
    await terminal.waitFor(new RegExp(`─ Recall 포트 ─+\\n {${outputPad}}→ ${output}.*1 exact match`, "s"));
    terminal.resize(20, 200);
    terminal.press("Enter");
    const opened = await terminal.waitFor(/passed *\n *│ 포트 Error: *(port *)?\n.*c copy/s);
    expect(Math.max(...opened.split("\n").map(visibleWidth))).toBeLessThanOrEqual(20);
    expect(terminal.raw()).not.toMatch(/hijacked|31337/);
  },
);

/** Yesterday's session, with more matches than fit on a screen. */
function yesterday() {
  const session = buildSession().user("Pick a queue").assistant("We settled on the walrus queue.").user("Good");
  for (const name of ["ant", "bee", "cat", "dog", "eel", "fox", "gnu"]) session.assistant(`${name}: walrus ${name}s`);
  return session.append({ type: "session_info", name: "Queue choice" });
}

test("the model finds an earlier session when it asks, unless the user's config says no", async () => {
  const local = { id: "small", cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 } };
  await using box = await createSandbox({
    extensions,
    models: [{ id: "main" }, local],
    projectFiles: { ".pi/compact-kit.json": { recall: { project: true } } },
  });
  box.addSession(yesterday());
  const secret = box.addSession(buildSession().user("The walrus queue is private").assistant("Yes"));
  writeFileSync(secret, readFileSync(secret, "utf8").replace('"model":"main"', '"model":"small"'));
  const pi = await box.rpc();
  const ask = async (args: Record<string, unknown>) => {
    box.model.onTurn([recall(args)]);
    await pi.prompt("What did we decide?");
    return box.model.turns.at(-1)?.messages.at(-1)?.text ?? "";
  };

  expect(await ask({ query: "walrus queue" })).toMatch(/^No match.*scope "project"/);
  expect(box.model.turns[0]?.text).not.toContain("walrus");
  const found = await ask({ query: "walrus queue", scope: "project" });
  expect(found).toMatch(/name="Queue choice" started="2025-01-0.*We settled on the walrus queue/s);
  expect(found).not.toContain("private");
  const { notices } = await pi.prompt("/recall --project walrus queue");
  expect(notices.at(-1)?.message).toMatch(/Past session, 2025-01-0\d: Queue choice/);
  expect(notices.at(-1)?.message).toContain("private");

  // The project's own file says true, but nobody has trusted it.
  for (const config of ['{ "recall": { "project": false } }', '{ "recall": ']) {
    writeFileSync(join(box.agentDir, "compact-kit.json"), config);
    expect(await ask({ query: "walrus", scope: "project" })).toContain("recall.project is off");
  }
  expect(pi.errors).toEqual([]);
});

test.skipIf(!hasTmux)(
  "/recall is a list with the best hit on top, Enter opens one, and Esc leaves nothing",
  async () => {
    await using box = await createSandbox({ extensions });
    box.addSession(yesterday());
    const resume = box.addSession(buildSession().user("Good morning").assistant("Hello"));
    const terminal = await box.terminal({ resume, columns: 80, rows: 24 });
    const before = { screen: await terminal.waitFor("Hello"), file: readFileSync(resume, "utf8") };

    terminal.submit("/recall --project settled walrus");
    expect(await terminal.waitFor("↑↓ move")).toMatch(/→ Past session, .*: Queue choice *\n.*\n *│ We settled/);
    terminal.press("Enter");
    await terminal.waitFor(/Pick a queue.*We settled.*│ Good.*c copy/s);
    terminal.press("Escape");
    await terminal.waitFor("↑↓ move");
    terminal.press("Escape");
    await terminal.waitFor((screen) => screen === before.screen);

    terminal.submit("/recall --project walrus");
    await terminal.waitFor("1/8");
    terminal.press("End", "Up", "Enter");
    await terminal.waitFor("c copy");
    terminal.press("Escape");
    await terminal.waitFor("7/8");
    expect(readFileSync(resume, "utf8")).toBe(before.file);
  },
);
