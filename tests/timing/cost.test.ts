import { toolLoop } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";
import { cards, paced, say, start, written } from "../kit.ts";

const peak = (model) => Math.max(...model.turns.map(({ inputTokens }) => inputTokens));

test("on a model that costs more above 100K, the default stays under that", async () => {
  const tiers = [{ inputTokensAbove: 100_000, input: 15, output: 75, cacheRead: 1.5, cacheWrite: 18.75 }];
  const { pi, model } = await start({ models: [{ id: "main", contextWindow: 1_000_000, cost: { tiers } }] });
  model.onTurn(paced(pi, toolLoop({ calls: 20, tokens: 6000 })));
  await pi.prompt("go");
  expect(peak(model)).toBeLessThan(100_000);
  expect(await say(pi, "/auto-compact")).toContain("Threshold: 90K (auto, default)");
});

test.each([
  ["auto", [{ paid: true, midRun: false }]],
  ["economy", expect.arrayContaining([expect.objectContaining({ paid: true, midRun: true })])],
  ["400k", []],
])("in a window of 1M, %s compacts for the sake of cost where it should", async (threshold, expected) => {
  const { pi, model } = await start({ window: 1_000_000, config: { autoCompact: { threshold } } });
  model.onTurn(paced(pi, toolLoop({ calls: 30, tokens: 4000 })));
  await pi.prompt("go");
  await written(pi);
  await pi.prompt("next");
  await written(pi);
  await pi.prompt("and the next");
  expect(await cards(pi)).toMatchObject(expected);
});

test("a session that is resumed with a cold cache is compacted where that pays", async () => {
  const { pi, model } = await start({ window: 1_000_000, tokens: 150_000 });
  await pi.prompt("good morning");
  await written(pi);
  await pi.prompt("next");
  expect(model.turns[1].inputTokens).toBeLessThan(35_000);
  expect(await cards(pi)).toMatchObject([{ paid: true }]);

  const small = await start({ window: 1_000_000, tokens: 80_000 });
  await small.pi.prompt("good morning");
  expect(small.model.summaries).toEqual([]);
});
