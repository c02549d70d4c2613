import { fileURLToPath } from "node:url";
import { buildSession, createSandbox, gate, hasTmux, STAND_IN_SUMMARY } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";

const extensions = [fileURLToPath(new URL("..", import.meta.url))];
const session = () =>
  buildSession().user("Never touch the vendor folder.").assistant("Agreed.").filler({ tokens: 40_000 });

test("after /compact, the model gets the narrative and the user's own words, but not the card", async () => {
  await using box = await createSandbox({ extensions });
  const pi = await box.rpc({ session: session() });
  await pi.send({ type: "compact", customInstructions: "Focus on the tests" });
  await pi.prompt("Carry on");

  expect(box.model.summaries[0].text).toContain("Focus on the tests");
  const { text, inputTokens } = box.model.turns[0];
  expect(text).toContain(STAND_IN_SUMMARY);
  expect(text).toContain("Never touch the vendor folder.");
  expect(text).not.toContain("waited");
  expect(inputTokens).toBeLessThan(32_000);
});

test.skipIf(!hasTmux).each([0, 1])("progress and then the card are shown, with outputPad %d", async (outputPad) => {
  await using box = await createSandbox({ extensions, settings: { outputPad } });
  const summary = gate();
  box.model.onSummary(() => summary.opened);
  const term = await box.terminal({ session: session() });
  term.submit("/compact");
  await term.waitFor("summarizing · loopback/main");
  summary.open();

  const screen = await term.waitFor("Record:");
  expect(screen).toMatch(
    new RegExp(`^ {${outputPad}}Compacted 40K → ~[23]\\d(\\.\\d)?K tokens · manual · waited`, "m"),
  );
  expect(screen).toMatch(/Narrative: loopback\/main · \$0\.\d+ · written in/);
  term.press("C-o");
  await term.waitFor("</session_record>");
  term.press("C-o");
  term.resize(20, 40);
  await term.waitFor(/^ ?Record: \d+ of \d+\s+user\s+messages/m);
});
