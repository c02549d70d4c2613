import { expect, test } from "vitest";
import { inputOrigin } from "../src/transcript/marks.ts";
import { history, numbers } from "./record-history.ts";

const RULES = numbers(20)
  .map((n) => `Rule ${n}: leave port ${8000 + n} alone.`)
  .join("\n");
const countOf = (part, text) => text.split(part).length - 1;

test("a long message that the user sends again is written once, but one that differs at all is whole", async () => {
  const { user, record } = history();
  for (const text of [RULES, RULES, `${RULES}\nAnd 9000.`]) user(text);
  const { text } = await record();
  expect(countOf(RULES, text)).toBe(2);
  expect(text).toContain("[the same as an earlier message]");
});

test("an extension's template is written once, with each request in it, and never as the user's", async () => {
  const { session, user, record } = history();
  for (const request of ["Fix the login", "Fix the logout"]) {
    session.appendCustomEntry(inputOrigin.type, inputOrigin.data({ at: 0 }));
    user(`${request}\n${RULES}`);
  }
  const { text } = await record();
  expect(countOf("Rule 10:", text)).toBe(1);
  expect(text).toMatch(/An extension[^\n]*Fix the login.*An extension[^\n]*Fix the logout/s);
  expect(text).not.toContain("<user_said>");
});

test("calls are no repeats of each other if their files or their outcomes differ", async () => {
  const { tool, bash, record } = history();
  for (const path of ["a.ts", "b.ts"]) tool("write", { path, content: "export {};" }, "ok");
  for (const failed of [true, false]) bash("npm run lint", "", failed);
  expect((await record()).text).toContain(
    "write a.ts export {};\nwrite b.ts export {};\n$ npm run lint => FAILED\n$ npm run lint => no output\n",
  );
});

test("a file that the user named is shown as it was first read", async () => {
  const { user, tool, record } = history();
  user("Implement plan.md");
  tool("read", { path: "plan.md" }, "ENOENT", true);
  for (const text of ["The plan as given", "The plan, ticked off"]) tool("read", { path: "plan.md" }, text);
  expect((await record()).text.match(/The plan.*/g)).toEqual(["The plan as given"]);
});
