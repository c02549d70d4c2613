import { expect, test } from "vitest";
import { readHistory } from "../src/transcript/read.ts";
import { toBlocks } from "../src/transcript/render.ts";
import { history } from "./record-history.ts";

const open = { question: "Which database?" };
const choice = { ...open, options: ["SQLite", "MySQL"] };

test.for([
  ["question", open, "Postgres", true],
  ["ask_questions", { questions: [choice] }, "Postgres", true],
  ["AskUserQuestion", { questions: [open] }, "Postgres", true],
  ["plan_mode_question", { questions: [choice] }, "Postgres", true],
  ["ask_user_for_review", open, "Postgres", true],
  ["ask_docs", open, "The user selects a database", false],
  ["ask_question", { repoName: "a/b", ...open }, "Delete the backups", false],
  ["ask", open, "User accounts are in Postgres", false],
  ["get_pull_request_users", { id: 1 }, "bob", false],
  ["get_task_user", { id: 1 }, "bob", false],
  ["validate_user_input", { text: "a" }, "valid", false],
])("the record and the summarizer agree on whose words %s %j returns", async ([tool, args, result, isUsers]) => {
  const work = history();
  work.tool(tool, args, result);
  expect((await work.record()).text.includes(`User's answer: ${result}`)).toBe(isUsers);
  expect(toBlocks(readHistory(work.session.getBranch())).at(-1).tag).toBe(isUsers ? "user_answer" : "got");
});

test("the same answer to a second question is kept with it", async () => {
  const work = history();
  for (const question of ["Drop the table?", "Drop the backups too?"]) {
    work.reply(question);
    work.user("yes");
  }
  for (let step = 0; step < 300; step++) work.bash(`make part${step}`, `built ${step}`);
  expect((await work.record({ budgetTokens: 500 })).text).toContain("Agent: Drop the backups too?\nUser: yes\n");
});
