import { expect, test } from "vitest";
import { countTokens } from "../src/transcript/index.ts";
import { busy, history, numbers } from "./record-history.ts";

const logOf = async (work, options) => (await work.record(options)).text;

test("reads and searches that succeeded are left out, and the project's folder is not repeated", async () => {
  const work = history();
  work.tool("read", { path: "/app/a.ts" }, "the source");
  work.tool("grep", { pattern: "x" }, "a match");
  work.tool("read", { path: "/app/b.ts" }, "ENOENT", true);
  work.tool("edit", { path: "/app/a.ts", edits: [{ oldText: "retries = 3", newText: "retries = 4" }] }, "Edited");
  work.bash("cd /app && cat /app/c.txt", "one\n  two");
  expect(await logOf(work)).toContain(
    "]\nread b.ts => FAILED ENOENT\nedit a.ts retries = 4\n$ cat ./c.txt => one¶two\nWhere",
  );
});

test("a call, a remark and a final answer get room as 1, 2 and 6, keep both ends, and give their ids", async () => {
  const work = history();
  const long = (name) => `${name} starts ${"and goes on ".repeat(900)}until it ends`;
  const ids = [work.bash("x", long("output")), work.remark(long("remark")), work.reply(long("answer"))];
  const text = await logOf(work, { budgetTokens: 1000 });
  const sizes = ["output", "remark", "answer"].map(
    (name, index) => new RegExp(`(${name} starts.*\\[…\\].*until it ends) #${ids[index]}`).exec(text)[1].length,
  );
  expect(sizes.map((size) => Math.round(size / sizes[0]))).toEqual([1, 2, 6]);
  expect(countTokens(text)).toBeGreaterThan(900);
});

test("when the unit would be too small, the oldest calls go, and reports and the newest calls stay", async () => {
  const work = history();
  const report = numbers(12).map((n) => `Defect ${n} is in module_${n}, which leaks handle_${n}.`);
  work.tool("code_review", { scope: "all" }, report.join("\n"));
  busy(work, 2000);
  const text = await logOf(work);
  for (const finding of report) expect(text).toContain(finding);
  expect(text).toContain("check-1999.js");
  expect(text).not.toContain("check-1.js");
});

test("many answers do not crowd out the newest calls", async () => {
  const work = history();
  for (const n of numbers(500)) {
    work.bash(`make part${n}`, "built");
    work.reply(`Part ${n} is done. ${"It went well. ".repeat(60)}`);
  }
  expect(await logOf(work)).toMatch(/\$ make part500 => built\nAgent: Part 500 is done/);
});

test("identical text appears once, in its latest place", async () => {
  const work = history();
  const listing = numbers(60).join(".ts\n");
  for (const command of ["ls", "ls", "ls .", "ls"]) work.bash(command, listing);
  for (const failed of [true, false, true]) work.bash("npm test", failed ? "1 failed" : "passed", failed);
  expect((await logOf(work)).match(/^\$ .{0,26}/gm)).toEqual([
    expect.stringContaining("$ ls . => […]¶60 #"),
    "$ ls => 1.ts¶2.ts¶3.ts¶4.ts¶",
    "$ npm test => passed",
    "$ npm test => FAILED 1 faile",
  ]);
});

test("the newest todo list is whole", async () => {
  const work = history();
  const list = (verb) =>
    numbers(35).map((id) => ({ id, content: `${verb} the handler of route ${id}`, status: "open" }));
  for (const verb of ["Survey", "Migrate"]) work.tool("TodoWrite", { todos: list(verb) }, "Updated");
  busy(work, 300);
  expect((await logOf(work)).match(/Migrate the handler of route \d+ status=open/g)).toHaveLength(35);
});

test("a call whose result never came is not called a success", async () => {
  const work = history();
  work.remark("Dropping it.");
  expect(await logOf(work)).toContain("$ true => no result");
});

test("a file that the user named is shown, and an edit shows what it changed", async () => {
  const work = history();
  work.user("Implement plan.md");
  for (const path of ["docs/plan.md", "other.md"]) work.tool("read", { path }, `The text of ${path}`);
  work.tool("edit", { path: "a.ts", oldText: "f() {\n  old();\n}", newText: "f() {\n  fresh();\n}" }, "ok");
  expect(await logOf(work)).toMatch(/read docs\/plan.md => The text of docs\/plan.md\nedit a.ts \[…\]¶fresh\(\);¶\} #/);
});
