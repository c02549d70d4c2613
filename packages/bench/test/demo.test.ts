import { writeFileSync } from "node:fs";
import { buildSession } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";
import { userFolder } from "./command.ts";

test("the demo tells its story in order on 80 columns, labelled as stand-in output", async () => {
  const { stdout, code } = await userFolder().demo("--window", "48k");
  expect(code).toBe(0);
  const rule = "Never run migrations on staging";
  const story = [
    [rule, "█", "Compacted \\S+ →"],
    ["Plain Pi: only if", "Stand-in summary", "<read-files>", "The kit:  yes", rule],
    ["/recall", "ledger_v2", "Tool output"],
    ["With the kit +\\$", "set to economy +\\$", "in\\s+view"],
    ["next morning", "at 05:00", "stays as it was", "/handoff --from last", "Starting from session", rule],
    "Stand-in output",
  ];
  expect(stdout).toMatch(new RegExp(story.flat().join(".*?"), "s"));
  expect(stdout.split("\n").filter((line) => line.length > 80)).toEqual([]);
});

test("a short session of the user's gets a lower threshold, and its escape codes stay off the terminal", async () => {
  const { path, demo } = userFolder();
  const session = buildSession().user("Keep \x1b]0;title\x07the \x1b[31mvendor\x9b folder.").assistant("Yes.");
  for (let step = 0; step < 10; step++) session.wait(60_000).filler({ tokens: 4000 });
  writeFileSync(path("mine\x1b[2J.jsonl"), session.toJsonl());
  const { stdout, stderr } = await demo("mine\x1b[2J.jsonl");
  const prose = stdout.replace(/\s+/g, " ");
  expect(prose).toContain("this run sets the threshold to 28K");
  expect(prose).toMatch(/The kit cost \$[\d.]+ more than plain Pi\. It spent .*more on summaries/);
  expect(prose).toMatch(/The cheapest threshold for this session is \S+ \(28K .*economy /);
  expect(stdout).toMatch(/Keep .*vendor/);
  expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]/u);
});

test("a session with nothing to compact gets advice", async () => {
  const { path, demo } = userFolder();
  writeFileSync(path("tiny.jsonl"), buildSession().user("Hello").assistant("Hello").toJsonl());
  expect(await demo("tiny.jsonl")).toMatchObject({ code: 0, stdout: expect.stringMatching(/too\s+few/) });
});
