import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { buildRecord, logSection, recordBudget, standingSection } from "../src/compaction/record/index.ts";
import { countTokens } from "../src/transcript/index.ts";
import { branches, SECRET } from "./arbitrary-session.ts";
import { history } from "./record-history.ts";

describe("any record", () => {
  const tags = ["session_record", "summary", "user_said", "pinned_note", "record_section"];
  const pieces = [
    ...tags.flatMap((tag) => [`<${tag}>`, `</${tag}>`]),
    ...["\n", " ", "'", "한글", "😀", "word ", "\\", "|", "<", "\ud83d", "a/b.ts", "rm ", "*", "(", "password=a1b2c3 "],
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 120, size: "max" }).map((parts) => parts.join(""));
  const kinds = fc.constantFrom("user", "reply", "bash", "read", "write", "fetch", "todo", "question", "subagent");

  test("stays in budget, keeps its delimiters to itself and is the same each time", async () => {
    const steps = fc.array(fc.tuple(kinds, text, text, fc.boolean()), { maxLength: 15, size: "max" });
    const budgets = fc.oneof(fc.integer({ min: 50, max: 600 }), fc.integer({ min: 600, max: 100_000 }));
    const property = fc.asyncProperty(steps, budgets, async (steps, budgetTokens) => {
      const work = history();
      for (const [kind, argument, output, isError] of steps) {
        if (kind === "user" || kind === "reply") work[kind](argument);
        else work.tool(kind, { [kind === "bash" ? "command" : "path"]: argument, content: output }, output, isError);
      }
      const echo = { title: "Echo", render: ({ steps }) => steps.map(({ text }) => text).join("\n") };
      const options = { budgetTokens, sections: [logSection, standingSection, echo] };
      const { text } = await work.record(options);
      expect(countTokens(text)).toBeLessThanOrEqual(budgetTokens);
      expect(text.isWellFormed()).toBe(true);
      const inner = /^<session_record>\n(.*)\n<\/session_record>$/s.exec(text)[1];
      const delimiters = inner.match(new RegExp(`</?(?:${tags.join("|")})(?![\\w-])`, "g")) ?? [];
      expect(delimiters.join("")).toMatch(/^(?:<user_said<\/user_said)*(?:<record_section<\/record_section)?$/);
      expect((await work.record(options)).text).toBe(text);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test("holds nothing that was withheld", async () => {
    const property = fc.asyncProperty(branches, fc.nat(), async (branch, cut) => {
      const before = branch[cut % (branch.length + 1)]?.id;
      const { text } = await buildRecord({ branch, before, budgetTokens: 6000, cwd: "/app", recall: true });
      expect(text).not.toContain(SECRET);
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  test("takes nothing from recall_history or the kit's own messages, and mentions recall only when it is there", async () => {
    const { session, user, tool, record } = history();
    user("Look it up");
    tool("recall_history", { query: "oldQuery" }, "oldAnswer");
    session.appendCustomMessageEntry("compact-kit:notes", "oldNote", false);
    expect((await record()).text).toContain("recall_history searches");
    expect((await record({ recall: false })).text).not.toMatch(/old[QAN]|recall_history/);
  });

  test("covers the entries from `from` up to `before`, and only points to what is shown elsewhere", async () => {
    const { user, record } = history();
    const [, from, request, before] = ["One", "Two", `Build this: ${"detail ".repeat(99)}end`, "Four"].map(user);
    const { text } = await record({ from, before, elsewhere: [request] });
    expect(text.match(/^User: .*/gm)).toEqual(["User: Two", expect.stringMatching(/Build this.{1,90}in full after/)]);
  });

  test("takes at most 5% of a known window", () => {
    expect([200_000, 32_000, 0].map((window) => recordBudget(6000, window))).toEqual([6000, 1600, 6000]);
  });
});

describe("credentials", () => {
  test("stay out, wherever they turn up again and however the text is cut", async () => {
    const { user, reply, tool, bash, pin, record } = history();
    const [database, api, bearer, typed] = ["Tr0ub4dor", "q7Zk2Lm9Xw4Rt8Bv", "Zx81Kq0Pw7Lm3Vb5", "hunterX9k2Qz7"];
    pin(`The password is ${typed}`);
    user(`Log in with ${typed}`);
    tool("read", { path: ".env" }, `DB_PASSWORD=${database}\nSTRIPE_KEY=${api}\nSMTP=unnamedvalue`);
    bash("cat .env.local", "SMTP=unnamedvalue");
    bash(
      `curl -s -H "Accept: application/json" -H "X-Pad: ${"x ".repeat(10)}" -H "Authorization: Bearer ${bearer}" a.test`,
    );
    bash("PGPASSWORD=swordfish psql -h db", "psql: error: connection refused", true);
    reply(`I used ${database} and ${api}.`);
    for (const budgetTokens of [150, 200, 250, 300, 9000]) {
      const { text } = await record({ budgetTokens });
      expect(text).not.toMatch(/Tr0u|q7Zk|Zx81|hunter|swordf|unnamedvalue/);
    }
    expect((await record()).text).toContain("$ PGPASSWORD=[secret] psql -h db => FAILED psql: error");
  });
});

describe("an author's section", () => {
  const tickets = {
    title: "Open tickets",
    render({ steps }) {
      const open = new Set();
      for (const { text } of steps) {
        for (const [, closed, id] of text.matchAll(/(closed )?(APP-\d+)/gi)) open[closed ? "delete" : "add"](id);
      }
      return [...open].join(", ");
    },
  };

  test("gets the history and is written in its place", async () => {
    const { user, reply, record } = history();
    user("Fix APP-1 and APP-2");
    reply("Closed APP-1.");
    const { text } = await record({ sections: [tickets, logSection] });
    expect(text).toContain("Open tickets:\n<record_section>APP-2</record_section>\nLog");
  });

  test("is masked and cut to its budget, and stops nothing when it throws", async () => {
    const { user, record } = history();
    user("Hello");
    const long = { title: "Long", maxTokens: 100, render: async () => "API_TOKEN=abc123def456 ".repeat(999) };
    const broken = { title: "Broken", render: () => JSON.parse("{") };
    const { text, problems } = await record({ sections: [broken, long, logSection] });
    expect(text).toMatch(/API_TOKEN=\[secret\].*User: Hello/s);
    expect(countTokens(/Long:.*<\/record_section>/s.exec(text)[0])).toBeLessThanOrEqual(100);
    expect(problems).toEqual([expect.stringContaining('"Broken" was left out')]);
  });
});
