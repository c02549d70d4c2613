import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSession, createSandbox, fillerText, readSession } from "@pi-compact-kit/testkit";
import { expect, test, vi } from "vitest";
import { numbered, recordOf } from "../kit.ts";

vi.setConfig({ testTimeout: 60_000 });

const folder = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const extensions = [folder("examples/custom-compaction"), folder("examples/handoff")];
const call = (name, args) => ({ name, arguments: args });
const recall = (request) => ({ toolCalls: [call("recall_history", request)] });
const times = (text, part) => text.split(part).length - 1;

test("over two handoffs, notes and the user's words carry over, and recall reaches the first session", async () => {
  await using box = await createSandbox({ extensions });
  const session = buildSession().user("Never touch the lexer");
  session.tool("bash", { command: "cat ports" }, "zebra listens on 4471");
  session.tool("bash", { command: "cat secrets" }, "zebra HIDDEN");
  session.contextEdit(session.lastId, "removed").assistant("Found the port.");
  const pi = await box.rpc({ session });
  const first = await pi.sessionFile();
  const handOff = async (goal) => {
    box.model.onTurn([recall({ query: "zebra" })]);
    await pi.prompt(`/handoff --yes ${goal}`);
    await pi.prompt(goal);
    const texts = box.model.turns.at(-1).messages.map(({ text }) => text);
    return { opening: texts.slice(0, -2).join("\n"), found: texts.at(-1) };
  };
  await pi.prompt("/keep Deploy on Tuesdays only");

  const second = await handOff("add tests");
  const secondFile = await pi.sessionFile();
  expect(readSession(secondFile).find(({ customType }) => customType === "compact-kit:handoff").data).toEqual({
    version: 1,
    parentFile: first,
    parentLeafId: readSession(first).at(-1).id,
  });

  await pi.send({ type: "switch_session", sessionPath: first });
  await pi.prompt("zebra AFTERWARDS");
  await pi.send({ type: "switch_session", sessionPath: secondFile });
  const third = await handOff("write the docs");

  for (const { opening, found } of [second, third]) {
    for (const text of ["Deploy on Tuesdays only", "Never touch the lexer", "recall_history"]) {
      expect(times(opening, text), text).toBe(1);
    }
    expect(found).toContain("zebra listens on 4471");
    expect(found).not.toMatch(/HIDDEN|AFTERWARDS|session_record/);
  }
  expect(JSON.stringify((await pi.prompt("/keep")).events)).toContain("Deploy on Tuesdays only");
});

test("the ids in the record open in the new session, and after a compaction the record is there once", async () => {
  await using box = await createSandbox({ extensions, settings: { compaction: { keepRecentTokens: 1 } } });
  const log = Array.from({ length: 400 }, (_, line) => `case ${line} took ${line * 7} steps`).join("\n");
  const session = buildSession().user("Never touch the lexer").tool("bash", { command: "npm test" }, log);
  const pi = await box.rpc({ session: session.assistant("Ran them.") });
  await pi.prompt("/keep Deploy on Tuesdays only");
  await pi.prompt("/handoff --yes add tests");
  await pi.prompt("/keep --drop 1");
  box.model.onTurn([({ text }) => recall({ id: /#(p1:\w+)/.exec(text)?.[1] })]);
  await pi.prompt("add tests");
  expect(box.model.turns[0].text).toMatch(/withdrawn.*\n- Deploy on Tuesdays only/);
  expect(box.model.turns[1].messages.at(-1).text).toContain("case 50 took");

  await pi.send({ type: "compact" });
  await pi.prompt("Go on");
  const { text } = box.model.turns.at(-1);
  for (const part of ["<session_record>", "Never touch the lexer", "User: add tests", "Model-written briefing"]) {
    expect(times(text, part), part).toBe(1);
  }
});

test("with --no-session the record does not promise a recall that cannot work", async () => {
  await using box = await createSandbox({ extensions });
  await box.print(["Fix the parser", "/handoff --send add tests"], { args: ["--no-session"] });
  const [{ text }] = box.model.turns[1].messages;
  expect(text).toContain("Fix the parser");
  expect(text).not.toContain("recall_history");
});

test.each([
  ["alone", []],
  ["beside another call", [call("bash", { command: "true" })]],
])("the session that the agent leaves is neither compacted nor drafted for (%s)", async (_name, beside) => {
  const agentFiles = { "compact-kit.json": { autoCompact: { threshold: "100k" } } };
  await using box = await createSandbox({ extensions: [folder("packages/auto-compact"), ...extensions], agentFiles });
  const usage = { input: 130_000, output: 10, cacheRead: 0, cacheWrite: 0 };
  const leave = { toolCalls: [call("handoff", { goal: "docs" }), ...beside], usage };
  box.model.onTurn([leave, ...beside.map(() => ({ text: "Bye", usage }))]);
  const pi = await box.rpc({ session: buildSession().filler({ tokens: 50_000 }) });
  const parent = await pi.sessionFile();
  pi.onDialog(() => true);
  await pi.prompt("Go on in a fresh session");
  await box.model.waitForRequest(({ kind, text }) => kind === "turn" && text.endsWith("## Goal\ndocs"));

  expect(box.model.summaries).toMatchObject([{ text: expect.stringContaining("moving to a new session") }]);
  expect(readSession(parent).map(({ type }) => type)).not.toContain("compaction");
});

test("a version 1 draft goes over whole, with its record once, before and after a compaction", async () => {
  await using box = await createSandbox({ extensions, settings: { compaction: { keepRecentTokens: 1 } } });
  const session = folder("tests/fixtures/v1/parent.jsonl");
  const stored = JSON.parse(readFileSync(session, "utf8").trim().split("\n").at(-1)).data.text;
  expect((await box.print("/handoff", { session })).stdout).toBe(`${stored}\n`);

  const pi = await box.rpc({ session });
  await pi.prompt("/handoff --yes");
  await pi.prompt("write the tests");
  await pi.send({ type: "compact" });
  await pi.prompt("Go on");
  expect(box.model.turns[0].messages).toMatchObject([{ text: `${stored}\n\n\nwrite the tests` }]);
  expect(times(box.model.turns[1].text, "Never touch the vendor folder.")).toBe(1);
});

test("a handoff to other work gets a short record, marked as past, and the rest stays within reach", async () => {
  await using box = await createSandbox({ extensions, settings: { compaction: { keepRecentTokens: 1 } } });
  const spec = numbered(150, (n) => `Requirement ${n}: the export keeps column ${n} as it is.`);
  const session = buildSession().user(spec).tool("bash", { command: "cat ports" }, "zebra listens on 4471");
  session.tool("read", { path: ".env" }, "ZEBRA_PASSWORD=Zq81vLm40xTe").assistant("Then I push and open a PR.");
  for (let n = 0; n < 40; n++)
    session
      .user(`Part ${n}`)
      .tool("bash", { command: `make ${n}` }, fillerText(500, `${n}`))
      .assistant(`Made ${n}. ${fillerText(60)}`);
  box.addSession(session);
  box.model.onTurn([recall({ query: "zebra" })]);
  const pi = await box.rpc();
  await pi.prompt("/handoff --yes --from last paint the shed");
  await pi.prompt("paint the shed");

  const [{ text }] = box.model.turns[0].messages;
  expect(text).toMatch(/That session is past.*Before the handoff.*User: Part 0\n.*User: Part 39\n/s);
  expect(text).toContain(spec);
  expect(text).not.toContain("open a PR");
  expect(recordOf(text).replace(spec, "").length / 4).toBeLessThan(1000);
  const found = box.model.turns[1].messages.at(-1).text;
  expect(found).toContain("zebra listens on 4471");
  expect(found).not.toContain("Zq81vLm40xTe");

  await pi.send({ type: "compact" });
  await pi.prompt("Go on");
  expect(recordOf(box.model.turns[2].text)).toContain("Made 10.");
});

test("with the template's parts reordered, a pasted handoff still does not count as the user's words", async () => {
  await using box = await createSandbox({ settings: { compaction: { keepRecentTokens: 1 } } });
  const copy = join(box.home, "reordered");
  cpSync(folder("examples/handoff/src"), copy, { recursive: true });
  symlinkSync(folder("examples/handoff/node_modules"), join(copy, "node_modules"));
  const source = readFileSync(join(copy, "pack.ts"), "utf8");
  writeFileSync(join(copy, "pack.ts"), source.replace("parts.join(", "parts.reverse().join("));
  box.model.onSummary(["Stand-in BRIEFING: drop the old tables."]);
  const session = buildSession().user("Never touch the lexer").assistant("Agreed.");
  const { stdout } = await box.print("/handoff add tests", { session, extensions: [join(copy, "index.ts")] });
  expect(stdout).toMatch(/^Stand-in BRIEFING.*<session_record>/s);

  const pi = await box.rpc({
    session: buildSession().user(stdout).assistant("Done.").filler({ tokens: 3000 }),
    extensions,
  });
  const record = recordOf((await pi.send({ type: "compact" })).summary);
  expect(record).toMatch(
    /^Pasted by the user, with a handoff that is not their own words: <user_said>Stand-in BRIEFING/m,
  );
  expect(times(record, "BRIEFING")).toBe(1);
  expect(record).toContain("Never touch the lexer");
});
