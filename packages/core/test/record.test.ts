import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { buildRecord, recordBudget } from "../src/record/index.ts";
import { countTokens } from "../src/transcript/index.ts";
import { branches, SECRET } from "./arbitrary-session.ts";
import { history } from "./record-history.ts";

const count = (text, part) => text.split(part).length - 1;

describe("any record", () => {
  const tags = ["session_record", "summary", "user_said", "pinned_note", "open_failure", "working_set"];
  const pieces = [
    ...tags.flatMap((tag) => [`<${tag}>`, `</${tag}>`]),
    "\n",
    " ",
    "'",
    "한글",
    "😀",
    "fooBar",
    "word ",
    "\\",
    "|",
    "<",
    "\ud83d",
    "a/b.ts",
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 120, size: "max" });
  const step = fc.tuple(fc.constantFrom("user", "bash", "read", "write", "fetch"), text, text, fc.boolean());

  test("stays in budget, keeps its delimiters to itself and is the same each time", async () => {
    const steps = fc.array(step, { maxLength: 15, size: "max" });
    const property = fc.asyncProperty(steps, fc.integer({ min: 50, max: 4000 }), async (steps, budgetTokens) => {
      const { user, tool, record } = history();
      for (const [kind, argument, output, isError] of steps) {
        if (kind === "user") user(argument.join(""));
        else tool(kind, { [kind === "bash" ? "command" : "path"]: argument.join("") }, output.join(""), isError);
      }
      const { text, holds } = await record({ budgetTokens });
      expect(countTokens(text)).toBeLessThanOrEqual(budgetTokens);
      expect(text.isWellFormed()).toBe(true);
      const inner = /^<session_record>\n(.*)\n<\/session_record>$/s.exec(text)[1];
      const delimiters = inner.match(new RegExp(`</?(?:${tags.join("|")})(?![\\w-])`, "g")) ?? [];
      expect(delimiters.join("")).toMatch(
        /^(?:<user_said<\/user_said)*(?:<open_failure<\/open_failure)*(?:<working_set<\/working_set)?$/,
      );
      expect(count(text, "<open_failure")).toBe(holds.failures);
      expect((await record({ budgetTokens })).text).toBe(text);
    });
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });

  test("holds nothing that was withheld", async () => {
    const property = fc.asyncProperty(branches, fc.nat(), async (branch, cut) => {
      const before = branch[cut % (branch.length + 1)]?.id;
      const { text } = await buildRecord({ branch, before, budgetTokens: 6000, cwd: "/app", recall: true });
      expect(text).not.toContain(SECRET);
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  test("takes nothing from recall_history, and mentions it only when it is there", async () => {
    const { tool, record } = history();
    tool("recall_history", { query: "secretQuery" }, "secretAnswer in old/file.ts");
    tool("recall_history", { id: "secretId" }, "secretError", true);
    expect((await record()).text).toContain("recall_history searches");
    expect((await record({ recall: false })).text).not.toMatch(/secret|file\.ts|recall_history/);
  });

  test("takes at most 5% of a known window", () => {
    expect([200_000, 32_000, 0].map((window) => recordBudget(6000, window))).toEqual([6000, 1600, 6000]);
  });
});

describe("user messages", () => {
  test("are exact and in order, up to the first kept entry", async () => {
    const { user, record } = history();
    const messages = ["  Use <user> & 'tabs'\r\n\tnot spaces ", "한국어로 답해줘"];
    for (const message of [...messages, "go", "go"]) user(message);
    const { text, holds } = await record({ before: user("Still in the context") });
    expect(text).toContain(messages.map((message) => `<user_said>${message}</user_said>\n`).join(""));
    expect(text).toContain('<user_said times="2">go<');
    expect(text).not.toContain("Still in");
    expect(holds).toMatchObject({ userMessages: 4, omittedUserMessages: 0 });
  });

  test("when there are hundreds, are the first and the newest, and leave room for the working set", async () => {
    const { user, tool, record } = history();
    const first = "A rule of the project. ".repeat(300);
    user(first);
    for (let n = 1; n <= 600; n++) {
      user(`Request ${n}: please change the next module as we agreed before`);
      tool("edit", { path: `src/module-${n}.ts`, newText: `export function handleCase${n}() {` });
    }
    const { text, holds } = await record();
    expect(text).toContain(`>${first}</user_said>\n[… ${holds.omittedUserMessages} messages left out …]`);
    expect(holds.userMessages + holds.omittedUserMessages).toBe(601);
    expect(text).toContain("Request 600:");
    expect(text).toContain("- src/module-600.ts\n  defines handleCase600");
    expect(holds.files).toBeGreaterThan(50);
  });

  test("that are too long keep both ends and give their entry", async () => {
    const { user, record } = history();
    const ids = ["One", "Two"].map((word) => user(`${word} starts ${"log line\n".repeat(5000)}${word} ends`));
    const { text } = await record({ budgetTokens: 800 });
    expect(text).toMatch(
      new RegExp(`entry="${ids[0]}">One starts.*One ends.*entry="${ids[1]}">Two starts.*Two ends`, "s"),
    );
  });

  test("that invoke a skill keep the arguments and list the skill", async () => {
    const { user, record } = history();
    user('<skill name="review" location="/app/skills/review/SKILL.md">\nskillBody\n</skill>\n\nonly the parser');
    const { text } = await record();
    expect(text).toContain("<user_said>/skill:review only the parser</user_said>");
    expect(text).toContain("Skills loaded: review (skills/review/SKILL.md)");
    expect(text).not.toContain("skillBody");
  });

  test("that hold a record pass on its messages and files, through any number of handoffs", async () => {
    let { user, tool, pin, record } = history();
    user("Never touch vendor/");
    pin("A note that is dropped later");
    tool("write", { path: "src/lexer.ts", content: "export function nextToken() {" });
    for (const goal of ["Add strings", "Add comments"]) {
      const prompt = `Before it.\n\n${(await record()).text}\n\n${goal}`;
      ({ user, record } = history());
      user(prompt);
    }
    const { text } = await record();
    expect(text.match(/<user_said.*?<\/user_said>/gs)).toEqual([
      '<user_said session="earlier">Never touch vendor/</user_said>',
      '<user_said session="earlier">Before it.\n\nAdd strings</user_said>',
      "<user_said>Before it.\n\nAdd comments</user_said>",
    ]);
    expect(text).toMatch(/Modified:\n- src\/lexer\.ts\n {2}\w+ nextToken\n/);
    expect(text).not.toMatch(/&lt;|dropped later/);
  });
});

describe("notes", () => {
  test("come from the whole branch, and stay whole when a smaller window leaves no room", async () => {
    const { user, pin, record } = history();
    const note = "Keep this. ".repeat(150);
    user("First");
    const before = user("Second");
    pin("Replaced");
    pin(note);
    const { text, holds } = await record({ before, budgetTokens: 200 });
    expect(text).toContain(`<pinned_note>${note}</pinned_note>`);
    expect(holds).toMatchObject({ notes: 1, omittedUserMessages: 1 });
  });
});
