import { expect, test } from "vitest";
import { findTask } from "../src/compaction/context/task.ts";
import { createEstimate, toTurns } from "../src/compaction/context/turns.ts";

const SPEC = "the system shall do as it is told. ".repeat(100);

test.each([
  ["Done. All tests pass.", undefined, false],
  ["Done. All tests pass.", "Now write the changelog", false],
  ["Done. All tests pass.", "continue please", true],
  ["Done. All tests pass.", "계속", true],
  ["I have made the header. Next is the footer.", undefined, true],
  ["Which one? I would pick the first.", "the second, with tabs", true],
  ["Anything else?", "Something quite different. ".repeat(10), false],
])("after %j and then %j, the spec is in hand: %s", (answer, next, inHand) => {
  const messages = [
    { role: "user", content: SPEC },
    { role: "assistant", content: [{ type: "text", text: answer }], stopReason: "stop" },
    ...(next ? [{ role: "user", content: next }] : []),
  ];
  const entries = messages.map((message, index) => ({ sourceEntry: { id: `e${index}` }, messages: [message] }));
  expect(findTask(toTurns(entries, createEstimate()), []).map(({ ids }) => ids)).toEqual(inHand ? [["e0"]] : []);
});

test("an image that the prompt names is in hand once it is read, and a screenshot of the work is not", () => {
  const read = (id, path) => [
    {
      role: "assistant",
      content: [{ type: "toolCall", id, name: "read", arguments: { path } }],
      stopReason: "toolUse",
    },
    { role: "toolResult", toolCallId: id, content: [{ type: "image", data: "QUJD" }] },
  ];
  const messages = [
    { role: "user", content: "Build /tmp/mock.png" },
    ...read("a", "/tmp/mock.png"),
    ...read("b", "out.png"),
  ];
  const entries = messages.map((message, index) => ({ sourceEntry: { id: `e${index}` }, messages: [message] }));
  expect(findTask(toTurns(entries, createEstimate()), [])).toMatchObject([{ ids: ["e2"], imageBytes: 4 }]);
});
