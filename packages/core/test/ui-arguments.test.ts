import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseArguments } from "../src/ui/arguments.ts";

const parse = (args) => parseArguments(args, { out: "FILE", yes: true });

test.each([
  "don't touch \"the user's\" files",
  "first line\n\n  second line",
  "- a bullet\n- another",
  "add a --verbose flag and -x",
  "make --yes the default",
  "/etc/hosts is wrong",
  "-5 degrees",
  "--- a rule",
  "—and another thing",
  "--force-with-lease, explained",
])("free text stays as typed: %j", (text) => {
  expect(parse(text)).toEqual({ flags: {}, text });
  expect(parse(`  --YES\n${text} `)).toEqual({ flags: { yes: true }, text });
});

test.each([
  ["--out a.md", "a.md"],
  ["--OUT=A.md", "A.md"],
  ["-out a.md", "a.md"],
  ["—out a.md", "a.md"],
  ['--out "my notes.md"', "my notes.md"],
  ["--out='Bob's notes.md'", "Bob's notes.md"],
  ["--out “my notes.md”", "my notes.md"],
  ["--out my\\ notes.md", "my notes.md"],
  ['--out @"my notes.md"', "my notes.md"],
  ["--out @docs/a.md", "docs/a.md"],
  ["--out it's.md", "it's.md"],
  ["--out C:\\notes\\a.md", "C:\\notes\\a.md"],
])("%s names the file %s", (args, out) => {
  expect(parse(`${args} it's the focus`)).toEqual({ flags: { out }, text: "it's the focus" });
});

test.each([
  ["--yse go", "Unknown flag --yse"],
  ["-y go", "Unknown flag -y"],
  ["--constructor", "Unknown flag --constructor"],
  ["--yes=no go", "--yes takes no value"],
  ["--out", "--out needs a FILE"],
  ["--out= the focus", "--out needs a FILE"],
  ['--out ""', "--out needs a FILE"],
  ["--out -", "--out needs a FILE"],
  ["--out --yes", "--out needs a FILE"],
  ["--out a --out b", "--out is given twice"],
  ['--out "a b', 'The closing " is missing'],
  ["fix it --yes", "Put --yes before the text"],
  ["the bug --out a.md", "Put --out before the text"],
  ['the bug --out="a b.md"', "Put --out before the text"],
])("%s is refused with its cause", (args, message) => {
  expect(() => parse(args)).toThrow(message);
});

test("after -- any text is kept whole", async () => {
  const word = fc.oneof(fc.constantFrom("--yes", "--out", "--", '"', "\n"), fc.string({ unit: "grapheme" }));
  await fc.assert(
    fc.property(fc.array(word), (words) => {
      const text = words.join(" ");
      expect(parse(`--yes -- ${text}`)).toEqual({ flags: { yes: true }, text: text.trim() });
    }),
    { seed: 1 },
  );
});
