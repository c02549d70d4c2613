import { fileURLToPath } from "node:url";
import { buildSession, createSandbox, fillerText, gate, hasTmux, STAND_IN_SUMMARY } from "@pi-compact-kit/testkit";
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

  const screen = await term.waitFor("Narrative:");
  const first = `^ {${outputPad}}Compacted 4\\d(\\.\\d)?K → ~[23]\\d(\\.\\d)?K tokens · manual · waited.*\\n`;
  expect(screen).toMatch(new RegExp(`${first} ?Narrative: \\$0\\.\\d+ · ctrl\\+o: more *\\n *\\n`, "m"));
  term.resize(20, 40);
  await term.waitFor(/^ ?Compacted 4.*\n.*tokens/m);
});

test.skipIf(!hasTmux)(
  "the card says what was shortened and what failed, and expanded, what each part took",
  async () => {
    await using box = await createSandbox({
      extensions,
      agentFiles: { "compact-kit.json": { compaction: { recordTokens: 4000 } } },
    });
    const sections = box.writeExtension(
      "sections",
      `export default (pi) => pi.events.on("compact-kit:sections", (sections) => sections.push(
      { title: "Tickets", maxTokens: 4000, render: () => "APP-1 ".repeat(3000) },
      { title: "Broken", render() { throw new Error("no server"); } },
    ));`,
    );
    const pasted = buildSession().user(fillerText(9000)).assistant("Read.").user("Go on").assistant(fillerText(30_000));
    const term = await box.terminal({ session: pasted, extensions: [sections], rows: 700 });
    term.submit("/compact");
    await term.waitFor(/Compacted \d.*\n Your messages: 1 shortened · 1 problem · ctrl\+o: more/);
    term.press("C-o");
    // A screen this tall is drawn in several writes, so wait for the card's last line.
    expect(await term.waitFor(/Tokens:.*<\/session_record>/s)).toMatch(
      /Broken.*no server.*loopback\/main.*\(1 shortened\).*Tokens: narrative.*Tickets \d/s,
    );
  },
);
