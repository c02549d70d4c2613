import { fileURLToPath } from "node:url";
import { buildSession, createSandbox, hasTmux } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";

const source = `
import { defineCommand } from ${JSON.stringify(fileURLToPath(new URL("../../packages/core/src/ui/index.ts", import.meta.url)))};
export default (pi) => {
  defineCommand(pi, "echo", {
    description: "Say it back",
    usage: "<text>",
    help: "First line\\nSecond line",
    complete: (typed, ctx) => (typed === "m" ? [{ value: ctx.model.id, label: "the model " + ctx.model.id }] : null),
    run: ({ text, screen }) => screen.say("[" + text + "]"),
  });
  defineCommand(pi, "check", {
    description: "Review a long text",
    usage: "",
    async run({ screen }) {
      const text = await screen.review("Check", Array.from({ length: 90 }, (_, n) => "- row " + n + ".").join("\\n"));
      await screen.say("Result: " + text?.split("\\n").at(-1));
    },
  });
};`;

test("print mode gives raw arguments and help on stdout, without the session's old reply", async () => {
  await using box = await createSandbox();
  const run = await box.print(["/echo 60% --global", "/echo --help"], {
    extensions: [await box.writeExtension("echo", source)],
    session: buildSession().user("Hello").assistant("An old reply"),
  });
  const stdout = "[60% --global]\nSay it back\nUsage: /echo <text>\n\nFirst line\nSecond line\n";
  expect(run).toEqual({ code: 0, stdout, stderr: "" });
});

test.skipIf(!hasTmux)("a review starts at the top and is accepted, declined or edited", async () => {
  await using box = await createSandbox();
  const term = await box.terminal({ extensions: [await box.writeExtension("echo", source)], columns: 80, rows: 24 });
  const review = async (key) => {
    term.submit("/check");
    await term.waitFor(/row 0\..*enter accept {2}e edit {2}esc cancel/s);
    term.press(key);
  };

  await review("Enter");
  await term.waitFor("Result: - row 89.");
  await review("Escape");
  await term.waitFor("Result: undefined");
  await review("e");
  await term.waitFor("row 89.");
  term.submit(" Edited");
  await term.waitFor("Result: - row 89. Edited");

  term.type("/echo m");
  await term.waitFor("the model main");
});
