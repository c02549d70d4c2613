import { describe, expect, test } from "vitest";
import { decide } from "../src/compaction/when/decide.ts";
import { AUTO, decided, failed, stateAfter } from "./decisions.ts";
import { facts } from "./facts.ts";

const PAST_LIMIT = { tokens: 186_000 };
const FULL = { tokens: 198_000 };
const LOCAL = { compactor: { writes: "idle" } };

describe("the limit", () => {
  test("is never reached in a window of unknown size, unless Pi says so", () => {
    const unknown = { tokens: 500_000, window: 0 };
    expect(decided(unknown, "turn")).toBe("wait below");
    expect(decided(unknown, "limit")).toBe("compact limit");
  });

  test("is not asked of a Pi that would refuse, while the window has room", () => {
    expect(decided({ ...PAST_LIMIT, piCut: 0, compactor: false }, "turn")).toBe("wait below");
  });

  test("costs no compaction after the last answer, since the session may be over", () => {
    expect(decided({ ...PAST_LIMIT, compactor: { drafted: 90 } }, "settle")).toBe("wait next-run");
  });

  test("is put off for the sake of the work in hand only while the window has room", () => {
    const task = [{ ids: ["t0"], tokens: 180_000, turn: 0 }];
    const spec = (last) => ({ sizes: [180_000, 1000, last], piCut: 1, task, source: "guessed" });
    expect(decided(spec(3000), "turn")).toBe("wait task");
    expect(decided(spec(14_000), "turn")).toBe("compact limit");
  });

  test("is put off when next to nothing would be freed, but not where Pi would write the summary anyway", () => {
    const crowded = { fixedTokens: 150_000, sizes: [2000, 34_000], piCut: 1 };
    expect(decided(crowded, "limit")).toBe("wait too-little");
    expect(decided({ ...crowded, compactor: false }, "limit")).toBe("compact limit");
  });

  test("is not compacted again and again when the system prompt alone fills the window", () => {
    expect(decided({ window: 32_000, fixedTokens: 27_000, sizes: [200] }, "turn")).toBe("wait below");
  });
});

describe("a session waits for a narrative", () => {
  const waits = (moment, events, session = {}) =>
    decide(facts({ ...FULL, ...LOCAL, ...session }), AUTO, stateAfter(events), moment).waits;

  test("only once for each compaction", () => {
    expect(waits("limit", [{ event: "answering" }])).toBe(true);
    expect(waits("limit", [{ event: "answering" }, { event: "waited" }])).toBe(false);
  });

  test("after a passing failure, but not for a request that has just been rejected", () => {
    expect(waits("limit", [failed("summary")])).toBe(true);
    expect(waits("limit", [failed("rejected")])).toBe(false);
    expect(waits("limit", [failed("rejected", 60)])).toBe(true);
  });

  test("after a refusal only if the provider has refused the context too", () => {
    expect(waits("limit", [failed("refused")])).toBe(false);
    expect(waits("overflow", [failed("refused")])).toBe(true);
  });

  test("not when no turn leaves the context", () => {
    expect(waits("overflow", [], { tokens: 9000, sizes: [500], summaryTokens: 6500 })).toBe(false);
  });
});

test("Pi's summarizer is not given a session in which it would find nothing to cut", () => {
  const { action, byPi } = decide(facts({ ...FULL, piCut: 0 }), AUTO, stateAfter([failed("rejected")]), "limit");
  expect({ action, byPi }).toEqual({ action: "compact", byPi: false });
});
