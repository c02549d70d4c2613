import { readFileSync } from "node:fs";
import { parseSessionEntries } from "@earendil-works/pi-coding-agent";
import { expect, test } from "vitest";
import { buildRecord, carriedRecord, carryRecord } from "../src/compaction/record/index.ts";
import { history } from "./record-history.ts";

async function handOff(parent, briefing, goal) {
  const carried = await carryRecord({ branch: parent.session.getBranch(), cwd: "/app" });
  carried.steps.push({ kind: "notice", source: "briefing", id: "b", text: briefing });
  const child = history();
  child.session.appendCustomEntry(carriedRecord.type, carriedRecord.data(carried));
  child.user(goal);
  return { ...child, stored: JSON.stringify(carried) };
}

test("ten handoffs keep the user's rules and goals, the files, and one briefing that is not the user's", async () => {
  let work = history();
  work.user("Never touch vendor/\nAnd PGPASSWORD=hunter22 is for staging");
  work.tool("write", { path: "src/lexer.ts", content: "export function nextToken() {" });
  const id = work.bash(
    "make",
    `error: port 4471 is taken\n${Array.from({ length: 900 }, (_, n) => `l${n}`).join("\n")}`,
    true,
  );
  for (let n = 1; n <= 10; n++) work = await handOff(work, `Briefing ${n} says where things stand.`, `Do part ${n}`);

  const { text, holds } = await work.record();
  expect(text).toContain("<user_said>Never touch vendor/\nAnd PGPASSWORD=[secret] is for staging</user_said>");
  expect(text.match(/^User: Do part \d+$/gm)).toHaveLength(10);
  expect(text.match(/.*Briefing \d+/g)).toEqual(["Model-written briefing: Briefing 10"]);
  expect(text).toMatch(new RegExp(`port 4471 is taken.* #p10:${id}`));
  expect(text).toContain("Written or edited: src/lexer.ts");
  expect(holds.userMessages).toBe(11);
  expect(work.stored).not.toContain("hunter22");
});

test("what is carried is bounded", async () => {
  const parent = history();
  for (let n = 0; n < 1500; n++) {
    parent.user(`${n.toString(26).replace(/\d/g, "z")} ${"word ".repeat(60)}`);
    parent.tool("write", { path: `f${n}.ts`, content: `function f${n}() {` });
  }
  expect((await handOff(parent, "Briefing", "Goal")).stored.length).toBeLessThan(250_000);
});

test("a handoff made by the first release stays whole", async () => {
  const file = readFileSync(new URL("../../../tests/fixtures/v1/child.jsonl", import.meta.url), "utf8");
  const branch = parseSessionEntries(file).slice(1);
  const { text } = await buildRecord({ branch, budgetTokens: 9000, cwd: "/project", recall: true });
  expect(text).toMatch(/Never touch the vendor folder\..*Stand-in.*write the tests/s);
});
