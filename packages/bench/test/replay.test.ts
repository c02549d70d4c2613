import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSession, fillerText } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";
import { loadRecordings } from "../src/recordings.ts";
import { compare } from "../src/replay/measure.ts";
import { toScript } from "../src/replay/script.ts";
import { kitSide } from "../src/replay/sides.ts";
import { userFolder } from "./command.ts";

/** One prompt, then a tool loop that adds 3K tokens a turn. */
function toolLoop(turnMs) {
  const session = buildSession().user("Read every part.");
  for (let part = 0; part < 22; part++) session.wait(turnMs).tool("read", { path: `part${part}.ts` }, fillerText(3000));
  return session.assistant("Done.");
}

test("Pi waits for its summary, while the kit has time to draft one", async () => {
  const { path, bench } = userFolder();
  writeFileSync(path("my loop.jsonl.gz"), gzipSync(toolLoop(60_000).toJsonl()));
  const { stdout } = await bench("replay", "my loop.jsonl.gz", "--window", "64K", "--threshold", "36k");

  const [pi, kit] = JSON.parse(readFileSync(path("bench-results/replay.json"), "utf8")).comparisons[0].sides;
  expect(pi.turns.map(({ waitedMs }) => waitedMs).filter(Boolean)).toEqual([45_000]);
  expect(kit.turns.map(({ waitedMs }) => waitedMs).filter(Boolean)).toEqual([]);
  expect(kit).toMatchObject({ threshold: 36_000, refusals: [], extensionErrors: [], overflows: 0 });
  expect(kit.context.peak).toBeLessThan(pi.context.peak);
  // A commit between tool calls fires no compaction event, and still counts as holding up its turn.
  expect(kit.turns[kit.compactions[0].nextTurn].busyMs).toBeGreaterThan(0);
  for (const side of [pi, kit]) expect(side).toMatchObject({ played: 1, totalsMatch: true, turns: { length: 23 } });
  expect(stdout).toContain("| kit at 36K |");
  expect(readFileSync(path("bench-results/replay-my loop-64K.svg"), "utf8")).toContain("waits 45 s");
});

test("a draft that has no time to finish is counted as a wait", async () => {
  const { sides } = await compare(toScript("fast", [toolLoop(0).branch]), 64_000, [kitSide("auto")]);
  // The loop adds 3K tokens every 2 s, so it reaches Pi's limit within 20 s of any draft's start.
  expect(sides[1].turns.find(({ waitedMs }) => waitedMs > 0).waitedMs).toBeGreaterThan(20_000);
});

test("no recorded command is executed, and every tool answers from the recording", async () => {
  const { path } = userFolder();
  const touch = `touch "${path("ran")}"`;
  const calls = [
    ["bash", { command: touch }],
    ["write", { path: path("ran"), content: "ran" }],
    ["codemode", { code: `await tools.bash({ command: ${JSON.stringify(touch)} })` }],
    ["edit", { fitsNo: "schema" }],
    ["recall_history", { query: "anything" }],
    ["mcp__made.up tool", {}],
  ];
  const session = buildSession().bash(touch, "").user(`!${touch}`);
  for (const [name, args] of calls) session.tool(name, args, fillerText(1000));
  session.assistant("Done.").user(`/auto-compact off`).assistant("That was a prompt.");

  const { sides } = await compare(toScript("commands", [session.branch]), 200_000, [kitSide("auto")]);
  expect(existsSync(path("ran"))).toBe(false);
  for (const { turns, played, brokenRuns } of sides) {
    expect({ played, brokenRuns, turns: turns.length }).toEqual({ played: 1, brokenRuns: 0, turns: calls.length + 2 });
    for (const index of calls.keys()) expect(turns[index + 1].tokens - turns[index].tokens).toBeGreaterThan(1000);
  }
});

test("steering, Esc and retries keep their place, and long pauses are capped", () => {
  const session = buildSession().user("Start").assistant("", { stopReason: "error" }).tool("bash", {}, "out");
  session.user("Stop that").assistant("Half", { stopReason: "aborted" }).bash("secret", "", { excluded: true });
  session.wait(3_600_000).compaction().user("Again").assistant("Yes").wait(3_600_000).user("Unanswered");
  const { steps } = toScript("mixed", [session.branch]);
  expect(steps.map(({ kind, waitMs }) => `${kind} ${waitMs / 1000}`).join(", ")).toBe(
    "prompt 0, reply 2, steer 1, results 1, abort 1, prompt 1, reply 1, prompt 300, abort 0",
  );
});

test("a recording is its final branch, whole despite a broken line, and its file stays as it was", () => {
  const { path } = userFolder();
  const session = buildSession().user("first");
  const fork = session.lastId;
  session.assistant("abandoned").branchFrom(fork).assistant("broken").user("last");
  const text = `\uFEFF${session.toJsonl().replace('"broken"', '"bro').replaceAll("\n", "\r\n")}null\n`;
  writeFileSync(path("forked.jsonl"), text);
  const oldLines = [{ type: "session", id: "old" }, ...session.branch.map(({ id, parentId, ...rest }) => rest)];
  writeFileSync(path("old.jsonl"), oldLines.map((line) => JSON.stringify(line)).join("\n"));

  const [forked, old] = loadRecordings([path("")]);
  expect([forked.entries[0], forked.entries.at(-1)].map(({ message }) => message.content)).toEqual(["first", "last"]);
  expect(old.entries.map(({ message }) => message)).toEqual(session.branch.map(({ message }) => message));
  expect(readFileSync(path("forked.jsonl"), "utf8")).toBe(text);
});

test.each([
  [["replay", "notes.jsonl"], "is not a Pi session"],
  [["replay", "notes.jsonl", "--threshold", "60"], "--threshold expects"],
  [["overhead", "--round"], "Unknown option '--round'"],
])("%j gets one line that names the cause", async (args, cause) => {
  const { path, bench } = userFolder();
  writeFileSync(path("notes.jsonl"), "Not a session");
  const { code, stderr } = await bench(...args);
  expect(code).toBe(1);
  expect(stderr.trim().split("\n")).toEqual([expect.stringContaining(cause)]);
});
