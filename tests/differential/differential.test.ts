import { expect, test } from "vitest";
import { compare, timeline } from "./compare.ts";
import { losses } from "./kept.ts";
import { gaps } from "./narrated.ts";
import { play } from "./play.ts";
import { makeScenario } from "./scenario.ts";
import { falsehoods } from "./stated.ts";

/**
 * Between them: both extensions and each alone, the three APIs, a strict template, one slot and an agent that reads
 * again, with every kind of message and interruption in what gets compacted.
 */
const SUITE = "54,132,141,173,175";

/** `PI_KIT_SEEDS=7,100-150` plays those seeds instead. */
const seeds = (process.env.PI_KIT_SEEDS ?? SUITE).split(",").flatMap((range) => {
  const [first, last = first] = range.split("-").map(Number);
  if (!(last >= first)) throw new Error(`PI_KIT_SEEDS takes seeds and ranges such as 7,100-150, not "${range}".`);
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
});

test.each(seeds)("a random session keeps the five promises (seed %d)", async (seed) => {
  const scenario = makeScenario(seed);
  const plain = await play(scenario, "none");
  const kit = await play(scenario, scenario.kit);

  const story = [JSON.stringify(scenario), "Plain Pi:", timeline(plain), "With the kit:", timeline(kit)].join("\n");
  expect(plain.requests.length, story).toBeGreaterThan(0);
  const faults = [
    ...[losses, falsehoods, gaps].flatMap((check) => check(scenario, kit)),
    ...compare(scenario, plain, kit).map((fault) => `promise 5: ${fault}`),
  ];
  expect(faults, story).toEqual([]);
});
