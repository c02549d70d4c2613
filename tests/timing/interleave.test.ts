import { fillerText, readSession, toolLoop } from "@pi-compact-kit/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { billed, expectClean, narrative, sandbox } from "../kit.ts";

const ACTIONS = [
  "prompt",
  "prompt",
  "prompt",
  "loop",
  "loop",
  "loop",
  "loop",
  "escape",
  "escape",
  "tree",
  "reload",
  "model",
  "compact",
  "new",
];
const FAULTS = [
  { status: 500 },
  { status: 400 },
  { fault: "empty" },
  { fault: "cut", text: "half" },
  { text: "long", stopReason: "length" },
];
const models = [
  { id: "main", contextWindow: 64_000 },
  { id: "small", contextWindow: 32_000 },
];

// The server cannot know whether a reply reached Pi before an abort did, so this reports what Pi received.
const METER = `export default (pi) => pi.on("session_start", (_event, { modelRegistry: registry }) => {
  if (Object.hasOwn(registry, "streamSimple")) return;
  const original = registry.streamSimple.bind(registry);
  registry.streamSimple = (...args) => {
    const stream = original(...args);
    stream.result().then(({ usage }) => console.error("received", usage.input));
    return stream;
  };
});`;

test.each([1, 2, 3])(
  "prompts, tool loops, Esc, /tree, /new, /reload, switches and faults interleave safely (seed %d)",
  async (seed) => {
    const dice = await fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 2000 });
    const roll = (sides) => dice.pop() % sides;
    const summaryDice = dice.splice(0, 1000);
    const box = await sandbox({ models });
    const { model } = box;
    const pi = await box.rpc({ extensions: [box.writeExtension("meter", METER)] });
    model.onSummary(({ index }) => {
      const die = summaryDice[index];
      return { delayMs: die % 80, ...(die % 4 === 0 ? FAULTS[die % FAULTS.length] : { text: narrative(index) }) };
    });

    const sent = [];
    const prompt = (replies) => {
      sent.push(`prompt ${sent.length}`);
      model.onTurn(replies);
      return pi.prompt(sent.at(-1));
    };
    const act = {
      prompt: () => prompt([fillerText(500 + roll(3000))]),
      loop: () => prompt(toolLoop({ calls: 1 + roll(8), tokens: 500 + roll(4000) })),
      escape: () =>
        prompt([
          ...toolLoop({ calls: roll(4), tokens: 3000 }).slice(0, -1),
          () => pi.send({ type: "abort" }).then(() => "late"),
        ]),
      async tree() {
        const answers = (await pi.branch()).filter(({ message }) => message?.stopReason === "stop").slice(-4);
        if (answers.length > 0) await pi.navigate(answers[roll(answers.length)].id);
      },
      reload: () => pi.reload(),
      model: () => pi.send({ type: "set_model", provider: "loopback", modelId: models[roll(2)].id }),
      compact: () =>
        pi
          .send({ type: "compact" })
          .catch((error) => expect(error.message).toMatch(/cancelled|Nothing to compact|Already/)),
      new: () => (roll(2) ? pi.send({ type: "new_session" }) : pi.prompt("/auto-compact on")),
    };
    for (let step = 0; step < 45; step++) await act[ACTIONS[roll(ACTIONS.length)]]();
    expect(await pi.close()).toBe(0);

    const entries = box.sessionFiles().flatMap(readSession);
    const prompts = entries
      .filter(({ message }) => message?.role === "user")
      .map(({ message }) => message.content[0].text);
    expect(prompts.sort()).toEqual(sent.toSorted());
    for (const text of sent) expect(model.turns.some(({ messages }) => messages.at(-1).text === text)).toBe(true);
    expect(entries.filter(({ type }) => type === "compaction").length).toBeGreaterThan(2);
    expectClean(pi, model);

    // After a rejection Pi's own summarizer may write, and that does not pass the meter.
    const counted = billed(entries.filter(({ type, fromHook }) => type === "usage" || fromHook));
    const received = [...pi.stderr.matchAll(/^received (\d+)$/gm)].reduce((sum, [, input]) => sum + Number(input), 0);
    expect(received).toBeGreaterThan(0);
    // A request that broke off before it reported anything is counted as an estimate.
    const estimated = billed(entries.filter(({ note }) => note === "estimated"));
    expect(counted.input - estimated.input).toBeLessThanOrEqual(received);
    expect(counted.input).toBeGreaterThanOrEqual(received);
    expect(received).toBeLessThanOrEqual(billed(model.summaries).input);
  },
);
