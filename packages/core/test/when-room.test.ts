import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decide } from "../src/compaction/when/decide.ts";
import { economyBudget } from "../src/compaction/when/plan.ts";
import { AUTO, decided, stateAfter } from "./decisions.ts";
import { facts } from "./facts.ts";

const entry = (...content) => ({ sourceEntry: { id: "own" }, messages: [{ role: "user", content }] });
const PROMPT = { role: "user", entries: [entry()] };
const ANSWER = { role: "assistant", entries: [entry()] };
const IMAGE = { entries: [entry(), entry({ type: "image", data: "AAAA" })] };

/** The plan for a session whose turns are calls with their results, other than those in `kinds`. */
function planFor({ kinds = {}, ...session }, moment = "manual") {
  const given = facts(session);
  const turns = given.turns.map((turn, index) => ({ ...turn, ...kinds[index] }));
  return decide({ ...given, turns }, undefined, stateAfter(), moment).plan;
}

describe("what the model has not read yet", () => {
  const cutWith = (last, tokens, moment) =>
    planFor({ window: 32_000, sizes: [1000, tokens], kinds: { 1: last } }, moment).cut;

  test("stays when steering has followed it", () => {
    const steered = (reply) => planFor({ sizes: [50_000, 30_000, 100], kinds: { 1: reply, 2: PROMPT } }).cut;
    expect(steered({})).toBe(1);
    expect(steered(ANSWER)).toBe(2);
  });

  test("stays if it is a prompt that a request can carry, where output of that size is set aside", () => {
    expect([cutWith(PROMPT, 28_000), cutWith({}, 28_000), cutWith(PROMPT, 30_000)]).toEqual([1, 2, 2]);
  });

  test("is set aside on a guess at the provider's true window only if it is not a prompt", () => {
    expect([cutWith(PROMPT, 20_000, "overflow"), cutWith({}, 20_000, "overflow")]).toEqual([1, 2]);
  });
});

test("a final answer stays however large it is, until the provider refuses it", () => {
  const session = { window: 32_000, sizes: [1000, 31_000], kinds: { 1: ANSWER } };
  expect([planFor(session).cut, planFor(session, "overflow").cut]).toEqual([1, 2]);
});

describe("after the provider has refused the context", () => {
  test("the next request is well smaller, whatever window the model declares", async () => {
    const sizes = fc.array(fc.integer({ min: 1000, max: 4000 }), { minLength: 3, maxLength: 8 });
    const property = fc.property(sizes, fc.nat(12_000), (sizes, summaryTokens) => {
      const tokens = sizes.reduce((sum, size) => sum + size, 2000 + summaryTokens);
      const { landing } = planFor({ tokens, sizes, summaryTokens }, "overflow");
      expect(landing).toBeLessThan(tokens * 0.85);
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });

  test("every image goes but those of the last turn, since it may have been the bytes", () => {
    expect(planFor({ sizes: Array(10).fill(1000), kinds: { 7: IMAGE, 9: IMAGE } }, "overflow").cut).toBe(8);
  });

  test("the work in hand is carried, unless its images may be the cause", () => {
    const keeps = (imageBytes) =>
      planFor({ tokens: 60_000, task: [{ ids: [], tokens: 2000, turn: 0, imageBytes }] }, "overflow").keepsTask;
    expect([100_000, 5_000_000].map(keeps)).toEqual([true, false]);
  });

  test("a draft that has fallen behind is not made up for by a longer tail", () => {
    const session = { tokens: 110_000, compactor: { drafted: 30 } };
    expect(planFor(session).cut).toBe(30);
    expect(planFor(session, "overflow").cut).toBeGreaterThan(30);
  });
});

describe("short of room", () => {
  test("the budgets that a summary is written to leave room for a reply, however much the user has typed", async () => {
    const property = fc.property(fc.integer({ min: 45_000, max: 60_000 }), fc.nat(20_000), (last, typed) => {
      const sizes = [20_000, last];
      const session = { window: 64_000, sizes, words: { typed, relayed: 0, byEntry: new Map() } };
      const { cut, budget } = planFor(session);
      const kept = sizes.slice(cut).reduce((sum, size) => sum + size, 2000);
      expect(kept + budget.narrative + Math.max(budget.record, budget.recordMax)).toBeLessThanOrEqual(64_000 - 4096);
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });

  test("work in hand that is in the tail is not counted twice", () => {
    const task = [{ ids: [], tokens: 20_000, turn: 1 }];
    expect(planFor({ window: 32_000, sizes: [8000, 20_000], task })).toMatchObject({ cut: 1, keepsTask: true });
  });

  test("large work in hand is carried only on a size that a reply has confirmed", () => {
    const task = [{ ids: [], tokens: 20_000, turn: 0 }];
    const keeps = (source) => planFor({ window: 32_000, sizes: [20_000, 6000, 1000], task, source }).keepsTask;
    expect(["reported", "guessed"].map(keeps)).toEqual([true, false]);
  });
});

describe("an early compaction is not made", () => {
  const early = (session, threshold) =>
    decided({ ...session, compactor: { writes: "after" } }, "turn", { ...AUTO, setting: threshold, threshold });

  test("when it would free next to nothing", () => {
    expect(early({ sizes: [3000, 98_000], piCut: 1 }, 100_000)).toBe("wait too-little");
  });

  test("every few turns, when the work in hand alone nearly reaches the threshold", () => {
    const task = [{ ids: [], tokens: 90_000, turn: 0 }];
    const afterTurns = (count) => early({ sizes: [90_000, ...Array(count).fill(2000)], task }, 100_000);
    expect([20, 25].map(afterTurns)).toEqual(["wait too-little", "compact threshold"]);
  });
});

test("economy shortens the log, and neither the narrative nor the room for the user's words", () => {
  const usual = { narrative: 4000, record: 5600, recordMax: 25_000 };
  const { record, ...rest } = economyBudget(usual);
  expect(record).toBeLessThan(usual.record / 2);
  expect(rest).toEqual({ narrative: 4000, recordMax: 25_000 });
});
