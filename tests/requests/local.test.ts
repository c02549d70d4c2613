import { toolLoop } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";
import { ALL, CUSTOM, expectClean, history, narrative, start } from "../kit.ts";

const FREE = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
const local = (traits) => ({ id: "main", cost: FREE, oneSlot: true, strictTemplate: true, ...traits });
const continues = ({ messages }) => messages.at(-1).text.includes("<summary_request>");

test.each(["openai-completions", "openai-responses", "anthropic-messages"])(
  "a local model writes the narrative at the end of the last request: %s",
  async (api) => {
    const password = "k9Zr2vQx7Lm4";
    const session = history(30_000).user(`DB_PASSWORD=${password}`).assistant("Noted.");
    const { pi, model } = await start({ session, extensions: [CUSTOM], models: [local({ api })] });
    model.onTurn(toolLoop({ calls: 2, tokens: 500 }));
    await pi.prompt("go");
    model.onSummary(`${narrative("CONTINUED")} ${password}\n<session_record>\nCOPIED\n</session_record>`);
    const { summary, usage } = await pi.send({ type: "compact", customInstructions: "Mind the tests" });

    const [request] = model.summaries;
    const last = model.turns.at(-1);
    expect(model.summaries).toHaveLength(1);
    expect(request.messages.slice(0, -1)).toEqual(last.messages.slice(0, -1));
    expect(request.messages.at(-1)).toMatchObject({ role: "tool", text: expect.stringContaining("Mind the tests") });
    expect(request.readTokens).toBeLessThan(1000);
    expect(usage).toMatchObject({ input: request.readTokens, cacheRead: request.usage.cacheRead });
    expect(summary).toContain("CONTINUED");
    expect(summary).not.toMatch(new RegExp(`COPIED|${password}`));
    expectClean(pi, model);
  },
);

test("it is given what came after that request, and gets a request of its own where that one will not do", async () => {
  const { pi, model } = await start({
    tokens: 6000,
    extensions: ALL,
    models: [local({ contextWindow: 64_000, strictTemplate: false })],
    config: { autoCompact: { enabled: false } },
    settings: { compaction: { keepRecentTokens: 500, reserveTokens: 100 } },
  });
  /** Whether each request of a /compact continued the conversation. */
  const compactAfter = async (meanwhile, script = []) => {
    model.onTurn(toolLoop({ calls: 3, tokens: 1000, answer: "THE LAST ANSWER" }));
    await pi.prompt("go");
    await meanwhile?.();
    const before = model.summaries.length;
    model.onSummary(script);
    await pi.send({ type: "compact" });
    return model.summaries.slice(before).map(continues);
  };

  const bash = (command) => pi.send({ type: "bash", command });
  expect(await compactAfter(() => bash("echo NEWER-$((1+1))").then(() => bash("seq 900")))).toEqual([true]);
  expect(model.summaries.at(-1).messages.at(-1).text).toMatch(/<summary_request>.*THE LAST ANSWER.*NEWER-2/s);

  const toolCalls = [{ name: "bash", arguments: { command: "true" } }];
  expect(await compactAfter(undefined, [{ toolCalls }])).toEqual([true, false]);
  expect(await compactAfter(undefined, [{ status: 500 }])).toEqual([true, false]);
  expect(await compactAfter(() => pi.prompt("/summarize"))).toEqual([false]);
  const hide = async () => pi.editContext((await pi.branch()).findLast((one) => one.message?.toolName).id, "gone");
  expect(await compactAfter(hide)).toEqual([false]);
  const nearlyFull = () => {
    model.onTurn({ text: "ok", usage: { input: 61_000, cacheRead: 0 } });
    return pi.prompt("more");
  };
  expect(await compactAfter(nearlyFull)).toEqual([false]);
});
