import { readFileSync, writeFileSync } from "node:fs";
import { buildSession } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";
import { openExchange } from "../src/probes/exchange.ts";
import { measureAnswers } from "../src/search/answers.ts";
import { userFolder } from "./command.ts";

test("a question stays open until it is answered, gets the real tool's results, and a rerun reuses each reply", async () => {
  const { entries } = buildSession().user("Never touch the vendor folder.").assistant("Understood.");
  const questions = [
    { question: "Which folder is off limits?", answer: "vendor" },
    { question: "Which port?", answer: "8123" },
  ];
  const folder = userFolder().path("exchange");
  const measure = (ask) => measureAnswers([{ name: "shop", cwd: "/", entries }], questions, ask);
  const requests = [];
  const replies = [
    [
      { id: 1, call: { query: "folder", scope: "project" } },
      { id: 2, answer: "Unknown" },
    ],
    [{ id: 1, answer: "vendor" }],
  ];
  const standIn = async ({ message }) => JSON.stringify(replies[requests.push(message) - 1]);
  const answering = openExchange(folder, standIn);
  const waiting = openExchange(folder);
  expect(
    await measure((request, parse) => (request.role === "grade" ? waiting : answering).ask(request, parse)),
  ).toBeUndefined();
  expect(requests[0]).toContain('"name":"recall_history"');
  expect(requests[1]).toMatch(/off limits.*<past_session.*Never touch the vendor folder/s);
  expect(requests[1]).not.toContain("Which port?");

  const [[request, reply]] = waiting.pending;
  expect(readFileSync(request, "utf8")).toContain("Reference: vendor\nAnswer A: vendor");
  writeFileSync(reply, JSON.stringify([1, 0].map((A, at) => ({ id: at + 1, facts: 1, stated: { A } }))));
  expect((await measure(openExchange(folder).ask)).report).toMatch(/\| +2 \| +50\.0% \| +1 \| +0\.5 \|/);
});
