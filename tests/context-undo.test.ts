import { realpathSync } from "node:fs";
import { join } from "node:path";
import { buildSession, gate } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";
import { expectClean, expectUsageOnce, history, narrative, sandbox, say, start } from "./kit.ts";

const CONTEXT = join(import.meta.dirname, "../examples/context");
const OLDEST = realpathSync(join(import.meta.dirname, "node_modules/pi-oldest-supported"));

/** What the model is sent with one more prompt. */
async function nextRequest(pi, model, prompt) {
  await pi.prompt(prompt);
  return model.turns.at(-1);
}

// Undo writes through a session manager that Pi types as read-only, so this runs on each supported version.
test.each([
  ["the installed Pi", undefined],
  ["Pi 1.9.1", OLDEST],
])(
  "each undo goes one compaction back, keeps what came since and survives a restart, on %s",
  async (_name, version) => {
    const { box, pi, model } = await start({ extensions: [CONTEXT], tokens: 50_000, pi: version });
    model.onSummary(() => narrative(`no. ${model.summaries.length}`));
    const whole = await nextRequest(pi, model, "first");
    const first = await pi.send({ type: "compact" });
    await pi.prompt("The middle of the work");
    for (const letter of "ab") await pi.prompt(letter.repeat(60_000));
    const once = await nextRequest(pi, model, "second");
    await pi.send({ type: "compact" });
    expect((await nextRequest(pi, model, "third")).text).not.toContain("The middle of the work");
    const requests = model.requests.length;

    expect(await say(pi, "/context undo")).toContain("Another /context undo goes further back");
    expect(model.requests).toHaveLength(requests);
    expect((await pi.send({ type: "get_messages" })).messages).toContainEqual(
      expect.objectContaining({ summary: first.summary }),
    );
    const back = await nextRequest(pi, model, "fourth");
    expect(back.text.slice(0, once.text.length)).toBe(once.text);
    expect(back.text.slice(once.text.length)).toMatch(/third[\s\S]*fourth/);
    expect(back.tools).toEqual(once.tools);

    expect(await say(pi, "/context undo")).toContain("whole conversation");
    const resume = await pi.sessionFile();
    await pi.close();
    const again = await box.rpc({ resume });
    const restored = await nextRequest(again, model, "fifth");
    expect(restored.messages.slice(1, whole.messages.length + 1)).toEqual(whole.messages);
    expect(restored.text).toMatch(/first[\s\S]*The middle[\s\S]*fourth/);
    expect(restored.text).not.toContain("Stand-in narrative");
    expect(await say(again, "/context undo")).toContain("no compaction to undo");
    expect(await say(again, "/context summary")).toContain("no summary");
    await expectUsageOnce(again, model);
    expectClean(again, model);
  },
);

test("an undo that cannot be done says why and changes nothing", async () => {
  // The provider counted far more than the text suggests.
  const session = history(1000).user("more").assistant("ok", { contextTokens: 170_000 }).compaction();
  const { pi, model } = await start({ extensions: [CONTEXT], session: session.filler({ tokens: 20_000 }) });
  const entries = await pi.entries();
  expect(await say(pi, "/context undo")).toMatch(/Nothing was undone.*about \d+K tokens, over .* limit of 184K/);
  expect(await pi.entries()).toEqual(entries);

  const held = gate();
  model.onTurn(() => held.opened);
  await pi.send({ type: "prompt", message: "work" });
  await model.waitForRequest(() => true);
  await pi.send({ type: "prompt", message: "/context undo" });
  await pi.waitForNotice("Pi is working");
  held.open();
  expect(await pi.compactions()).toHaveLength(1);
});

test("other extensions are asked and told, and keep the tools that they chose", async () => {
  const box = await sandbox({ extensions: [CONTEXT] });
  const other = box.writeExtension(
    "other",
    `export default (pi) => {
      let cancel = true;
      pi.on("session_before_tree", () => ({ cancel }));
      pi.on("session_tree", (_event, ctx) => ctx.ui.notify("Told: " + JSON.stringify(ctx.sessionManager.buildSessionProjection().messages)));
      pi.registerCommand("plan", { handler: async () => { cancel = false; pi.setActiveTools(["read"]); } });
    };`,
  );
  const session = buildSession().user("Oldest").compaction({ summary: "Another's", details: null });
  const pi = await box.rpc({ session: session.user("Early").assistant("ok").compaction(), extensions: [other] });
  await pi.prompt("hi");
  expect(await say(pi, "/context undo")).toContain("another extension cancelled it");
  const resume = await pi.sessionFile();
  await pi.close();

  const again = await box.rpc({ resume, extensions: [other] });
  expect((await nextRequest(again, box.model, "hi")).text).not.toContain("Early");
  await again.prompt("/plan");
  expect(await say(again, "/context undo")).toMatch(/Told: .*Another's.*Early/);
  const request = await nextRequest(again, box.model, "hi");
  expect(request.text).not.toContain("Oldest");
  expect(request.tools.map(({ name }) => name)).toEqual(["read"]);
});
