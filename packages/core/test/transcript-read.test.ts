import { fauxAssistantMessage } from "@earendil-works/pi-ai";
import { expect, test } from "vitest";
import { withdrawal } from "../src/transcript/marks.ts";
import { readContext, readHistory } from "../src/transcript/read.ts";
import { history } from "./record-history.ts";

const texts = (items) => items.map(({ text }) => text);
const itemsOf = ({ session }, kind) => readHistory(session.getBranch()).filter((item) => item.kind === kind);

test("the context is the narrative and what was kept, and the history all that was said", () => {
  const { session, user } = history();
  user("Old");
  session.appendCompaction("The story so far", user("Kept"), 1000);
  expect(texts(readContext(session.getBranch()))).toEqual(["The story so far", "Kept"]);
  expect(texts(readHistory(session.getBranch()))).toEqual(["Old", "Kept"]);
});

test("a history that stops at an entry obeys the edits after it", () => {
  const { session, user } = history();
  const [, hidden, before] = ["One", "Two", "Three"].map(user);
  session.appendContextEdit(hidden, null);
  expect(texts(readHistory(session.getBranch(), before))).toEqual(["One"]);
});

test("a reply that failed or was stopped is left out, and only the message after a stop is marked", () => {
  const work = history();
  for (const stopReason of ["aborted", "error"]) {
    work.session.appendMessage(fauxAssistantMessage("Half a", { stopReason }));
    work.user("No");
    work.user("The other one");
  }
  expect(itemsOf(work, "agent")).toEqual([]);
  expect(itemsOf(work, "user").map(({ afterStop }) => afterStop)).toEqual([true, false, false, false]);
});

test("calls that a provider gave the same id each get their own result", () => {
  const work = history();
  const paths = ["a", "b", "c"];
  const content = paths.map((path) => ({ type: "toolCall", id: "0", name: "read", arguments: { path } }));
  work.session.appendMessage({ role: "assistant", content, stopReason: "toolUse" });
  for (const text of paths)
    work.session.appendMessage({ role: "toolResult", toolCallId: "0", content: [{ type: "text", text }] });
  const resultOf = ({ callId }) => itemsOf(work, "result").find((result) => result.callId === callId).text;
  expect(itemsOf(work, "call").map(resultOf)).toEqual(paths);
});

test("a question that failed, or whose result an extension has replaced, has no answer of the user's", () => {
  const work = history();
  const ask = (text, isError) => work.tool("ask_user", { question: "Which one?" }, text, isError);
  ask("Postgres");
  ask("No terminal", true);
  work.session.appendContextEdit(ask("MySQL"), { content: [{ type: "text", text: "Pruned" }] });
  expect(itemsOf(work, "result").map(({ isAnswer }) => isAnswer)).toEqual([true, false, false]);
});

test("the calls that a tool made keep their outcomes, and are withheld with its result", () => {
  const work = history();
  const calls = [
    { name: "write", arguments: { path: "a.ts" }, status: "ok" },
    { name: "write", arguments: { path: "b.ts" }, status: "error", error: "EACCES" },
  ];
  const id = work.tool("script", {}, "Ran", false, { nestedCalls: { calls } });
  expect(itemsOf(work, "result")[0].nestedCalls).toEqual([
    { tool: "write", args: { path: "a.ts" } },
    { tool: "write", args: { path: "b.ts" }, error: "EACCES" },
  ]);
  work.session.appendContextEdit(id, { content: [{ type: "text", text: "Pruned" }] });
  expect(itemsOf(work, "result")[0].nestedCalls).toEqual([]);
});

test("a command that the user ran keeps its output and its outcome", () => {
  const work = history();
  for (const exitCode of [0, 2])
    work.session.appendMessage({ role: "bashExecution", command: "make", output: `code ${exitCode}`, exitCode });
  expect(itemsOf(work, "shell")).toMatchObject([
    { text: "code 0", isError: false },
    { text: "code 2", isError: true },
  ]);
});

test("a message that an extension has withdrawn is left out until it is put back", () => {
  const work = history();
  const id = work.session.appendCustomMessageEntry("plan-mode", "Change nothing", false);
  const after = (change) => {
    work.session.appendCustomEntry(withdrawal.type, withdrawal.data(change));
    return texts(itemsOf(work, "extension"));
  };
  expect([after({ out: [id], back: [] }), after({ out: [], back: [id] })]).toEqual([[], ["Change nothing"]]);
});

test("a message that is only an image is not lost", () => {
  const work = history();
  const image = { type: "image", data: "AAAA", mimeType: "image/png" };
  work.user([image]);
  expect(itemsOf(work, "user")).toMatchObject([{ text: "[image]", images: [image] }]);
});

test("the summary of a branch that was left is part of the history", () => {
  const work = history();
  work.session.branchWithSummary(work.user("Try Redis"), "Redis was too slow");
  expect(texts(itemsOf(work, "branch-summary"))).toEqual(["Redis was too slow"]);
});
