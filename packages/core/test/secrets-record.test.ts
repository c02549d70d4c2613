import { expect, test } from "vitest";
import { countTokens } from "../src/transcript/index.ts";
import { history, numbers } from "./record-history.ts";

const VALUE = "Xk29fjq0Lm77";

test("a credential is masked in a question, in a path and in what an edit wrote", async () => {
  const { user, tool, record } = history();
  user(`The password is ${VALUE}`);
  tool("ask_user", { question: `Log in with ${VALUE} again?` }, "yes");
  tool("fetch", { path: `login?as=${VALUE}` }, "done");
  tool("edit", { path: "a.ts", oldText: "connect()", newText: `connect("${VALUE}")` }, "ok");
  const { text } = await record();
  expect(text).not.toContain(VALUE);
  expect(text).toMatch(/with \[secret\] again.*as=\[secret\].*connect\("\[secret\]"\)/s);
});

test("no cut leaves half of a key, in the user's words or in the log", async () => {
  // Put together here, so that no scanner takes this file for a leak.
  const keys = (word) => numbers(400).map((n) => `${word} ${n} ghp_${"q7Zk2Lm9Xw4R".repeat(3)}`);
  const { user, reply, bash, record } = history();
  user(keys("typed").join("\n"));
  bash("list", keys("printed").join("\n"));
  reply(keys("said").join("\n"));
  for (const budgetTokens of [1200, 1300, 1400]) {
    const { text } = await record({ budgetTokens });
    expect(text).toMatch(/typed 1 \[secret\].*printed 1 \[secret\].*said 1 \[secret\]/s);
    expect(text).not.toMatch(/ghp_|q7Zk|Xw4R/);
  }
});

test("a record stays in budget where the mask is longer than what it hides", async () => {
  const settings = (name) => numbers(150).map((n) => `${name}${n}_PW=abc`);
  const { user, reply, record } = history();
  user(settings("DB").join("\n"));
  reply(settings("MQ").join("\n"));
  const { text } = await record({ budgetTokens: 600 });
  expect(text).toMatch(/DB1_PW=\[secret\].*MQ1_PW=\[secret\]/s);
  expect(countTokens(text)).toBeLessThanOrEqual(600);
});

test("what a command writes to a credential file is not copied", async () => {
  const { bash, tool, record } = history();
  bash("cat > .env <<EOF\nSMTP=plainword\nEOF");
  tool("write", { path: ".npmrc", content: "other=plainword" }, "ok");
  const { text } = await record();
  expect(text).toContain("$ cat > .env <<EOF");
  expect(text).not.toContain("plainword");
});
