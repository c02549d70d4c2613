// Each folder of fixtures holds what one release stored. Never edit them: add a folder for a new version, and keep these passing.
import { readFileSync, writeFileSync } from "node:fs";
import { fillerText, hasTmux } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";
import { ALL, expectClean, sandbox, say, written } from "../kit.ts";

const fixture = (name, release = "v1") =>
  readFileSync(new URL(`../fixtures/${release}/${name}`, import.meta.url), "utf8");

async function open() {
  const projectFiles = { "parent.jsonl": fixture("parent.jsonl") };
  const settings = { compaction: { keepRecentTokens: 1 } };
  const box = await sandbox({ extensions: ALL, settings, projectFiles, config: fixture("compact-kit.json") });
  return { box, parent: `${box.cwd}/parent.jsonl` };
}

test("a version 1 config and session give back their settings, notes, summaries and drafts", async () => {
  const { box, parent } = await open();
  const pi = await box.rpc({ session: parent });
  expect(pi.notices).toEqual([]);
  expect(await say(pi, "/auto-compact")).toMatch(
    /120K \(60%, session\).*midRun is false.*1 on request, 1 when the window was nearly full.*Skipped 1 time while turned off/s,
  );
  expect(await say(pi, "/auto-compact models")).toMatch(
    /excluded \(session\).*main: included \(global\).*threshold 120K \(global\)/s,
  );
  expect(await say(pi, "/keep")).toContain("1. Ship on Friday");
  expect(await say(pi, "/summarize --last")).toContain("Stand-in summary");

  const drafts = [];
  pi.onDialog(({ prefill }) => void drafts.push(prefill));
  await pi.prompt("/handoff");
  expect(drafts).toEqual([expect.stringContaining("write the tests")]);

  // The last compaction was made while the model was failing, so its details say where the narrative catches up from.
  expect(box.model.requests).toEqual([]);
  await pi.prompt("Go on");
  await written(pi);
  expect(box.model.summaries).toHaveLength(1);
  expect(box.model.summaries[0].text).toMatch(/<user_message>What did I say\?.*Keep ticket numbers/s);
  expectClean(pi, box.model);
});

test("a version 1 handoff still reaches its parent", async () => {
  const { box, parent } = await open();
  const child = `${box.cwd}/child.jsonl`;
  writeFileSync(child, fixture("child.jsonl").replaceAll("/project/parent.jsonl", parent));
  const pi = await box.rpc({ session: child });
  expect(await say(pi, "/keep")).toContain("1. Ship on Friday");
  expect(await say(pi, "/recall What did I say")).toContain("p1:");
});

test("what the second release carried into a handoff is all in the next record", async () => {
  const settings = { compaction: { keepRecentTokens: 1 } };
  const box = await sandbox({
    extensions: ALL,
    settings,
    projectFiles: { "child.jsonl": fixture("child.jsonl", "v2") },
  });
  const pi = await box.rpc({ session: `${box.cwd}/child.jsonl` });
  await pi.prompt(fillerText(9000));
  await pi.prompt("Go on");
  expect((await pi.send({ type: "compact" })).summary).toMatch(
    /Ship on Friday.*User: Never touch.*port 4471 is taken.*Try a regex.*END OF THE SPEC.*User: write the tests.*src\/lexer\.ts/s,
  );
});

test.skipIf(!hasTmux)("the second release's cards are drawn", async () => {
  const box = await sandbox({ extensions: ALL, projectFiles: { "parent.jsonl": fixture("parent.jsonl", "v2") } });
  const terminal = await box.terminal({ session: `${box.cwd}/parent.jsonl`, rows: 400 });
  expect(await terminal.waitFor("Handoff draft write the tests")).toContain("Compacted 2.4K");
  terminal.press("C-o");
  await terminal.waitFor("3 of 3 user messages");
});

test.skipIf(!hasTmux)("every version 1 card is drawn", async () => {
  const { box, parent } = await open();
  const screen = await (await box.terminal({ session: parent, rows: 150 })).waitFor("Handoff draft write the tests");
  for (const card of [
    "Narrative: none",
    "WARN The disk is nearly full",
    "Ask about the deploy",
    "Summary the rules",
    "Recall vendor",
  ]) {
    expect(screen).toContain(card);
  }
});
