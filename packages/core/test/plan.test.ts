import { buildSessionProjection, findCutPoint } from "@earendil-works/pi-coding-agent";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { ratesAt } from "../src/compaction/context/billing.ts";
import { createEstimate, predictPiCut, tokensOf, toTurns } from "../src/compaction/context/turns.ts";
import { capNarrative } from "../src/compaction/summary/cap.ts";
import { draftPoint, planCompaction } from "../src/compaction/when/plan.ts";
import { countTokens } from "../src/transcript/text.ts";
import { branches } from "./arbitrary-session.ts";
import { facts, PRICES } from "./facts.ts";

const messagesOf = (entries) => entries.flatMap(({ messages }) => messages);
const plan = (session, aim = {}) => {
  const given = facts(session);
  const made = planCompaction(given, {
    trigger: given.limit,
    tailTokens: 20_000,
    budget: given.compactor.budget,
    ...aim,
  });
  return { ...made, tail: tokensOf(given.turns.slice(made.cut)) };
};

test.each([
  [200_000, 2000, { limit: 183_616, full: 194_404, budget: { narrative: 4000, record: 5600, recordMax: 25_700 } }],
  [64_000, 2000, { limit: 47_616, full: 58_404, budget: { narrative: 4000, record: 3200, recordMax: 7360 } }],
  [32_000, 2000, { limit: 22_000, full: 26_404, budget: { narrative: 2666, record: 1600, recordMax: 3680 } }],
  [32_000, 24_500, { limit: 26_404, full: 26_404, budget: { narrative: 380, record: 380, recordMax: 3680 } }],
  [16_000, 2000, { limit: 10_404, full: 10_404, budget: { narrative: 1333, record: 800, recordMax: 1840 } }],
  [0, 2000, { limit: Infinity, full: Infinity, budget: { narrative: 4000, record: 5600, recordMax: 23_700 } }],
])("a window of %d with %d fixed tokens has its limits and budgets", (window, fixedTokens, expected) => {
  const { limit, full, compactor } = facts({ window, fixedTokens, sizes: [] });
  expect({ limit, full, budget: compactor.budget }).toEqual(expected);
});

test("the tail is Pi's where there is room, and shrinks to land well under the trigger", () => {
  expect(plan({ tokens: 110_000 }, { trigger: 100_000 })).toMatchObject({
    tail: 20_000,
    landing: 31_600,
    frees: 78_400,
  });
  expect(plan({ tokens: 44_000 }, { trigger: 40_000 })).toMatchObject({ tail: 12_000, landing: 23_600 });
  expect(plan({ tokens: 60_000 }, { overflow: true, tailTokens: 50_000 }).tail).toBe(28_000);
});

test("short of room, the summary shrinks before the last turn is set aside", () => {
  expect(plan({ window: 32_000, sizes: [12_000, 22_000] })).toMatchObject({ tail: 22_000, landing: 26_404 });
  expect(plan({ window: 32_000, sizes: [12_000, 27_000] })).toMatchObject({ tail: 0, cut: 2 });
});

test("an author's cut is used, unless it is no turn or would leave the window full", () => {
  expect([30, 1, -1, 1.5].map((index) => plan({ tokens: 182_000 }, { cut: () => index }).cut)).toEqual([
    30, 80, 80, 80,
  ]);
});

test("a draft starts earlier when the context grows fast, within bounds", () => {
  const point = (size) => draftPoint(facts({ sizes: Array(20).fill(size) }), 100_000);
  expect([100, 1500, 9000].map(point)).toEqual([95_000, 91_000, 85_000]);
});

test("a price tier reprices the whole request", () => {
  const cost = { ...PRICES, tiers: [{ ...PRICES, inputTokensAbove: 100_000, cacheRead: 1.5, cacheWrite: 0 }] };
  expect(ratesAt(cost, 100_000).read * 1e6).toBeCloseTo(0.3);
  expect(ratesAt(cost, 100_001)).toMatchObject({ read: 1.5e-6, write: 3e-6 });
});

test("any plan leaves room for a reply", async () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 40_000 }), { minLength: 2, maxLength: 30 });
  await fc.assert(
    fc.property(sizes, fc.integer({ min: 16_000, max: 200_000 }), fc.nat(60_000), (sizes, window, task) => {
      const made = plan({ window, sizes: [task, ...sizes], task: [{ ids: ["t0"], tokens: task, turn: 0 }] });
      expect(made.landing).toBeLessThanOrEqual(window - 4096);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("no turn holds a call without its results, or a result without its call", async () => {
  await fc.assert(
    fc.property(branches, (branch) => {
      for (const { entries } of toTurns(buildSessionProjection(branch).entries, createEstimate())) {
        const messages = messagesOf(entries);
        const calls = messages.flatMap((m) =>
          m.role === "assistant" ? m.content.filter((b) => b.type === "toolCall") : [],
        );
        expect(messages.filter((m) => m.role === "toolResult").map((m) => m.toolCallId)).toEqual(
          calls.map(({ id }) => id),
        );
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("Pi's cut is predicted", async () => {
  await fc.assert(
    fc.property(branches, fc.integer({ min: 1, max: 30_000 }), (all, keep) => {
      const branch = all.filter(({ type }) => type !== "compaction" && type !== "context_edit");
      const linked = branch.map((entry, index) => ({ ...entry, parentId: branch[index - 1]?.id ?? null }));
      const { entries } = buildSessionProjection(linked);
      const estimate = createEstimate();
      const turns = toTurns(entries, estimate);
      const kept = turns.slice(predictPiCut(turns, keep, estimate)).flatMap((turn) => turn.entries);
      const pi = findCutPoint(linked, 0, linked.length, keep).firstKeptEntryIndex;
      expect(messagesOf(kept).length).toBe(messagesOf(entries.slice(pi)).length);
    }),
    { seed: 2, numRuns: 300 },
  );
});

test("a narrative is held to its cap, and its longest section gives way first", async () => {
  const bullets = Array.from({ length: 100 }, (_, index) => `- fact number ${index} of the work`).join("\n");
  const capped = capNarrative(`## Aim\n- ship it\n## Done\n${bullets}\n## Open\n- the tests`, 400);
  expect(capped).toMatch(
    /^## Aim\n- ship it\n## Done\n- fact number \d\d.*number 99 of the work\n## Open\n- the tests$/s,
  );
  const line = fc.oneof(fc.constant("## Heading"), fc.string({ unit: "grapheme", maxLength: 400, size: "max" }));
  await fc.assert(
    fc.property(fc.array(line, { maxLength: 30 }), fc.nat(1000), (lines, cap) => {
      expect(countTokens(capNarrative(lines.join("\n"), cap))).toBeLessThanOrEqual(cap);
    }),
    { seed: 3, numRuns: 200 },
  );
});
