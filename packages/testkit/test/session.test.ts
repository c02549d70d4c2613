import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSessionProjection, createAgentSession, estimateTokens } from "@earendil-works/pi-coding-agent";
import { afterEach, describe, expect, test, vi } from "vitest";
import { buildSession, createSandbox, generateSession } from "../src/index.ts";

afterEach(() => vi.unstubAllEnvs());

const sizeForPi = (entries) =>
  buildSessionProjection(entries).messages.reduce((sum, message) => sum + estimateTokens(message), 0);

function everyKindOfEntry() {
  const session = buildSession().user("COMPACTED").filler({ tokens: 2500 }).user("kept");
  const kept = session.lastId;
  session.tool("read", { path: "a.ts" }, "EDITED", { text: "reading", thinking: "hmm" });
  session.contextEdit(session.lastId, "replaced").assistant("read it").compaction({ firstKeptEntryId: kept });
  const fork = session.lastId;
  return session
    .user("ABANDONED")
    .assistant("fine")
    .branchFrom(fork)
    .branchSummary("left a branch")
    .bash("ls", "listed")
    .bash("env", "EXCLUDED", { excluded: true })
    .custom("state", { value: "STORED" })
    .customMessage("note", [{ type: "image", data: "AAAA", mimeType: "image/png" }])
    .parallel([
      { name: "bash", args: { command: "a" }, output: "one" },
      { name: "bash", args: { command: "b" }, output: "two", isError: true },
    ])
    .assistant("the end");
}

describe("the session builder", () => {
  test("every reply reports the context size that Pi would estimate", () => {
    const { entries } = everyKindOfEntry();
    const replies = entries.filter(({ message }) => message?.role === "assistant");
    expect(replies.map(({ message }) => message.usage.totalTokens)).toEqual(
      replies.map((reply) => sizeForPi(entries.slice(0, entries.indexOf(reply) + 1))),
    );
  });

  test.each([1, 5, 1000, 1003, 12_345])("filler of %i tokens is exactly that size", (tokens) => {
    expect(sizeForPi(buildSession().filler({ tokens }).entries)).toBe(tokens);
  });

  test("Pi resumes it with the sandbox's model and sends what it should", async () => {
    await using box = await createSandbox({ models: [{ provider: "other", id: "first" }, { id: "main" }] });
    const session = everyKindOfEntry();
    const pi = await box.rpc({ session });
    expect((await pi.stats()).contextUsage.tokens).toBe(session.tokens);
    await pi.prompt("next");
    const [request] = box.model.requests;
    expect(request).toMatchObject({ provider: "other", model: "first", status: 200 });
    expect(request.text).toMatch(/Stand-in.*kept.*replaced.*left a branch.*listed.*one\ntwo\nthe end\nnext$/s);
    expect(request.text).not.toMatch(/COMPACTED|EDITED|ABANDONED|EXCLUDED|STORED/);
  });
});

test("a version 1 file with a broken line is copied with only its cwd changed", async () => {
  const header = { type: "session", id: "old", timestamp: "2025-01-01T00:00:00Z", cwd: "/gone" };
  const entry = { type: "message", timestamp: header.timestamp, message: { role: "user", content: "old prompt" } };
  const rest = `\n{"type":"mess\n${JSON.stringify(entry)}\r\n`;
  const original = `\uFEFF${JSON.stringify(header)}${rest}`;
  await using box = await createSandbox({
    projectFiles: { "old.jsonl": original, "old.jsonl.gz": gzipSync(original), "notes.txt": "hello" },
  });
  const session = join(box.cwd, "old.jsonl");
  for (const file of [session, `${session}.gz`]) {
    expect(readFileSync(box.addSession(file), "utf8")).toBe(JSON.stringify({ ...header, cwd: box.cwd }) + rest);
  }
  await box.print("new prompt", { session });
  expect(box.model.turns[0].text).toMatch(/old prompt\nnew prompt$/);
  expect(readFileSync(session, "utf8")).toBe(original);
  expect(() => box.addSession(join(box.cwd, "notes.txt"))).toThrow("is not a Pi session");
});

test("Pi's SDK reaches the model through the sandbox's folders", async () => {
  await using box = await createSandbox();
  for (const name of ["HOME", "PI_CODING_AGENT_DIR", "PI_OFFLINE"]) vi.stubEnv(name, box.env[name]);
  const { session } = await createAgentSession({ agentDir: box.agentDir, cwd: box.cwd });
  await session.prompt("hi");
  session.dispose();
  expect(box.model.turns).toMatchObject([{ model: "main", messages: [{ text: "hi" }] }]);
});

describe("generated sessions", () => {
  const textOf = (options) => JSON.stringify(generateSession(options).entries);

  test("depend on the seed alone", () => {
    expect(textOf({ seed: 1, entries: 100 })).toBe(textOf({ seed: 1, entries: 100 }));
    expect(textOf({ seed: 1, entries: 100 })).not.toBe(textOf({ seed: 2, entries: 100 }));
  });

  test("have the size that was asked for", () => {
    for (let entries = 2; entries < 40; entries++) {
      expect(generateSession({ seed: entries, entries, compactAt: 2000 }).entries).toHaveLength(entries);
    }
    expect(generateSession({ tokens: 200_000 }).tokens / 200_000).toBeCloseTo(1, 1);
    expect(generateSession({ tokens: 500_000, entries: 1000 }).tokens / 500_000).toBeCloseTo(1, 1);
    expect(() => generateSession({ seed: 1 })).toThrow("needs `tokens`, `entries` or both");
  });

  test("keep coining words, ever more slowly", () => {
    const [short, long] = [300, 3000].map((entries) => new Set(textOf({ entries }).match(/[A-Z][a-z]+/g)).size);
    expect(long).toBeGreaterThan(short * 2);
    expect(long).toBeLessThan(short * 10);
  });

  test("are accepted by Pi and the model, compactions included", async () => {
    await using box = await createSandbox();
    const session = generateSession({ tokens: 400_000, compactAt: 150_000 });
    const messages = session.entries.flatMap(({ message }) => message ?? []);
    const outcomes = messages.flatMap(({ toolName, isError }) => (toolName ? `${toolName} ${isError}` : []));
    expect(new Set(outcomes)).toEqual(new Set(["read false", "edit false", "write false", "bash false", "bash true"]));
    expect(await box.print("go on", { session })).toMatchObject({ code: 0, stdout: "ok\n" });
    expect(box.model.requests).toHaveLength(1);
    expect(box.model.turns[0].inputTokens - session.tokens).toBeLessThan(3000);
  });
});
