import { existsSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { buildSession, createSandbox, emitTool, gate, readSession, sessionControl, toolLoop } from "../src/index.ts";

afterEach(() => vi.unstubAllEnvs());

test("a tool loop runs through retries, and Pi's totals match the log", async () => {
  await using box = await createSandbox({ extensions: [emitTool] });
  const failing = { toolCalls: [{ name: "emit", arguments: { text: "boom", isError: true } }] };
  box.model.onTurn([{ status: 429 }, failing, ...toolLoop({ calls: 2, tokens: 20_000, answer: "a\u2028b" })]);
  const pi = await box.rpc();
  const { events } = await pi.prompt("go");

  const results = box.model.turns.at(-1).messages.filter(({ role }) => role === "tool");
  expect(results.map(({ text }) => text.length)).toEqual([4, 80_000, 80_000]);
  expect(results[2].text).toMatch(/\nstep 2 of 2$/);
  const ends = events.filter(({ type }) => type === "tool_execution_end");
  expect(ends.map(({ isError }) => isError)).toEqual([true, false, false]);
  expect(await pi.send({ type: "get_last_assistant_text" })).toEqual({ text: "a\u2028b" });

  const { tokens, sessionId } = await pi.stats();
  const logged = (field) => box.model.requests.reduce((sum, { usage }) => sum + (usage?.[field] ?? 0), 0);
  for (const field of ["input", "output", "cacheRead", "cacheWrite"]) expect(tokens[field]).toBe(logged(field));
  expect(box.model.turns[0].sessionId).toBe(sessionId);
  expect(await pi.close()).toBe(0);
});

test("an overflow makes Pi compact and retry, and the provider opencode shows an uncached request's id", async () => {
  await using box = await createSandbox({
    models: [{ provider: "opencode", id: "small", api: "anthropic-messages", contextWindow: 50_000 }],
  });
  const session = buildSession().filler({ tokens: 60_000 }).user("more").assistant("sure", { contextTokens: 100 });
  const pi = await box.rpc({ session });
  await pi.prompt("go");
  expect(box.model.turns.map(({ refused }) => refused)).toEqual(["overflow", undefined]);
  expect(await pi.compactions()).toHaveLength(1);
  expect(box.model.summaries[0]).toMatchObject({ cached: false, sessionId: expect.stringMatching(/^.{14}7/) });
  expect(box.model.summaries[0].sessionId).not.toBe(box.model.turns[0].sessionId);
});

test("an extension's notices, statuses, dialogs, errors and provider are all within reach", async () => {
  vi.stubEnv("ANTHROPIC_API_KEY", "must-not-leak");
  await using box = await createSandbox({ env: { GIVEN: "yes" } });
  const extension = box.writeExtension(
    "probe",
    `export default (pi) => {
      pi.registerProvider("extra", ${JSON.stringify(box.model.provider("extra", [{ id: "a/b" }]))});
      pi.on("session_start", (_, ctx) => ctx.ui.setStatus("env", process.env.GIVEN + process.env.ANTHROPIC_API_KEY));
      pi.registerCommand("ask", { async handler(_, { ui }) {
        ui.setStatus("env", undefined);
        ui.notify(await ui.confirm("Sure?", "") + " " + await ui.editor("Edit", "draft"), "warning");
      } });
      pi.registerCommand("fail", { handler() { throw new Error("broken"); } });
    }`,
  );
  const pi = await box.rpc({ extensions: [extension] });
  expect(pi.statuses).toEqual({ env: "yesundefined" });

  expect((await pi.prompt("/ask")).notices).toEqual([{ message: "false undefined", level: "warning" }]);
  pi.onDialog((dialog) => (dialog.method === "editor" ? `${dialog.prefill}!` : true));
  pi.prompt("/ask");
  expect((await pi.waitForNotice(/^true/)).message).toBe("true draft!");
  expect(pi.statuses).toEqual({});

  await pi.prompt("/fail");
  expect(pi.errors).toMatchObject([{ error: "broken" }]);
  await expect(pi.reload()).rejects.toThrow("needs the sessionControl extension");
  await expect(pi.waitFor("compaction_end", { timeoutMs: 1 })).rejects.toThrow(/Timed out.*compaction_end.*broken/s);

  await pi.send({ type: "set_model", provider: "extra", modelId: "a/b" });
  await pi.prompt("hi");
  expect(box.model.requests).toMatchObject([{ provider: "extra", model: "a/b" }]);
});

test("a prompt held during an earlier settle resolves with its own run", async () => {
  await using box = await createSandbox();
  const source = `export default (pi) => pi.on("agent_settled", async (_, ctx) => { await ctx.ui.confirm("Wait", ""); })`;
  const pi = await box.rpc({ extensions: [box.writeExtension("slow-settle", source)] });
  const settle = gate();
  pi.onDialog(() => settle.opened);
  pi.prompt("one");
  await pi.waitFor(({ method }) => method === "confirm");
  const second = pi.prompt("two");
  settle.open();
  expect((await second).events.filter(({ type }) => type === "agent_settled")).toHaveLength(2);
});

test("session control hides an entry, moves in the tree and reloads", async () => {
  await using box = await createSandbox({ extensions: [sessionControl] });
  const session = buildSession().user("SECRET").assistant("early").user("LATE").assistant("late");
  const [secret, early] = session.entries;
  const pi = await box.rpc({ session });
  await pi.editContext(secret.id, "redacted");
  await pi.prompt("one");
  await pi.navigate(early.id);
  await pi.reload();
  await pi.prompt("two");
  expect(box.model.turns.map(({ messages }) => messages.map(({ text }) => text))).toEqual([
    ["redacted", "early", "LATE", "late", "one"],
    ["SECRET", "early", "two"],
  ]);
  expect(JSON.stringify(await pi.branch())).not.toContain("LATE");
  expect(JSON.stringify(await pi.entries())).toContain("LATE");
  await expect(pi.navigate("missing")).rejects.toThrow("missing");
});

test("a killed Pi fails its waits, its file resumes, and disposal leaves nothing", async () => {
  await using box = await createSandbox();
  box.model.onTurn(["first", { fault: "stall" }]);
  const first = await box.rpc();
  await first.prompt("one");
  const resume = await first.sessionFile();
  const stalled = first.prompt("two");
  await box.model.waitForRequest(({ index }) => index === 1);
  await expect(first.prompt("three")).rejects.toThrow("Pi refused prompt");
  expect(await first.kill()).toBe(137);
  await expect(stalled).rejects.toThrow("Pi exited with code 137");

  const second = await box.rpc({ resume });
  await second.prompt("four");
  expect(box.model.turns[2].text).toMatch(/one\nfirst\ntwo\nfour$/);
  expect(box.sessionFiles()).toEqual([resume]);
  expect(readSession(resume)).toEqual(await second.entries());

  await box.dispose();
  expect(existsSync(box.home)).toBe(false);
  expect(() => process.kill(second.pid, 0)).toThrow("ESRCH");
});

test("a Pi that cannot start says why", async () => {
  await using box = await createSandbox({ extensions: ["no-such-extension.ts"] });
  await expect(box.rpc()).rejects.toThrow(/Pi exited with code 1.*no-such-extension/s);
});
