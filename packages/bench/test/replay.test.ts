import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSession, fillerText } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";
import { loadRecordings } from "../src/recordings.ts";
import { run } from "../src/replay/index.ts";
import { compare, replaySide } from "../src/replay/measure.ts";
import { replayModel } from "../src/replay/model.ts";
import { toScript } from "../src/replay/script.ts";
import { kitSide, PLAIN_PI } from "../src/replay/sides.ts";
import { standIn } from "../src/replay/stand-in.ts";
import { UserError } from "../src/user-error.ts";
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
  writeFileSync(path("mine.json"), '{ "autoCompact": { "threshold": "36k" } } // A comment');
  const { stdout } = await bench("replay", "my loop.jsonl.gz", "--window", "64K", "--config", "mine.json");

  const [pi, reserve, kit] = JSON.parse(readFileSync(path("bench-results/replay.json"), "utf8")).comparisons[0].sides;
  expect(pi.turns.map(({ waitedMs }) => waitedMs).filter(Boolean)).toEqual([45_000]);
  expect(kit.turns.map(({ waitedMs }) => waitedMs).filter(Boolean)).toEqual([]);
  expect(kit).toMatchObject({ threshold: 36_000, refusals: [], extensionErrors: [], overflows: 0 });
  expect(kit.context.peak).toBeLessThan(pi.context.peak);
  expect(reserve.context.peak).toBeLessThanOrEqual(36_000);
  expect(reserve.blocked.totalMs).toBeGreaterThan(pi.blocked.totalMs);
  expect(kit.summaries[0].used).toBe(true);
  expect(kit.turns[kit.compactions[0].nextTurn].busyMs).toBeGreaterThan(0);
  for (const side of [pi, reserve, kit])
    expect(side).toMatchObject({ played: 1, totalsMatch: true, turns: { length: 23 } });
  expect(stdout).toContain("| kit at 36K, mine ");
  expect(stdout).toMatch(/Cost to Pi, worst .* 1.00 \(my loop\)/);
  expect(readFileSync(path("bench-results/replay-my loop-64K.svg"), "utf8")).toContain("waits 45 s");
});

const replay = (session, model, side = PLAIN_PI) => replaySide(toScript("test", [session.branch]), model, side);

test("the cache expires in a pause, unless Pi warms it, and a tier reprices the request", async () => {
  const session = buildSession().user(fillerText(50_000)).assistant("Read.");
  // Pi warms a context of this size while a tool runs, but not while it waits for the user.
  session.wait(400_000).user("Build it").tool("bash", {}, "built");
  session.entries.at(-1).message.timestamp += 400_000;
  session.wait(400_000).assistant("Done.");
  const { cost, turns, totalsMatch } = await replay(session, replayModel(200_000, { above: 40_000, factor: 2 }));
  expect(cost.missWrites).toBeCloseTo((turns[0].tokens * 3.75 * 2) / 1e6, 3);
  expect(cost.warming).toBeCloseTo((turns[1].tokens * 0.3 * 2) / 1e6, 3);
  expect(cost.cacheReads).toBeCloseTo(cost.warming, 3);
  expect(totalsMatch).toBe(true);
});

test("a recorded miss is replayed in proportion, unless a pause or a compaction explains it", () => {
  const misses = (cacheReads) => {
    const session = buildSession();
    for (const [index, cacheRead] of cacheReads.entries()) {
      if (index === 4) session.wait(600_000);
      if (index === 5) session.compaction();
      const { usage } = session.user("Go").assistant("Done").entries.at(-1).message;
      Object.assign(usage, { input: 20_000 - cacheRead, cacheRead, cacheWrite: 0 });
    }
    return toScript("misses", [session.branch]).steps.flatMap(({ answer }) => answer?.cacheMiss ?? []);
  };
  expect(misses([0, 19_900, 15_000, 0, 0, 0])).toEqual([0, 0, 0.25, 1, 0, 0]);
  expect(misses([0, 0, 0, 0, 0, 0])).toEqual([0, 0, 0, 0, 0, 0]);
});

test("an edit whose old text was compacted away is counted and charged", async () => {
  const edit = (oldText) => ["edit", { path: "a.ts", edits: [{ oldText, newText: "new" }] }, "ok"];
  const session = buildSession().user("Edit").tool("read", { path: "a.ts" }, fillerText(4000, 'early "line"\nof a.ts'));
  for (let part = 0; part < 5; part++) session.tool("read", {}, fillerText(10_000, `part ${part}`));
  for (const oldText of ['"line"\nof a.ts', "part 4", "never seen"]) session.tool(...edit(oldText));
  const { edits, cost, turns } = await replay(session.assistant("Done."), replayModel(64_000));
  expect(edits).toEqual({ all: 3, blind: 1 });
  expect(cost.blindEdits).toBeCloseTo((turns[6].tokens * 0.3 + 4000 * 3.75 + 100 * 15) / 1e6, 6);
  expect(cost.compactionWrites).toBeGreaterThan(0);
  expect(cost.missWrites).toBe(0);
});

test.each([
  ["Use at most 2,000 words.", 50_000, 2800],
  ["Use at most 2000 words.", 5000, 1000],
  ["<conversation>\nUse at most 5 words.\n</conversation>\nSummarize.", 5000, 2000],
])("a summary for %j of %i tokens has %i", (text, inputTokens, tokens) => {
  const reply = standIn({ index: 0, text, inputTokens });
  expect(reply.text.length / 4).toBeCloseTo(tokens, -1);
  expect(reply.ms).toBe(tokens * 22.5);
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

  const model = replayModel(200_000);
  const { sides } = await compare(toScript("commands", [session.branch]), model, [PLAIN_PI, kitSide(model)]);
  expect(existsSync(path("ran"))).toBe(false);
  for (const { turns, played, brokenRuns } of sides) {
    expect({ played, brokenRuns, turns: turns.length }).toEqual({ played: 1, brokenRuns: 0, turns: calls.length + 2 });
    for (const index of calls.keys()) expect(turns[index + 1].tokens - turns[index].tokens).toBeGreaterThan(1000);
  }
});

test("steering, Esc and retries keep their place, and so does a pause, less the time of a recorded compaction", () => {
  const session = buildSession().user("Start").assistant("", { stopReason: "error" }).tool("bash", {}, "out");
  session.user("Stop that").assistant("Half", { stopReason: "aborted" }).bash("secret", "", { excluded: true });
  session.wait(3_600_000).compaction().user("Again").assistant("Yes").wait(3_600_000).user("Unanswered");
  const { steps } = toScript("mixed", [session.branch]);
  expect(steps.map(({ kind, waitMs }) => `${kind} ${waitMs / 1000}`).join(", ")).toBe(
    "prompt 0, reply 2, steer 1, results 1, abort 1, prompt 3423, reply 1, prompt 3601, abort 0",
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
  [[], "is not a Pi session"],
  [["--threshold", "60"], "--threshold expects"],
  [["--sides", "pi, kti"], '--sides expects pi, reserve, kit, custom, not "kti"'],
  [["--config", import.meta.filename], "is not a JSON object"],
])("%j is a mistake that names its cause", async (args, cause) => {
  const error = await run([import.meta.filename, ...args]).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UserError);
  expect(error.message.split("\n")).toEqual([expect.stringContaining(cause)]);
});

test("a mistake gets one line and a failing exit code", async () => {
  const { code, stderr } = await userFolder().bench("overhead", "--round");
  expect(code).toBe(1);
  expect(stderr.trim().split("\n")).toEqual([expect.stringContaining("Unknown option '--round'")]);
});
