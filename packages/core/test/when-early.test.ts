import { describe, expect, test } from "vitest";
import { decide } from "../src/compaction/when/decide.ts";
import { stillHolds } from "../src/compaction/when/decision.ts";
import { nextWake } from "../src/compaction/when/drafting.ts";
import { isSerial } from "../src/compaction/when/machine.ts";
import { AUTO, decided, failed, stateAfter } from "./decisions.ts";
import { facts, NOW, PRICES } from "./facts.ts";

const ECONOMY = { ...AUTO, setting: "economy" };
const OVER = { tokens: 110_000 };
const READY = { ...OVER, compactor: { drafted: 54 } };
const LOCAL = { writes: "idle" };
const times = (count, ...events) => Array(count).fill(events).flat();
const written = (writing, paidFor = true) => [
  { event: "started", writing },
  { event: "stopped", paidFor },
];
/** One message of the user's, in the turn with this index. */
const typedIn = (turn, typed) => ({ typed, relayed: 0, byEntry: new Map([[`t${turn}a`, { typed, relayed: 0 }]]) });

describe("more words than a record holds", () => {
  const wordy = { ...READY, words: typedIn(0, 30_000) };

  test("stop an early compaction under auto, and under no other setting", () => {
    expect(decided(wordy, "settle", AUTO)).toBe("wait words");
    for (const setting of ["economy", 100_000])
      expect(decided(wordy, "settle", { ...AUTO, setting })).toBe("compact threshold");
  });

  test("stop nothing while they stay in the tail or in the work in hand", () => {
    expect(decided({ ...READY, words: typedIn(53, 30_000) }, "settle", AUTO)).toBe("compact threshold");
    const task = [{ ids: ["t0a"], tokens: 30_000, turn: 0 }];
    expect(decided({ ...wordy, task }, "turn", AUTO)).toBe("compact threshold");
  });

  test("leave the next narrative to be paid for near the limit", () => {
    const { action, dueAt } = decide(facts({ tokens: 96_000, words: wordy.words }), AUTO, stateAfter(), "turn");
    expect({ action, dueAt }).toEqual({ action: "wait", dueAt: facts(wordy).limit });
  });
});

describe("an early compaction", () => {
  test("by Pi's summarizer is not held up by work in hand that is short or stays in the tail", () => {
    for (const part of [{ turn: 0, minor: true }, { turn: 53 }]) {
      const task = [{ ids: [], tokens: 200, ...part }];
      expect(decided({ ...OVER, compactor: false, task }, "turn", AUTO)).toBe("compact threshold");
    }
  });

  test("cuts no turn that its narrative has not read", () => {
    const { action, plan } = decide(facts({ ...OVER, compactor: { drafted: 30 } }), AUTO, stateAfter(), "turn");
    expect([action, plan.cut]).toEqual(["compact", 30]);
  });

  test("uses a finished narrative although a later one has failed", () => {
    expect(decided(READY, "turn", AUTO, [failed("summary")])).toBe("compact threshold");
  });

  test("does not start between turns once the user has pressed Esc", () => {
    expect(decided(READY, "turn", AUTO, [{ event: "halted" }])).toBe("wait next-prompt");
  });

  test("keeps the tail that the user has set under auto, and the shortest under economy", () => {
    const cut = (policy, tailIsSet) => decide(facts({ ...READY, tailIsSet }), policy, stateAfter(), "turn").plan.cut;
    expect(cut(AUTO, true)).toBe(cut({ ...AUTO, setting: 100_000 }, true));
    expect(cut(AUTO, false)).toBeGreaterThan(cut(AUTO, true));
    expect(cut(ECONOMY, true)).toBeGreaterThan(cut(AUTO, false));
  });
});

describe("a narrative in the background", () => {
  const covers = (session, moment) => decide(facts(session), AUTO, stateAfter(), moment).plan.cut;

  test("also covers the turns that a run will push out of the tail meanwhile, but never the last", () => {
    expect(covers(OVER, "turn")).toBeGreaterThan(covers(OVER, "idle"));
    expect(covers(OVER, "turn")).toBeLessThan(facts(OVER).turns.length);
  });

  test("that catches up with a compaction leaves out the turns that are still in the context", () => {
    expect(covers({ tokens: 60_000, compactor: { owed: true } }, "turn")).toBe(0);
  });

  test("is not tried for ever to catch up, nor at all with narratives off", () => {
    const owed = (writes, events) =>
      decided({ tokens: 30_000, compactor: { owed: true, writes } }, "idle", AUTO, events);
    expect(owed("ahead", times(3, ...written("catch-up")))).toBe("wait below");
    expect(owed("never", [])).toBe("wait below");
  });

  test("that cost nothing does not count as wasted", () => {
    expect(decided(OVER, "turn", AUTO, times(3, ...written("draft", false)))).toBe("draft threshold");
  });

  test("needs a longer print run each time that Pi's exit has cut one off, compaction or not", () => {
    const cutOff = [failed("interrupted"), { event: "compacted" }];
    const after = (replies) =>
      decided({ ...OVER, interactive: false }, "turn", AUTO, [...cutOff, ...times(replies, { event: "replied" })]);
    expect([12, 24].map(after)).toEqual(["wait short-run", "draft threshold"]);
  });

  test("does not take a local model from a prompt, unless that would have to wait for it anyway", () => {
    expect(decided({ ...OVER, compactor: LOCAL }, "prompt", AUTO)).toBe("wait model-busy");
    expect(decided({ tokens: 186_000, compactor: LOCAL }, "idle", AUTO, [{ event: "typing" }])).toBe("draft limit");
  });

  test("on a local model waits out the user's longest short pause, from the second until one is finished", () => {
    const pause = (seconds) => [
      { event: "settled", at: NOW - 3_600_000 },
      { event: "cut-short", at: NOW - 3_600_000 + seconds * 1000 },
    ];
    const idleFor = (seconds, ...events) =>
      decided({ ...OVER, compactor: LOCAL }, "idle", AUTO, [...events, { event: "settled", at: NOW - seconds * 1000 }]);
    const twice = [...pause(5), ...pause(30)];
    expect(idleFor(1, ...pause(30))).toBe("draft threshold");
    expect(idleFor(30, ...twice, ...written("draft", false))).toBe("wait pause");
    expect(idleFor(90, ...twice)).toBe("draft threshold");
    expect(idleFor(1, ...twice, ...written("draft"))).toBe("draft threshold");
  });

  test("is not written ahead of a threshold that cannot be acted on inside a run", () => {
    const settleOnly = { ...AUTO, midRun: false };
    expect(decided({ tokens: 96_000 }, "turn", settleOnly)).toBe("wait below");
    expect(decided({ tokens: 96_000 }, "settle", settleOnly)).toBe("draft ahead");
  });

  test("starts sooner below a price tier, unless the user has chosen the threshold", () => {
    const cost = { ...PRICES, tiers: [{ ...PRICES, inputTokensAbove: 110_000 }] };
    const tiered = { tokens: 87_000, billing: { ...facts(OVER).billing, cost } };
    expect(decided(tiered, "turn", AUTO)).toBe("draft ahead");
    expect(decided(tiered, "turn", { ...AUTO, setting: 100_000 })).toBe("wait below");
  });
});

test("a compaction pays sooner when its narrative is cheaper, and soonest when none has to be written", () => {
  const requestsUntilItPays = (compactor) =>
    [...Array(40).keys()].find((count) => {
      const requests = times(count, { tokens: 70_000, missed: 0 });
      return decided({ tokens: 70_000, requests, compactor }, "turn", ECONOMY).endsWith("pays");
    });
  const cheap = requestsUntilItPays({ cost: { input: 1, output: 5 } });
  expect(cheap).toBeLessThan(requestsUntilItPays({}));
  expect(cheap).toBeGreaterThan(requestsUntilItPays({ writes: "never" }));
});

test("an idle session is not woken for what time cannot change", () => {
  const wake = (session, policy = AUTO, events = []) => {
    const [given, state] = [facts(session), stateAfter(events)];
    return nextWake(given, state, decide(given, policy, state, "idle"));
  };
  expect(wake({ tokens: 50_000, cold: true })).toBeUndefined();
  expect(wake({ tokens: 50_000, compactor: false })).toBeUndefined();
  expect(wake(OVER, { ...AUTO, hold: "off" })).toBeUndefined();
});

test("a provider is taken to serve one request at a time only after two collisions in a row", () => {
  const serial = (...events) => isSerial(stateAfter(events.map((event) => ({ event }))));
  expect(serial("collided", "collided")).toBe(true);
  expect(serial("collided", "shared", "collided")).toBe(false);
});

describe("a decision to wait", () => {
  const viewAt = (session, policy = AUTO) => {
    const seen = facts({ source: "reported", ...session });
    return { facts: seen, policy, decision: decide(seen, policy, stateAfter(), "turn") };
  };

  test("serves several turns far from the threshold, and fewer near it", () => {
    expect(stillHolds(viewAt({ tokens: 40_000 }), 42_000)).toBe(true);
    expect(stillHolds(viewAt({ tokens: 40_000 }), 44_000)).toBe(false);
    expect(stillHolds(viewAt({ tokens: 80_000 }), 82_000)).toBe(false);
  });

  test("is made anew after the context has shrunk, when its size was a guess, while a narrative is owed, and under economy", () => {
    const owing = viewAt({ tokens: 40_000 });
    owing.facts.compactor.owed = true;
    expect(stillHolds(owing, 40_001)).toBe(false);
    expect(stillHolds(viewAt({ tokens: 40_000 }), 30_000)).toBe(false);
    expect(stillHolds(viewAt({ tokens: 40_000, source: "guessed" }), 40_001)).toBe(false);
    expect(stillHolds(viewAt({ tokens: 40_000 }, ECONOMY), 40_001)).toBe(false);
  });
});
