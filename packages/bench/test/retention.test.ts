import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildSession, STAND_IN_SUMMARY } from "@pi-compact-kit/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { possibleCuts, spreadCuts } from "../src/retention/cuts.ts";
import { run } from "../src/retention/index.ts";
import { findWanted } from "../src/retention/needed.ts";

function recording() {
  const session = buildSession()
    .user("Never touch the vendor folder, please.")
    .tool("read", { path: "old.ts" }, "neededName needed_too inTail laterName tooLate\nError: the disk is full today")
    .filler({ tokens: 32_000 })
    .user("inTail");
  const cut = { index: session.entries.length, tokens: session.tokens };
  session
    .tool("bash", { command: "ls" }, "laterName")
    .tool("edit", { path: "old.ts", newText: "neededName needed_too inTail laterName brandNew" }, "ok");
  for (let step = 0; step < 98; step++) session.assistant("Working");
  return { session: session.tool("bash", { command: "tooLate" }, ""), cut };
}

function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), "retention-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

test("a name is needed when a call soon after the cut uses it and only the compacted part has it", () => {
  const { session, cut } = recording();
  expect(findWanted(session.branch, cut.index)).toMatchObject({
    names: ["old.ts", "neededName", "needed_too"],
    userMessages: ["Never touch the vendor folder, please."],
  });
});

test("cuts are spread by tokens and never part a call from its result", () => {
  const session = buildSession().user("Go");
  for (let step = 0; step < 100; step++) session.tool("read", { path: "a" }, "x".repeat(4000));
  const cuts = spreadCuts(possibleCuts(session.branch), 7);
  expect(cuts.map(({ tokens }) => Math.floor(tokens / 10_000))).toEqual([3, 4, 5, 6, 7, 8, 9]);
  expect(cuts.map(({ index }) => session.branch[index].message.role)).not.toContain("toolResult");
});

test("reports plain Pi beside the kit, with the listed summary given to both", async () => {
  const { session, cut } = recording();
  const summaries = [`${STAND_IN_SUMMARY}\nneeded_too`];
  const cuts = JSON.stringify([{ session: "one", cutTokens: cut.tokens, summaries }]);
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  await run([folderWith({ "one.jsonl": session.toJsonl(), "cuts.json": cuts }), "--cuts", "0", "--no-repeat"]);

  const report = log.mock.calls[0][0].replace(/ +/g, " ");
  expect(report).toMatch(/\| one \| 32K \| 2\/3 \| 3\/3 \| 0\/1 \| 1\/1 \|/);
  expect(report).toContain("| all | 3/3 | 100.0% | 1/1 | 100.0% |");
});

test("names the cause of bad input", async () => {
  const folder = folderWith({ "one.jsonl": buildSession().user("Hi").toJsonl(), "cuts.json": "[{}]" });
  await expect(run([])).rejects.toThrow("Name a folder");
  await expect(run([folder, "--cuts", "many"])).rejects.toThrow("whole number");
  await expect(run([folder])).rejects.toThrow("cuts.json: expected a list");
});
