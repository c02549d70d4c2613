import { describe, expect, test } from "vitest";
import { complete } from "../src/complete.ts";
import { applyEvent, FRESH } from "../src/journal.ts";
import { parseCommand } from "../src/parse-command.ts";
import { decide, resolvePolicy, tieredThreshold } from "../src/policy.ts";

const layer = (scope, autoCompact) => ({ scope, settings: { autoCompact }, problems: [] });
const policy = ({ events = [], ...input } = {}) =>
  resolvePolicy({
    session: events.reduce(applyEvent, FRESH),
    layers: [],
    model: "a/big",
    window: 200_000,
    piEnabled: true,
    now: 0,
    ...input,
  });

describe("the policy", () => {
  test.each([
    [22_000, Infinity],
    [32_000, 22_000],
    [200_000, 100_000],
    [499_998, 249_999],
    [500_000, 275_000],
    [900_000, 495_000],
    [1_000_000, 400_000],
  ])("a window of %d has the threshold %d", (window, threshold) => {
    expect(tieredThreshold(window)).toBe(threshold);
  });

  test("fires above the threshold, not at it, and only when enough would be freed", () => {
    const reason = (tokens, freeable, fixedTokens = 2000) =>
      decide(policy(), { tokens, freeable, fixedTokens, keepTokens: 20_000 }).reason;
    expect(reason(100_000, 80_000)).toBe("below");
    expect(reason(100_001, 80_000)).toBe("due");
    expect(reason(100_001, 500)).toBe("too-little");
    expect(reason(120_000, 12_000, 90_000)).toBe("too-little");
  });

  test("the session outranks the project, and the project the global file", () => {
    const layers = [
      layer("project", { threshold: "30%" }),
      layer("global", { models: { "a/*": 70_000 }, enabled: false }),
    ];
    expect(policy({ layers: layers.slice(1) }).threshold).toMatchObject({ tokens: 70_000, source: "global" });
    expect(policy({ layers })).toMatchObject({
      threshold: { tokens: 60_000 },
      hold: { reason: "off", source: "global" },
    });
    const events = [
      { event: "threshold", threshold: "auto" },
      { event: "enabled", enabled: true },
    ];
    expect(policy({ layers, events })).toMatchObject({
      threshold: { tokens: 100_000, source: "session" },
      hold: undefined,
    });
  });

  test("the most specific model override wins", () => {
    const models = { "a/big*": 1000, "a/big": 2000, "*": 3000 };
    expect(policy({ layers: [layer("global", { models, threshold: 4000 })] }).threshold.tokens).toBe(2000);
  });

  test("a project's list adds to the global one, and the newest session rule outranks both", () => {
    const layers = [layer("project", { exclude: ["b/*"] }), layer("global", { exclude: ["a/*"] })];
    const rules = (...list) => list.map((rule) => ({ event: "rule", rule }));
    expect(policy({ layers }).hold).toEqual({ reason: "excluded", source: "global", rule: "a/*" });
    expect(policy({ layers, events: rules("!a/big") }).hold).toBeUndefined();
    expect(policy({ layers, events: rules("!a/big", "*") }).hold).toMatchObject({ source: "session" });
  });

  test("a cooldown ends with time, another model or /auto-compact on", () => {
    const events = [{ event: "failed", cause: "500", model: "a/big", at: 0 }];
    expect(policy({ events, now: 119_000 }).hold.reason).toBe("cooldown");
    expect(policy({ events, now: 120_000 }).hold).toBeUndefined();
    expect(policy({ events: [...events, ...events], now: 120_000 }).hold.reason).toBe("cooldown");
    expect(policy({ events, model: "a/other" }).hold).toBeUndefined();
    expect(policy({ events: [...events, { event: "enabled", enabled: true }] }).hold).toBeUndefined();
  });
});

describe("the arguments", () => {
  test.each([
    ["", { action: "status" }],
    ["  OFF  ", { action: "off", scope: "session" }],
    ["--Global Threshold 150 K", { action: "threshold", scope: "global", threshold: 150_000 }],
    ['threshold "60 %" --project', { action: "threshold", scope: "project", threshold: "60%" }],
    ["exclude a / b, 'c/*'", { action: "exclude", scope: "session", patterns: ["a/b", "c/*"] }],
  ])("%j is understood", (typed, command) => {
    expect(parseCommand(typed)).toEqual(command);
  });

  test.each([
    ["treshold 60%", /Expected one of: status, on, off, threshold/],
    ["constructor", /Unknown subcommand/],
    ["threshold 60", /Expected .*150k, but found "60"/],
    ["off --globl", /Expected either --global or --project/],
    ["off --global --project", /Expected either/],
    ["off now", /takes no value/],
    ["exclude -g", /Expected provider\/model-id/],
    [`exclude ${"x".repeat(201)}`, /at most 200 characters/],
  ])("%j is refused with what is expected", (typed, message) => {
    expect(() => parseCommand(typed)).toThrow(message);
  });

  test("each word completes, and a finished command leaves Enter alone", () => {
    const values = (typed) => complete(typed, ["a/big", "b/small"])?.map(({ value }) => value);
    expect(values("th")).toEqual(["threshold"]);
    expect(values("threshold a")).toEqual(["threshold auto"]);
    expect(values("exclude sm")).toEqual(["exclude b/small"]);
    expect(values("exclude a/* --g")).toEqual(["exclude a/* --global"]);
    expect(values("off")).toBeUndefined();
  });
});
