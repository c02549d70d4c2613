import { buildSession, fillerText, toolLoop } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";
import { CUSTOM, cards, numbered, recordOf, say, start, steps, written } from "../kit.ts";

const table = (n, rows) =>
  `Here is the next table:\n${numbered(rows, (row) => `| item ${row} | batch ${n} | ${row * n} |`)}`;

function typing(messages) {
  const session = buildSession();
  for (const message of messages) session.user(message).assistant("Noted.");
  return session;
}

test("an early compaction keeps look-alike pastes, and rules in any language before many short messages", async () => {
  const messages = [
    ...["Use pnpm here, not npm", "Die Tests laufen nur mit Docker", "提交信息一律用中文"],
    ...Array.from({ length: 12 }, (_, n) => table(n + 1, 120)),
    ...Array.from({ length: 140 }, (_, n) => `Next, look at part ${n}`),
  ];
  const session = steps(typing(messages).user("Go"), 150).assistant("Done.");
  const { pi, model } = await start({ session, window: 1_000_000 });
  while ((await cards(pi)).length === 0) {
    await pi.prompt("Go on");
    await written(pi);
    expect(model.turns.length).toBeLessThan(4);
  }
  await pi.prompt("Go on");

  const record = recordOf(model.turns.at(-1).text);
  const places = messages.map((message) => record.indexOf(`${message}${message.includes("\n") ? "<" : "\n"}`));
  expect(places).not.toContain(-1);
  expect(places).toEqual(places.toSorted((a, b) => a - b));
});

test("past a tenth of the window, auto waits and says why; a forced compaction counts what it shortened", async () => {
  const pastes = ["A", "B", "C"].map((name) => `Paste ${name}. ${fillerText(11_000)}`);
  const { pi, model } = await start({ session: steps(typing(pastes).user("Go"), 85).assistant("Done.") });
  model.onTurn(toolLoop({ calls: 2, tokens: 100 }));
  await pi.prompt("Go on");
  expect(await say(pi, "/auto-compact")).toMatch(/no room for all that you have typed/);
  expect([model.summaries, await pi.compactions()]).toEqual([[], []]);

  await pi.send({ type: "compact" });
  expect(await cards(pi)).toMatchObject([{ holds: { userMessages: 4, shortenedUserMessages: 3 } }]);
  expect(model.summaries[0].text).toMatch(/has to carry them.*Paste A.*Paste B.*Paste C/s);
});

test("requests that a command sends on in a template, and an answer to an unusual question tool, are kept", async () => {
  const [before, after] = ["Before", "After"].map((word) => numbered(80, (n) => `${word} you start, mind point ${n}.`));
  const neighbours = [
    `pi.registerCommand("fix", { handler: async (text) =>
      pi.sendUserMessage(${JSON.stringify(before)} + "\\n" + text + "\\n" + ${JSON.stringify(after)}) })`,
    `pi.registerTool({ name: "clarify", label: "c", description: "c", parameters: { type: "object" },
      execute: async (_id, { question }, _signal, _update, ctx) =>
        ({ content: [{ type: "text", text: await ctx.ui.input(question) }] }) })`,
  ];
  const { pi, model } = await start({ extensions: [CUSTOM], window: 32_000, neighbours });
  const requests = ["the login loops", "the export drops a row", "the clock is an hour off"];
  for (const request of requests) {
    const since = pi.events.length;
    await pi.send({ type: "prompt", message: `/fix ${request}` });
    await pi.waitFor("agent_settled", { since });
  }
  const answer = fillerText(200, "Postgres");
  pi.onDialog(() => answer);
  const ask = { toolCalls: [{ name: "clarify", arguments: { question: "Which database?" } }] };
  model.onTurn([ask, ...toolLoop({ calls: 40, tokens: 700 })]);
  await pi.prompt("Go on");

  const record = recordOf(model.turns.at(-1).text);
  for (const request of requests) expect(record).toContain(`\n${request}\n`);
  expect(record).toContain(`Which database?\nUser's answer: <user_said>${answer}`);
  expect(record.match(/^User:.*/gm)).toEqual(["User: Go on"]);
});
