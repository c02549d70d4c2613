import { fauxAssistantMessage } from "@earendil-works/pi-ai";
import { expect, test } from "vitest";
import { hiddenSince } from "../src/transcript/current-summary.ts";
import { history } from "./record-history.ts";

/** A session with a narrative that covers the `old` entries and was written before the `later` one. */
function summarized() {
  const { session, user, reply, remark, bash } = history();
  const old = {
    user: user("Use the staging server"),
    reply: reply("I will"),
    remark: remark("Looking"),
    output: bash("ls", "a.ts"),
    notice: session.appendCustomMessageEntry("ci", "The build failed", true),
    error: session.appendMessage(fauxAssistantMessage("Half a", { stopReason: "error" })),
  };
  const tail = { reply: reply("Done"), output: bash("pwd", "/app"), user: user("Now the docs") };
  const read = { before: tail.reply, at: tail.user };
  const later = user("And the tests");
  const hide = (id, content) => {
    session.appendContextEdit(id, content ? { content } : null);
    return hiddenSince(session.getBranch(), read);
  };
  return { session, old, tail, later, hide };
}

const NOTHING = { said: false, output: [] };

test.each(["user", "reply", "notice"])("a narrative is out of date once a %s that it read is hidden", (kind) => {
  const { old, hide } = summarized();
  expect(hide(old[kind])).toEqual({ said: true, output: [] });
});

test("hidden output costs only the lines that quote it", () => {
  const { old, hide } = summarized();
  expect(hide(old.output)).toEqual({ said: false, output: ["a.ts"] });
});

test("of the tail, a narrative has read only what the user had said by then", () => {
  const { old, tail, later, hide } = summarized();
  for (const id of [tail.reply, tail.output, later, old.error]) expect(hide(id)).toEqual(NOTHING);
  expect(hide(tail.user).said).toBe(true);
});

test("an edit that only adds hides nothing, and one that takes out words or a call does", () => {
  const edited = (kind, text) => {
    const { old, hide } = summarized();
    return hide(old[kind], [{ type: "text", text }]).said;
  };
  expect(edited("user", "Use the staging server, please")).toBe(false);
  expect(edited("reply", "I will, soon")).toBe(false);
  expect(edited("user", "Use the server")).toBe(true);
  expect(edited("remark", "Looking")).toBe(true);
});

test("what was hidden before a narrative was written does not have it written again", () => {
  const { session, old, tail, hide } = summarized();
  hide(old.user);
  expect(hiddenSince(session.getBranch(), { before: tail.reply, at: session.getLeafId() })).toEqual(NOTHING);
});
