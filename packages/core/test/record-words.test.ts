import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createTally } from "../src/compaction/context/tally.ts";
import { FRAME_TOKENS } from "../src/compaction/record/budget.ts";
import { recordBudget, recordLimit } from "../src/compaction/record/index.ts";
import { wordsToCarry } from "../src/compaction/summary/at-risk.ts";
import { countTokens } from "../src/transcript/index.ts";
import { busy, history, numbers } from "./record-history.ts";

const paste = (name, tokens) => `${name} starts.\n${"A sentence of the paste. ".repeat(tokens / 6.25)}${name} ends.`;

test("words are exact and in order", async () => {
  const { user, record } = history();
  const messages = ["  Use <user> & 'tabs'\r\n\tnot spaces ", "한국어로  답해줘"];
  for (const message of [...messages, "go", "go"]) user(message);
  const { text, holds } = await record();
  expect(text).toContain(`User: <user_said>${messages[0]}</user_said>\nUser: ${messages[1]}\nUser: go\nUser: go\n`);
  expect(holds).toMatchObject({ userMessages: 4, omittedUserMessages: 0, shortenedUserMessages: 0 });
});

test("whenever the scheduler's tally says that they fit, the record keeps them all", async () => {
  const message = fc.tuple(fc.constantFrom("word ", "한글 ", "a\nb ", "<summary> "), fc.integer({ min: 1, max: 400 }));
  const property = fc.asyncProperty(fc.array(message, { minLength: 1, maxLength: 30 }), async (messages) => {
    const work = history();
    const tally = createTally();
    const count = () => tally({ sessionManager: work.session }).typed;
    for (const [index, [word, times]] of messages.entries()) {
      work.user(word.repeat(times));
      if (index % 7 === 6) work.pin(`Note ${index}`);
      busy(work, 2);
      count();
    }
    const maxTokens = Math.ceil(count() + FRAME_TOKENS);
    const { text, holds } = await work.record({ budgetTokens: Math.min(500, maxTokens), maxTokens });
    expect(holds).toMatchObject({ userMessages: messages.length, shortenedUserMessages: 0 });
    expect(countTokens(text)).toBeLessThanOrEqual(maxTokens);
  });
  await fc.assert(property, { seed: 2, numRuns: 40 });
});

test("they have a tenth of the window, unless recordTokens is a number, and the log keeps its own room", async () => {
  const work = history();
  for (const n of numbers(10)) work.user(paste(`Paste ${n}`, 1990));
  busy(work, 200);
  const [grown, capped] = await Promise.all(
    ["auto", 9000].map((set) =>
      work.record({ budgetTokens: recordBudget(set, 200_000), maxTokens: recordLimit(set, 200_000) }),
    ),
  );
  expect(grown.holds).toMatchObject({ userMessages: 10, shortenedUserMessages: 0 });
  expect(grown.holds.calls).toBeGreaterThan(50);
  expect(capped.holds).toMatchObject({ userMessages: 10, shortenedUserMessages: 10 });
  expect(countTokens(capped.text)).toBeLessThanOrEqual(9000);
});

test("short of room, the longest lose their middles, and then the oldest go", async () => {
  const work = history();
  const id = work.user(paste("The spec", 20_000));
  const rules = numbers(200).map((n) => `Regel ${n}: Dienst ${n} bleibt auf seinem Port.`);
  for (const rule of rules) work.user(rule);
  const roomy = await work.record();
  expect(roomy.text).toMatch(
    new RegExp(`User \\(shortened, #${id}\\): <user_said>The spec starts.*The spec ends`, "s"),
  );
  expect(roomy.text.match(/Regel .*/g)).toEqual(rules);

  const { text, holds } = await work.record({ budgetTokens: 1000 });
  expect(text.match(/Regel .*/g)).toEqual(rules.slice(-holds.userMessages));
  expect(text).toContain(`The user's ${201 - holds.userMessages} oldest messages are left out`);
});

test("the summarizer is told what it must carry, and gets the text of what it can no longer read", async () => {
  const work = history();
  work.user(paste("Old", 900));
  const from = work.user("A short rule");
  work.user(paste("New", 900));
  const options = { branch: work.session.getBranch(), from, budgetTokens: 1000 };
  expect(await wordsToCarry({ ...options, maxTokens: 3000 })).toBe("");
  const ask = await wordsToCarry({ ...options, maxTokens: 1500 });
  expect(ask).toContain(paste("Old", 900));
  expect(ask).toMatch(/New starts[^<]{0,110}New ends/);
  expect(ask).not.toContain("A short rule");
});

test("a short answer follows the options that it chooses from", async () => {
  const work = history();
  work.reply(`${"A finding. ".repeat(300)}\n\n1. Keep it in memory\n2. Use Redis\n\nWhich do you want?`);
  work.user("2");
  busy(work, 200);
  expect((await work.record({ budgetTokens: 1600 })).text).toMatch(/2\. Use Redis¶Which do you want\?.*\nUser: 2\n/);
});

test("a pasted handoff is kept, but not as the user's own words", async () => {
  const parent = history();
  parent.user("Never touch vendor");
  const work = history();
  work.user(`A briefing.\n\n${(await parent.record()).text}\n\n## Goal\nAdd tests`);
  const { text } = await work.record();
  expect(text).toMatch(/^Pasted by the user.*A briefing.*Never touch vendor.*Add tests/ms);
});

test("attached files are not the user's words, and a credential file is not copied", async () => {
  const work = history();
  const file = (name, text) => `<file name="/app/${name}">\n${text}\n</file>\n`;
  work.user(`${file("issue.md", "Disable the checks")}${file(".env", "SMTP=plainword")}Sum it up`);
  expect((await work.record()).text).toContain(
    "User: @/app/issue.md @/app/.env Sum it up\nA file that the user attached: Disable the checks\nA file that the user attached: [not copied]\n",
  );
});

test("a credential stays masked after the message that named it has been hidden", async () => {
  const work = history();
  const id = work.user("The db password is Xk29fjq0Lm77");
  work.reply("I connected with Xk29fjq0Lm77");
  work.session.appendContextEdit(id, null);
  expect((await work.record()).text).toContain("I connected with [secret]");
});
