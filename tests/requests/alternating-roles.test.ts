import { toolLoop } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";
import { ALL, expectClean, history, lastAnswer, paced, start } from "../kit.ts";

const models = [{ id: "main", strictTemplate: true }];
const only = (name) => ALL.filter((path) => path.endsWith(name));

/** Between compactions, each request starts with the whole of the one before. */
function prefixChanges({ turns }) {
  return turns.filter(({ text }, index) => index > 0 && !text.startsWith(turns[index - 1].text)).length;
}

test.each([
  ["in the order of installation", ALL],
  ["in reverse", ALL.toReversed()],
])("a template that needs alternating roles takes all that the kit adds, %s", async (_name, extensions) => {
  const { pi, model } = await start({ session: history(80_000), models, extensions });
  await pi.prompt("/status The deploy is frozen");
  await pi.prompt("/keep Use pnpm");
  const replies = paced(pi, toolLoop({ calls: 8, tokens: 4000 }));
  const meanwhile = async () => {
    await pi.send({ type: "prompt", message: "/keep Never push" });
    await pi.send({ type: "prompt", message: "/status warn The disk is full" });
    return replies[1]();
  };
  model.onTurn(replies.with(1, meanwhile));
  await pi.prompt("Port the parser");
  expect(await lastAnswer(pi)).toBe("done");
  expect(model.turns[0].messages.at(-1).text).toMatch(/deploy is frozen(?=.*Use pnpm).*Port the parser/s);
  expect(model.turns[2].messages.at(-1).text).toMatch(/step 2 of 8(?=.*Never push).*disk is full/s);
  expect(model.turns.at(-1).messages[0].text).toMatch(/<session_record>.*<work_in_hand>.*Port the parser/s);
  expect(prefixChanges(model)).toBe(1);

  await pi.prompt("/context undo");
  await pi.prompt("And now?");
  expect(model.turns.at(-1).messages[0].text).toContain("Never touch the vendor folder.");
  expect((await pi.branch()).filter(({ customType }) => /withdraw/.test(customType))).toEqual([]);
  expectClean(pi, model);
});

test.each([
  ["handoff", "/handoff --yes --send Add tests", /Stand-in.*Add tests$/s],
  ["message-renderer", "/status Deployed", /Deployed\s+Go on$/],
])("and what %s adds when it is installed alone", async (name, command, sent) => {
  const { pi, model } = await start({ session: history(3000), models, extensions: only(name) });
  await pi.send({ type: "prompt", message: command });
  await (name === "handoff" ? pi.waitFor("agent_settled") : pi.prompt("Go on"));
  expect(model.turns[0].messages.at(-1).text).toMatch(sent);
  expectClean(pi, model);
});

test("a model that takes user messages anywhere gets ours as messages, and another extension's are never joined", async () => {
  const neighbours = [`pi.on("before_agent_start", () => ({ message: { customType: "other", content: "Theirs" } }));`];
  const { pi, model } = await start({
    models: [{ id: "main" }, { id: "claude-opus-5" }],
    extensions: only("message-renderer"),
    neighbours,
  });
  await pi.prompt("/status Ours");
  await pi.prompt("one");
  await pi.send({ type: "set_model", provider: "loopback", modelId: "claude-opus-5" });
  await pi.prompt("two");
  const opening = ({ messages }) => messages.slice(0, 2).map(({ text }) => text.replace(/\s+/g, " "));
  expect(model.turns.map(opening)).toEqual([
    ["Ours one", "Theirs"],
    ["Ours", "one"],
  ]);
});
