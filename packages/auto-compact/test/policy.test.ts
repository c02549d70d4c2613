import { describe, expect, test } from "vitest";
import { complete } from "../src/complete.ts";
import { parseCommand } from "../src/parse-command.ts";
import { resolvePolicy } from "../src/policy.ts";

const layer = (scope, autoCompact) => ({ scope, settings: { autoCompact }, problems: [] });
const policy = (layers, session = {}) =>
  resolvePolicy({
    config: { layers, autoCompact: { midRun: true } },
    session: { rules: [], ...session },
    model: "a/big",
    window: 200_000,
  });

describe("the policy", () => {
  test("the session outranks the project, and the project the global file", () => {
    const layers = [
      layer("project", { threshold: "30%" }),
      layer("global", { models: { "a/*": 70_000 }, enabled: false }),
    ];
    expect(policy(layers.slice(1)).threshold).toBe(70_000);
    expect(policy(layers)).toMatchObject({ threshold: 60_000, hold: "off" });
    expect(policy(layers, { threshold: "auto", enabled: true })).toMatchObject({ threshold: 100_000, hold: undefined });
  });

  test("the most specific model override wins", () => {
    const models = { "a/big*": 1000, "a/big": 2000, "*": 3000 };
    expect(policy([layer("global", { models, threshold: 4000 })]).threshold).toBe(2000);
  });

  test("a project's list adds to the global one, and the newest session rule outranks both", () => {
    const layers = [layer("project", { exclude: ["b/*"] }), layer("global", { exclude: ["a/*"] })];
    expect(policy(layers).hold).toBe("excluded");
    expect(policy(layers, { rules: ["!a/big"] }).hold).toBeUndefined();
    expect(policy(layers, { rules: ["!a/big", "*"] }).hold).toBe("excluded");
  });

  test("an undo holds it, whatever the files say", () => {
    expect(policy([layer("global", { enabled: true })], { undone: true }).hold).toBe("undone");
  });
});

describe("the arguments", () => {
  test.each([
    ["", { action: "status" }],
    ["  OFF  ", { action: "off", scope: "session" }],
    ["--Global Threshold 150 K", { action: "threshold", scope: "global", threshold: 150_000 }],
    ['threshold "60 %" --project', { action: "threshold", scope: "project", threshold: "60%" }],
    ["threshold Economy", { action: "threshold", scope: "session", threshold: "economy" }],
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
