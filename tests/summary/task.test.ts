import { buildSession, fillerText, toolLoop } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";
import { AUTO, CUSTOM, expectClean, lastAnswer, paced, start, written } from "../kit.ts";

const SPEC = Array.from({ length: 1000 }, (_, n) =>
  `REQ-${n}: ${"the system shall do as it is told ".repeat(4)}`.slice(0, 123),
).join("\n");
const requirements = ({ text }) => new Set(text.match(/REQ-\d+:/g)).size;
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const images = ({ messages }) => messages.reduce((sum, message) => sum + (message.images ?? 0), 0);

test.each([
  ["five small calls", { calls: 5, tokens: 500 }, 0],
  ["a run that fills the window twice over", { calls: 30, tokens: 2500 }, 2],
])("a 31K spec in a window of 64K stays whole through %s", async (_name, loop, compactions) => {
  const { pi, model } = await start({ window: 64_000 });
  model.onTurn(paced(pi, toolLoop(loop)));
  await pi.prompt(SPEC);
  expect(model.turns.map(requirements)).toEqual(Array(loop.calls + 1).fill(1000));
  expect((await pi.compactions()).length).toBeGreaterThanOrEqual(compactions);
  expect(Math.max(...model.turns.map(({ inputTokens }) => inputTokens))).toBeLessThan(58_000);
  expectClean(pi, model);
});

test("a spec that leaves no room to work is given up only when the window forces it", async () => {
  const { pi, model } = await start({ window: 40_000 });
  model.onTurn(
    paced(
      pi,
      toolLoop({ calls: 4, tokens: 100 })
        .slice(0, -1)
        .concat(toolLoop({ calls: 2, tokens: 6000 })),
    ),
  );
  await pi.prompt(SPEC);
  expect(model.turns.slice(0, 5).map(requirements)).toEqual(Array(5).fill(1000));
  expect(await lastAnswer(pi)).toBe("done");
  expectClean(pi, model);
});

test.each([
  ["carries it", [AUTO, CUSTOM], 1],
  ["alone waits for the run to end", [AUTO], 0],
])("with a mock-up in the prompt, the kit %s, and lets it go afterwards", async (_name, extensions, midRun) => {
  const { pi, model } = await start({ tokens: 60_000, extensions });
  model.onTurn(paced(pi, toolLoop({ calls: 8, tokens: 8000 })));
  const settled = pi.waitFor("agent_settled");
  await pi.send({
    type: "prompt",
    message: "Build this",
    images: [{ type: "image", data: PIXEL, mimeType: "image/png" }],
  });
  await settled;
  expect(model.turns.map(images)).toEqual(Array(9).fill(1));
  expect(model.turns.filter(({ text }) => text.includes("<summary>")).length > 0).toBe(midRun > 0);

  await written(pi);
  await pi.prompt(fillerText(25_000));
  await pi.send({ type: "compact" });
  await pi.prompt("something else");
  expect(images(model.turns.at(-1))).toBe(0);
});

test("a skill that the agent read, and the question that a short prompt answers, are carried too", async () => {
  const session = buildSession()
    .user(fillerText(2000, "END OF THE REQUEST"))
    .assistant("Shall I use the deploy skill?")
    .user("yes")
    .tool(
      "read",
      { path: "/skills/deploy/SKILL.md" },
      `${fillerText(1500, "MIDDLE OF THE SKILL")}\n${fillerText(1500)}`,
    );
  for (let step = 0; step < 10; step++) session.tool("bash", { command: `step ${step}` }, fillerText(4000));
  const { pi, model } = await start({ session });
  await pi.send({ type: "compact" });
  await pi.prompt("continue");
  expect(model.turns[0].text).toMatch(/END OF THE REQUEST.*<work_in_hand>.*deploy skill\?.*yes.*MIDDLE OF THE SKILL/s);
});
