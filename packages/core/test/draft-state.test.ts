import * as fc from "fast-check";
import { expect, test } from "vitest";
import { NO_DRAFT, nextState } from "../src/compaction/draft-state.ts";

const start = { type: "start", basis: {} };
const written = (text) => ({ type: "written", narrative: { text } });
const failed = { type: "failed", now: 0 };
const stale = { type: "stale", now: 0 };
const run = (...events) => events.reduce(nextState, NO_DRAFT);

test("a failed extension falls back to the draft that it extended", () => {
  expect(run(start, written("first"), start, failed)).toMatchObject({
    phase: "ready",
    narrative: { text: "first" },
    extended: true,
  });
});

test("each failure in a row doubles the rest, and a compaction resets it", () => {
  expect(run(start, failed).restUntil).toBe(120_000);
  expect(run(start, failed, start, failed).restUntil).toBe(240_000);
  expect(run(start, failed, { type: "compacted" })).toEqual(NO_DRAFT);
});

test("one stale draft is replaced at once, a second in a row is not", () => {
  expect(run(start, stale).restUntil).toBe(0);
  expect(run(start, stale, start, written("x"), stale).restUntil).toBeGreaterThan(0);
});

test("a reply that arrives after its draft was dropped is ignored, and nothing follows a shutdown", async () => {
  const others = ["unwanted", "compacted", "shutdown"].map((type) => ({ type }));
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(start, written("x"), failed, stale, ...others)), (events) => {
      expect(run(...events, stale, written("late")).narrative).toBeUndefined();
      expect(run({ type: "shutdown" }, ...events).phase).toBe("closed");
    }),
    { seed: 6 },
  );
});
