import { describe, expect, test } from "vitest";
import { statedWindow } from "../src/compaction/context/overflow.ts";
import { decide } from "../src/compaction/when/decide.ts";
import { nextWake } from "../src/compaction/when/drafting.ts";
import { cooldownEnd, FRESH, nextState } from "../src/compaction/when/machine.ts";
import { thresholdTokens } from "../src/compaction/when/threshold.ts";
import { facts, NOW } from "./facts.ts";

const AUTO = { setting: "auto", threshold: 100_000, midRun: true };
const WIDE = { ...AUTO, threshold: 400_000 };
const ECONOMY = { ...AUTO, setting: "economy" };
const failed = (kind, at = NOW) => ({ event: "failed", kind, cause: "why", model: "a/main", at });
const paidFor = (writing) => [
  { event: "started", writing },
  { event: "stopped", paidFor: true },
];
const WORKING = nextState(FRESH, { event: "prompted" });
const HALTED = { event: "halted" };
const replies = (count) => Array(count).fill({ event: "replied" });
const cutShort = (at) => [
  { event: "settled", at: at - 2000 },
  { event: "cut-short", at },
];
const compacted = (trigger) => ({ event: "compacted", trigger });
const refusal = (errorMessage) => ({ stopReason: "error", errorMessage });
const rent = (count, tokens) => Array(count).fill({ tokens, missed: 0 });

const READY = { drafted: 45 };
const OVER = { tokens: 110_000 };
const LONG = { tokens: 150_000, window: 1_000_000, requests: rent(20, 140_000) };
const TIERED = { requests: [], cost: { tiers: [{ inputTokensAbove: 110_000 }] } };
const FULL = { tokens: 186_000 };
const LOCAL = { writes: "idle", local: true };
const SMALL = { ...AUTO, threshold: 32_000 };
const AGAIN = { ...OVER, summary: { entry: { tokensBefore: 100_000 } }, requests: rent(1, 25_000), refetched: 40_000 };
const PAST_LIMIT = { ...AGAIN, tokens: 186_000, summaryTokens: 9000, compactor: { drafted: 90 } };
const JUST_OVER = { tokens: 26_000, window: 48_000, compactor: { writes: "after" } };
const JUST_UNDER = { ...AUTO, threshold: 24_000 };
const SPEC = [{ ids: ["t0"], tokens: 2000, turn: 0 }];

test.each([
  // given, the session, the policy, what has happened, the moment, the decision
  ["a small context", { tokens: 50_000 }, AUTO, [], "turn", "wait below"],
  ["the threshold itself", { tokens: 100_000, compactor: false }, AUTO, [], "settle", "wait below"],
  ["a context near the threshold", { tokens: 96_000 }, AUTO, [], "turn", "draft ahead"],
  ["the same, only opened", { tokens: 96_000 }, AUTO, [], "idle", "wait below"],
  ["the same in print mode", { tokens: 96_000, interactive: false }, AUTO, [], "turn", "wait below"],
  ["the same on a local model", { tokens: 96_000, compactor: { writes: "idle" } }, AUTO, [], "settle", "wait below"],
  ["a context near the limit, with no policy", { tokens: 170_000 }, undefined, [], "turn", "draft ahead"],
  ["the threshold passed", OVER, AUTO, [], "turn", "draft threshold"],
  ["the same, just resumed", OVER, AUTO, [], "idle", "draft threshold"],
  ["a draft in flight", OVER, AUTO, [{ event: "started", writing: "draft" }], "prompt", "wait writing"],
  [
    "the same at a price tier",
    { ...OVER, billing: TIERED },
    AUTO,
    [{ event: "started", writing: "draft" }],
    "turn",
    "wait writing",
  ],
  ["a finished draft", { ...OVER, compactor: READY }, AUTO, [], "turn", "compact threshold"],
  ["a draft that is far behind", { ...OVER, compactor: { drafted: 5 } }, AUTO, [], "turn", "draft threshold"],
  ["one that covers most of the cut", { ...OVER, compactor: { drafted: 30 } }, AUTO, [], "turn", "compact threshold"],
  ["one that covers half", { tokens: 170_000, compactor: { drafted: 42 } }, AUTO, [], "turn", "draft threshold"],
  ["drafts that came to nothing", OVER, AUTO, Array(3).fill(paidFor("draft")).flat(), "turn", "wait wasted"],
  ["a session that is only looked at", OVER, AUTO, [HALTED], "idle", "wait next-prompt"],
  ["the same once a prompt is typed", OVER, AUTO, [HALTED, { event: "typing" }], "idle", "draft threshold"],
  ["the same on a local model", { ...OVER, compactor: LOCAL }, AUTO, [{ event: "typing" }], "idle", "wait model-busy"],
  ["Esc or a handoff", { ...OVER, compactor: READY }, AUTO, [HALTED], "settle", "wait next-prompt"],
  ["a compaction that we have asked for", FULL, AUTO, [{ event: "asked" }], "turn", "wait asked"],
  ["a session that another process has taken", OVER, AUTO, [{ event: "held" }], "idle", "wait other-process"],
  ["a draft that has just given way", OVER, AUTO, [{ event: "yielded" }], "turn", "wait model-busy"],
  ["an agent that fetches again what was removed", AGAIN, AUTO, [], "turn", "wait refetch"],
  ["the same in a later run", AGAIN, AUTO, [{ event: "settled", at: 1 }], "prompt", "wait refetch"],
  ["one that fetches a little", { ...AGAIN, refetched: 9000 }, AUTO, [], "turn", "draft threshold"],
  ["files that pass the limit only beside our summary", PAST_LIMIT, undefined, [], "limit", "wait refetch"],
  [
    "or beside the work in hand",
    { ...PAST_LIMIT, summaryTokens: 2000, carriedTask: SPEC },
    undefined,
    [],
    "limit",
    "wait refetch",
  ],
  ["a threshold just above Pi's tail", JUST_OVER, JUST_UNDER, [], "turn", "compact threshold"],
  [
    "the same once another extension's summary wins",
    JUST_OVER,
    JUST_UNDER,
    [{ event: "compacted", outranked: true }],
    "turn",
    "wait too-little",
  ],
  ["files that pass the limit anyway", { ...PAST_LIMIT, summaryTokens: 2000 }, undefined, [], "limit", "compact limit"],
  [
    "a local 64K, past the threshold",
    { tokens: 34_000, window: 64_000, compactor: LOCAL },
    SMALL,
    [],
    "settle",
    "wait below",
  ],
  ["the same near the limit", { tokens: 44_000, window: 64_000, compactor: LOCAL }, SMALL, [], "settle", "draft ahead"],
  [
    "a user who is always back too soon",
    { ...OVER, compactor: LOCAL },
    AUTO,
    [...cutShort(1), ...cutShort(NOW)],
    "idle",
    "wait pause",
  ],
  ["a short print run", { ...OVER, interactive: false }, AUTO, replies(5), "turn", "wait short-run"],
  ["a long one", { ...OVER, interactive: false }, AUTO, replies(12), "turn", "draft threshold"],
  ["the limit on a local model", { ...FULL, compactor: LOCAL }, AUTO, [], "turn", "compact limit, waiting"],
  ["an overflow there", { ...OVER, compactor: LOCAL }, AUTO, [], "overflow", "compact overflow, waiting"],
  ["the limit in print mode", { ...FULL, interactive: false }, AUTO, [], "limit", "compact limit, waiting"],
  [
    "the limit with no background writing",
    { ...FULL, compactor: { writes: "after" } },
    AUTO,
    [],
    "turn",
    "compact limit",
  ],
  ["no narratives", { ...OVER, compactor: { writes: "never" } }, AUTO, [], "turn", "compact threshold"],
  ["no background writing", { ...OVER, compactor: { writes: "after" } }, AUTO, [], "turn", "compact threshold"],
  ["a model that the run needs", { ...OVER, compactor: { writes: "idle" } }, AUTO, [], "turn", "wait model-busy"],
  ["the same once it has settled", { ...OVER, compactor: { writes: "idle" } }, AUTO, [], "settle", "draft threshold"],
  ["print mode about to exit", { ...OVER, interactive: false }, AUTO, [], "settle", "wait next-run"],
  ["Pi's summarizer, mid-run", { ...OVER, compactor: false }, AUTO, [], "turn", "compact threshold"],
  ["Pi's summarizer and a waiting prompt", { ...OVER, compactor: false }, AUTO, [], "prompt", "wait next-run"],
  ["Pi's summarizer and a spec in hand", { ...OVER, compactor: false, task: SPEC }, AUTO, [], "turn", "wait task"],
  ["a spec that we can carry", { ...OVER, compactor: READY, task: SPEC }, AUTO, [], "turn", "compact threshold"],
  ["midRun off", { ...OVER, compactor: READY }, { ...AUTO, midRun: false }, [], "turn", "wait mid-run"],
  ["a Pi that ignored us mid-run", { ...OVER, compactor: READY }, AUTO, [{ event: "ignored" }], "turn", "wait mid-run"],
  ["the same at settle", { ...OVER, compactor: READY }, AUTO, [{ event: "ignored" }], "settle", "compact threshold"],
  ["a hold", OVER, { ...AUTO, hold: "off" }, [], "settle", "wait off"],
  ["Pi's compaction off", { tokens: 198_000, enabled: false }, AUTO, [], "turn", "wait pi-disabled"],
  ["the same, asked by the user", { ...OVER, enabled: false }, AUTO, [], "manual", "compact manual"],
  ["a history under Pi's tail", { tokens: 18_000 }, { ...AUTO, threshold: 15_000 }, [], "turn", "wait too-little"],
  ["a huge system prompt", { tokens: 128_000, fixedTokens: 100_000 }, AUTO, [], "turn", "wait too-little"],
  ["a failed narrative", OVER, AUTO, [failed("summary")], "turn", "wait cooldown"],
  ["the same, two minutes on", OVER, AUTO, [failed("summary", NOW - 120_000)], "turn", "draft threshold"],
  ["a veto", { ...OVER, compactor: READY }, AUTO, [failed("refused")], "turn", "wait cooldown"],
  ["the limit, with no narrative", { tokens: 186_000 }, AUTO, [failed("summary")], "turn", "compact limit"],
  ["the limit, although off", { tokens: 186_000 }, { ...AUTO, hold: "off" }, [], "limit", "compact limit"],
  ["the limit, just resumed", { tokens: 186_000 }, AUTO, [], "idle", "draft limit"],
  ["a full window that Pi cannot cut", { tokens: 12_000, window: 16_000 }, undefined, [], "turn", "compact limit"],
  ["an overflow", { tokens: 50_000 }, AUTO, [], "overflow", "compact overflow"],
  ["a narrative that is owed", { tokens: 30_000, compactor: { owed: true } }, AUTO, [], "idle", "draft catch-up"],
  [
    "the same as print mode ends",
    { tokens: 30_000, interactive: false, compactor: { owed: true } },
    AUTO,
    [],
    "settle",
    "wait next-run",
  ],
  ["much rent paid, between runs", LONG, WIDE, [], "settle", "draft pays"],
  ["the same inside a run", LONG, WIDE, [], "turn", "wait mid-run"],
  ["the same with an exact threshold", LONG, { ...WIDE, setting: 400_000 }, [], "settle", "wait below"],
  ["the same without custom-compaction", { ...LONG, compactor: false }, WIDE, [], "settle", "wait below"],
  [
    "the same on a model with no prices",
    { ...LONG, billing: { requests: LONG.requests, coldAt: 0 } },
    WIDE,
    [],
    "settle",
    "wait below",
  ],
  ["the same in a session that has cost little", { ...LONG, spent: 3 }, WIDE, [], "settle", "wait next-prompt"],
  ["the same at its next prompt", { ...LONG, spent: 3 }, WIDE, [], "prompt", "draft pays"],
  ["the same as that is typed", { ...LONG, spent: 3 }, WIDE, [{ event: "typing" }], "idle", "draft pays"],
  ["little rent paid", { ...LONG, requests: rent(2, 140_000) }, WIDE, [], "settle", "wait below"],
  ["the same with a cold cache", { ...LONG, requests: rent(2, 140_000), cold: true }, WIDE, [], "idle", "draft pays"],
  ["much rent paid under 100K", { tokens: 70_000, requests: rent(60, 60_000) }, AUTO, [], "settle", "wait below"],
  [
    "the same with economy, inside a run",
    { tokens: 70_000, requests: rent(60, 60_000) },
    ECONOMY,
    [],
    "turn",
    "draft pays",
  ],
])("%s", (_given, session, policy, events, moment, expected) => {
  const { action, reason, waits } = decide(facts(session), policy, events.reduce(nextState, WORKING), moment);
  expect(`${action} ${reason}${waits ? ", waiting" : ""}`).toBe(expected);
});

test("Pi's summarizer writes only at the limit, and only while our requests are the ones being rejected", () => {
  const byPi = (kind, moment) => decide(facts({ tokens: 186_000 }), AUTO, nextState(FRESH, failed(kind)), moment).byPi;
  expect([byPi("rejected", "limit"), byPi("summary", "limit"), byPi("refused", "limit")]).toEqual([true, false, false]);
  expect(byPi("rejected", "overflow")).toBe(false);
});

test("an idle session is looked at again when its cache expires or a cooldown ends, but not all night", () => {
  const wake = (session, events) => {
    const state = events.reduce(nextState, WORKING);
    return nextWake(facts(session), state, decide(facts(session), AUTO, state, "idle"));
  };
  expect(wake({ tokens: 50_000 }, [])).toBe(NOW + 300_000);
  expect(wake(OVER, [failed("summary")])).toBe(NOW + 120_000);
  expect(wake(OVER, Array(4).fill(failed("summary")))).toBeUndefined();
});

test("/compact ends the hold of an undo, and a full window does not", () => {
  const undone = (trigger) => [{ event: "undone" }, compacted(trigger)].reduce(nextState, FRESH).session.undone;
  expect([undone("manual"), undone("threshold")]).toEqual([false, true]);
});

test.each([
  "400 This model's maximum context length is 32768 tokens. However, you requested 41000 tokens (25000 in the messages)",
  "400 request (40123 tokens) exceeds the available context size (32768 tokens), try increasing it",
  '{"message":"the request exceeds the available context size","n_prompt_tokens":40123,"n_ctx":32768}',
  "prompt is too long: 40123 tokens > 32768 maximum",
  "The input token count (40123) exceeds the maximum number of tokens allowed (32768)",
  "Input length (40123) exceeds model's maximum context length (32,768).",
  "This model's maximum prompt length is 32768 but the request contains 40123 tokens",
  "Prompt contains 40123 tokens, too large for model with 32768 maximum context length",
  "prompt token count of 40123 exceeds the limit of 32768",
])("the window is read from: %s", (error) => expect(statedWindow(refusal(error))).toBe(32_768));

test("an error that names no window teaches none", () => {
  expect(statedWindow(refusal("prompt too long; exceeded max context length by 7355 tokens"))).toBeUndefined();
});

describe("the cooldown", () => {
  const minutes = (events, model = "a/main", recoveredAt = 0) =>
    Math.max(0, cooldownEnd(events.reduce(nextState, FRESH), model, recoveredAt) - NOW) / 60_000;

  test("doubles from two minutes up to thirty, and the first interruption has none", () => {
    expect([1, 2, 3, 5, 9].map((count) => minutes(Array(count).fill(failed("summary"))))).toEqual([2, 4, 8, 30, 30]);
    expect([1, 2].map((count) => minutes(Array(count).fill(failed("interrupted"))))).toEqual([0, 2]);
  });

  test("ends with a compaction, a narrative, `on`, another model or the end of an outage", () => {
    for (const event of [{ event: "compacted" }, { event: "recovered" }, { event: "enabled", enabled: true }])
      expect(minutes([failed("summary"), event])).toBe(0);
    expect(minutes([failed("summary")], "a/other")).toBe(0);
    expect(minutes([failed("summary")], "a/main", NOW + 1)).toBe(0);
    expect(minutes([failed("refused")], "a/main", NOW + 1)).toBe(2);
  });
});

test.each([
  ["auto", 22_000, [], Infinity],
  ["auto", 32_000, [], 22_000],
  ["auto", 200_000, [], 100_000],
  ["auto", 500_000, [], 275_000],
  ["auto", 1_000_000, [], 400_000],
  ["auto", 1_000_000, [272_000, 100_000], 90_000],
  ["economy", 1_000_000, [200_000], 180_000],
  ["auto", 256_000, [32_000, 64_000], 60_000],
  ["auto", 200_000, [32_000], 100_000],
  ["60%", 1_000_000, [100_000], 600_000],
  [150_000, 1_000_000, [100_000], 150_000],
])("%s in a window of %d with price tiers at %j is %d", (setting, window, tiers, expected) => {
  const cost = { tiers: tiers.map((inputTokensAbove) => ({ inputTokensAbove })) };
  expect(thresholdTokens(setting, { window, cost })).toBe(expected);
});

describe("a compaction pays", () => {
  /** After how many requests of 70K, with the narrative already written. */
  const requestsUntil = (moment, given) =>
    [...Array(40).keys()].find((count) => {
      const session = { tokens: 70_000, requests: rent(count, 70_000), compactor: { drafted: 34 }, ...given };
      return decide(facts(session), ECONOMY, WORKING, moment).action === "compact";
    });

  // It lands at 21.6K. Each request's rent is 48.4K × $0.30, and the rewrite 19.6K × $3.45: 4.7 times as much.
  test("once the rent has covered writing what is kept to the cache again: sooner between runs, later inside one", () => {
    expect([requestsUntil("settle"), requestsUntil("turn")]).toEqual([4, 7]);
  });

  test("at once when the cache has gone cold, since all is written again anyway", () => {
    expect(requestsUntil("settle", { cold: true })).toBe(0);
  });
});
