import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { editConfig } from "../src/config/edit.ts";
import { findRule, matchesModel, parseThreshold, samePattern } from "../src/config/index.ts";
import { KEYS } from "../src/config/keys.ts";
import { DEFAULTS } from "../src/config/load.ts";
import { parseConfig } from "../src/config/parse.ts";

describe("thresholds", () => {
  test.each([150000, "150000", "150k", " 150K ", "150 k", "150,000", "150_000", "0.15M", "150k tokens", "１５０Ｋ"])(
    "%j is 150,000 tokens",
    (typed) => {
      expect(parseThreshold(typed)).toBe(150_000);
    },
  );

  test("keywords and shares are read in any case", () => {
    expect([" AUTO ", "Economy", "1%", "99 %"].map(parseThreshold)).toEqual(["auto", "economy", "1%", "99%"]);
  });

  test.each([60, "60", 0.6, "0%", "100%", "101m", "-5k", "150.000", "1,5m", "150kb", "1e9", "", null, true])(
    "%j is refused",
    (typed) => {
      expect(parseThreshold(typed)).toBeUndefined();
    },
  );
});

describe("model patterns", () => {
  test.each([
    ["openrouter/*", "openrouter/meta/llama-4", true],
    ["*/LLAMA-*", "openrouter/meta/llama-4", true],
    ["gpt-*", "openai/gpt-6", true],
    ["openai", "openai/gpt-6", true],
    ["a/opus[1m]", "a/opus[1m]", true],
    ["a/opus[1m]", "a/opus1", false],
    ["openai/gpt-6", "openai/gpt-6-mini", false],
    ["a/x*x", "a/x", false],
    ["*/*opus*", "a/sonnet", false],
    ["*-mini", "openai/gpt-6-mini", true],
    ["*mini*mini*", "openai/gpt-6-mini", false],
  ])("%s against %s is %s", (pattern, model, expected) => {
    expect(matchesModel(pattern, model)).toBe(expected);
  });

  test("the last matching rule decides", () => {
    expect(findRule(["a/*", "!a/b", "c/*"], "a/b")).toBe("!a/b");
  });

  test("an inclusion is about the same pattern as its exclusion", () => {
    expect([samePattern("!A/b", "a/B"), samePattern("a/b", "a/*")]).toEqual([true, false]);
  });
});

describe("reading", () => {
  test("a file as people type it equals the clean one", () => {
    const typed = `// mine\r\n{ "Auto_Compact": { " Threshold ": "150K", "exclude": " A / b ", "mid-run": "False", },\r\n "summarizer": { "thinking": "HIGH", "timeoutSeconds": "60" } /* end */ }`;
    const clean = {
      autoCompact: { threshold: 150000, exclude: ["A/b"], midRun: false },
      summarizer: { thinking: "high", timeoutSeconds: 60 },
    };
    expect(parseConfig(typed)).toEqual(parseConfig(JSON.stringify(clean)));
    expect(parseConfig(typed)).toMatchObject({ settings: clean, problems: [] });
  });

  test("a bad value names its key and what is expected, and the other keys apply", () => {
    const { settings, problems } = parseConfig('{ "autoCompact": { "threshold": 60, "midRun": false, "exlude": [] } }');
    expect(settings.autoCompact).toEqual({ midRun: false });
    expect(problems).toEqual([
      expect.stringMatching(/^unknown key autoCompact."exlude"; expected one of .*exclude/),
      expect.stringMatching(/^autoCompact.threshold: expected .*150k, but found 60$/),
    ]);
  });

  test.each([
    [{ autoCompact: { exclude: ["a/b", 7] } }, { autoCompact: { exclude: ["*"] } }],
    [{ autoCompact: { enabled: "nope" } }, { autoCompact: { enabled: false } }],
    [{ autoCompact: false }, { autoCompact: { enabled: false } }],
    [{ compaction: { narrative: "flase" } }, { compaction: { narrative: "unknown" } }],
    [{ summarizer: { models: {} } }, { summarizer: { models: [] } }],
  ])("%j rules out what it may have meant to", (config, settings) => {
    expect(parseConfig(JSON.stringify(config))).toMatchObject({ settings, problems: [expect.any(String)] });
  });

  test("a bad member of a list or an object is the one that is named", () => {
    const autoCompact = { enabled: {}, models: { "a/*": "150k", "b/*": "n/a" }, exclude: ["a/b", 7] };
    const found = parseConfig(JSON.stringify({ autoCompact })).problems.map(
      (problem) => problem.split("but found ")[1],
    );
    expect(found).toEqual(["{}", '{"b/*":"n/a"}', "7"]);
  });

  test("a key with two different values is ambiguous", () => {
    expect(parseConfig('{ "autoCompact": { "enabled": false, "Enabled": true } }').problems[0]).toMatch(/set twice/);
  });

  test("a syntax error names its line, and a later format is not guessed at", () => {
    expect(() => parseConfig('{\n  "autoCompact": {\n    "enabled" false\n  }\n}')).toThrow(/colon expected at line 3/);
    expect(() => parseConfig('{ "version": 2 }')).toThrow(/update pi-compact-kit/);
  });

  test("values past the stated limits are refused", () => {
    const config = { autoCompact: { exclude: ["x".repeat(201)] }, compaction: { instructions: "x".repeat(10_001) } };
    expect(parseConfig(JSON.stringify(config)).problems).toEqual([
      expect.stringContaining("200 characters"),
      expect.stringContaining("10,000 characters"),
    ]);
  });
});

describe("writing", () => {
  const commented = `{
  // top
  "autoCompact": {
    "Threshold": "50%", // half
    "exclude": [
      // first
      "a/*", // slow
      "b/*" // costly
    ] // list
  } // section
}
`;
  const rules = (remove, add) => ({ key: "exclude", change: () => ({ remove, add }) });

  test("a new file gets a version", () => {
    expect(editConfig("", { key: "enabled", value: false })).toBe(
      '{\n  "version": 1,\n  "autoCompact": {\n    "enabled": false\n  }\n}\n',
    );
  });

  test("a value changes in place, under the user's spelling of its key", () => {
    expect(editConfig(commented, { key: "threshold", value: "60%" })).toBe(commented.replace("50%", "60%"));
  });

  test("an added item leaves each comment on its line", () => {
    const expected = commented.replace('"b/*" // costly', '"b/*", // costly\n      "c/*"');
    expect(editConfig(commented, rules([], ["c/*"]))).toBe(expected);
  });

  const listed = (...items) =>
    `{\n  "autoCompact": {\n    "exclude": [\n${items.map((item) => `      "${item}"`).join(",\n")}\n    ]\n  }\n}\n`;

  test.each(["a", "b", "c"])("removing %s takes its line and one comma with it", (item) => {
    const others = ["a", "b", "c"].filter((one) => one !== item);
    expect(editConfig(listed("a", "b", "c"), rules([item], []))).toBe(listed(...others));
  });

  test("a single pattern becomes a list", () => {
    const text = editConfig('{ "autoCompact": { "exclude": "a/*" } }', rules([], ["b/*"]));
    expect(JSON.parse(text).autoCompact.exclude).toEqual(["a/*", "b/*"]);
  });

  test.each([commented, listed("a/*", "b/*"), "{}\n", "// nothing yet\n"])(
    "CRLF is kept by every edit of file %#",
    (text) => {
      const crlf = (some) => some.replaceAll("\n", "\r\n");
      for (const edit of [rules(["a/*"], ["c/*"]), { key: "enabled", value: false }])
        expect(editConfig(crlf(text), edit)).toBe(crlf(editConfig(text, edit)));
    },
  );

  test("any run of edits keeps every comment and gives the list that was asked for", async () => {
    const patterns = fc.subarray(["a/*", "b/*", "c/*", "d/*"]);
    const oneLine = '{ /* top */ "autoCompact": { "exclude": ["a/*", /* slow */ "b/*",], } }';
    await fc.assert(
      fc.property(fc.constantFrom(commented, oneLine), fc.array(fc.tuple(patterns, patterns)), (original, edits) => {
        let text = original;
        let expected = ["a/*", "b/*"];
        for (const [remove, add] of edits) {
          text = editConfig(text, rules(remove, add));
          expected = [...expected.filter((rule) => !remove.includes(rule)), ...add];
        }
        expect(parseConfig(text).settings.autoCompact.exclude).toEqual(expected);
        expect(text.match(/(?<=\/[/*] )\w+/g)).toEqual(original.match(/(?<=\/[/*] )\w+/g));
      }),
      { seed: 7 },
    );
  });

  test("a file or a list that cannot be read is not rewritten", () => {
    expect(() => editConfig("{ oops", { key: "enabled", value: true })).toThrow(/line 1/);
    expect(() => editConfig('{ "autoCompact": { "exclude": [7] } }', rules([], ["a/b"]))).toThrow(/exclude: expected/);
    const off = { key: "enabled", value: false };
    expect(() => editConfig('{ "autoCompact": true }', off)).toThrow(/expected an object/);
    expect(() => editConfig('{ "autoCompact": { "enabled": true, "Enabled": true } }', off)).toThrow(/twice/);
  });
});

test("the shipped JSON Schema is that of the keys (update it with vitest -u)", async () => {
  const object = (entries) => ({
    type: "object",
    properties: Object.fromEntries(entries),
    additionalProperties: false,
  });
  const sections = Object.entries(KEYS).map(([section, keys]) => [
    section,
    object(
      Object.entries(keys).map(([name, { schema, description }]) => [
        name,
        { ...schema, description, default: DEFAULTS[section][name] },
      ]),
    ),
  ]);
  const schema = {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "compact-kit.json",
    ...object([["$schema", { type: "string" }], ["version", { const: 1 }], ...sections]),
    allowComments: true,
    allowTrailingCommas: true,
  };
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot("../compact-kit.schema.json");
});
