import { describe, expect, test } from "vitest";
import { sessionMasker } from "../src/secrets/index.ts";
import { history, numbers } from "./record-history.ts";

const VALUE = "Xk29fjq0Lm77";
const SAID = `I tried ${VALUE} twice`;
const MASKED = "I tried [secret] twice";

/** A masker that has read the session which `write` writes. */
function maskerAfter(write) {
  const work = history();
  const shell = (command, output) =>
    work.session.appendMessage({ role: "bashExecution", command, output, exitCode: 0 });
  write({ ...work, shell });
  return sessionMasker(work.session.getBranch());
}

describe("a value that stands bare before the place that names it", () => {
  test("is masked in a record, even if that place is not in the record", async () => {
    const { user, reply, bash, pin, tool, record } = history();
    pin(SAID);
    user(SAID);
    reply(SAID);
    bash(`login ${VALUE}`, SAID);
    const before = user("Go on");
    tool("read", { path: "notes.md" }, `The password is ${VALUE}`);
    const { text } = await record({ before });
    expect(text).not.toContain(VALUE);
    expect(text.split(MASKED)).toHaveLength(5);
  });

  test("is masked in a text that is not on the branch", async () => {
    const text = `${SAID}\nIt failed\nDB_PASSWORD=${VALUE}`;
    expect((await sessionMasker([]))(text)).not.toContain(VALUE);
  });
});

describe("a random-looking value needs no name", () => {
  const FILE = `SMTP=${VALUE}`;

  test.each([
    ["a credential file that is read", ({ tool }) => tool("read", { path: ".env" }, FILE)],
    ["one that is written", ({ tool }) => tool("write", { path: ".env", content: FILE })],
    ["the environment that the user has printed", ({ shell }) => shell("printenv", FILE)],
  ])("in %s", async (_place, write) => expect((await maskerAfter(write))(SAID)).toBe(MASKED));

  test("but only the result of that call counts as such a place, when several calls run side by side", async () => {
    const mask = await maskerAfter(({ session }) => {
      const files = { ".env": FILE, "build.txt": "BUILD=q7Zk2Lm9Xw4R" };
      const content = Object.keys(files).map((id) => ({ type: "toolCall", id, name: "read", arguments: { path: id } }));
      session.appendMessage({ role: "assistant", content, stopReason: "toolUse" });
      for (const [toolCallId, text] of Object.entries(files))
        session.appendMessage({ role: "toolResult", toolCallId, toolName: "read", content: [{ type: "text", text }] });
    });
    expect(mask(`${VALUE} q7Zk2Lm9Xw4R`)).toBe("[secret] q7Zk2Lm9Xw4R");
  });

  test("and the words, addresses and ids of a credential file are not taken for one", async () => {
    const hex = "e9f6de7c1b2a3d40".repeat(2);
    const others = ["production", "https://a.test/q7Zk2Lm9Xw4R", "40d3a2b1c7ed6f9e".repeat(2), "e9f6de7c1b"];
    const lines = ["MODE", "URL", "TENANT_ID", "REV"].map((name, index) => `${name}=${others[index]}`);
    const mask = await maskerAfter(({ tool }) => tool("read", { path: ".env" }, [...lines, `MAIL=${hex}`].join("\n")));
    expect([...others, hex].map(mask)).toEqual([...others, "[secret]"]);
  });
});

describe("in a long session", () => {
  const output = (n) => `line ${n} of the build\n`.repeat(12_000);

  test("what was said and what a credential file held are never too old to be learned", async () => {
    const mask = await maskerAfter(({ user, tool, bash }) => {
      user(`The password is ${VALUE}`);
      tool("read", { path: ".env" }, `${"# padding\n".repeat(1100)}DB_PASSWORD=Tr0ub4dor&3`);
      for (const n of numbers(10)) bash(`make part${n}`, output(n));
      bash("deploy", `${output(0)}new password: q7Zk2Lm9Xw4R\n${output(0)}`);
    });
    expect(mask(`${VALUE} Tr0ub4dor&3 q7Zk2Lm9Xw4R`)).toBe("[secret] [secret] [secret]");
  });

  test("a flood of other credentials does not push out one that has been named again since", async () => {
    const flood = (from) => numbers(300).map((n) => `password: q7Zk2Lm9Xw${from + n}R;`);
    const named = `DB_PASSWORD=${VALUE}`;
    const mask = await maskerAfter(({ bash }) => {
      bash("seed", [named, ...flood(0), named].join("\n"));
      bash("seed again", flood(300).join("\n"));
    });
    expect(mask(SAID)).toBe(MASKED);
  });
});

test("a password that ended an exclamation is known without the mark", async () => {
  expect((await maskerAfter(({ user }) => user(`The password is ${VALUE}!`)))(SAID)).toBe(MASKED);
});

describe("an answer", () => {
  const answering = (question, answer) =>
    maskerAfter(({ reply, user }) => {
      reply(question);
      user(answer);
    });

  test("that is a weak password is masked as a line of its own, and not where it is a name", async () => {
    const mask = await answering("What is the password?", "shop2024\n");
    expect(["shop2024\n", "cd shop2024"].map(mask)).toEqual(["[secret]\n", "cd shop2024"]);
  });

  test("to a request for a key is masked if it is as long as one", async () => {
    const key = "correcthorsebatterystaple9";
    expect((await answering("What is the key?", key))(key)).toBe("[secret]");
  });

  test.each([
    ["Which build failed?", VALUE],
    ["Shall I reset the password?", "yes"],
    ["Where is the password?", "config/db2.yml"],
    ["Which user gets the new password: admin2024 or root?", "admin2024"],
    ["Which password scheme?", "bcrypt12"],
    ["Which key?", "deploy2"],
  ])("to %j stays the user's word: %s", async (question, answer) => {
    expect((await answering(question, answer))(answer)).toBe(answer);
  });
});
