import { expect, test } from "vitest";
import { countTokens } from "../src/transcript/index.ts";
import { busy, history, numbers } from "./record-history.ts";

test("a message that has to be shortened still takes most of the room", async () => {
  const { user, record } = history();
  user(numbers(3000).join(" and "));
  expect(countTokens((await record({ budgetTokens: 2000 })).text)).toBeGreaterThan(1200);
});

test("short of room, the newest answers, remarks and calls all stay", async () => {
  const work = history();
  for (const n of numbers(100)) {
    work.remark(`Remark ${n}. ${"I am looking into it. ".repeat(20)}`);
    work.bash(`make part${n}`, "built");
    work.reply(`Answer ${n}. ${"It went well. ".repeat(60)}`);
  }
  expect((await work.record({ budgetTokens: 2000 })).text).toMatch(/Remark 100\..*make part100.*Answer 100\./s);
});

test("a todo list that was refused does not take the room of the one that stands", async () => {
  const work = history();
  const todos = (verb) => numbers(35).map((n) => `${verb} the handler of route ${n}`);
  work.tool("TodoWrite", { todos: todos("Migrate") }, "Updated");
  work.tool("TodoWrite", { todos: todos("Delete") }, "Invalid arguments", true);
  busy(work, 300);
  expect((await work.record()).text).toContain(todos("Migrate").join("; "));
});

test("an edit that failed has room for why, and is not shown as made", async () => {
  const { tool, record } = history();
  tool("edit", { path: "a.ts", oldText: "retries = 3", newText: "retries = 4" }, "No match", true);
  expect((await record()).text).toMatch(/^edit a.ts .*=> FAILED No match$/m);
});
