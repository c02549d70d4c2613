import { realpathSync } from "node:fs";
import { join } from "node:path";
import { buildSession, gate } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";
import {
  AUTO,
  CUSTOM,
  expectClean,
  expectUsageOnce,
  history,
  narrative,
  sandbox,
  say,
  start,
  written,
} from "../kit.ts";

const CONTEXT = join(import.meta.dirname, "../../examples/context");
const OLDEST = realpathSync(join(import.meta.dirname, "../node_modules/pi-oldest-supported"));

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
    expect(restored.messages[0].text).toContain(whole.messages[0].text);
    expect(restored.messages.slice(1, whole.messages.length)).toEqual(whole.messages.slice(1));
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
  const session = history(1000).user("more").assistant("ok", { contextTokens: 170_000 });
  session.user("too much").assistant("", { stopReason: "error" });
  session.contextEdit(session.lastId, null).compaction();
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

test("with the kit, /context shows its decision, and after an undo nothing compacts early until it is turned on", async () => {
  const { pi, model } = await start({ extensions: [CONTEXT, AUTO, CUSTOM], tokens: 60_000 });
  await pi.prompt("/auto-compact threshold 50k");
  expect(await say(pi, "/context")).toMatch(/Threshold +50,000[\s\S]*Next: Drafts a summary/);
  await pi.prompt("work");
  await written(pi);
  await pi.prompt("more work");
  expect(await say(pi, "/context summary")).toContain("Never touch the vendor folder.");

  expect(await say(pi, "/context undo")).toContain("Nothing compacts early until /compact or /auto-compact on.");
  expect(await say(pi, "/context")).toContain("Next: No early compaction after an undo");
  for (const prompt of ["more", "again"])
    expect((await nextRequest(pi, model, prompt)).inputTokens).toBeGreaterThan(60_000);
  expect(model.summaries).toHaveLength(1);

  const since = pi.events.length;
  await pi.prompt("/auto-compact on");
  await pi.prompt("work");
  await written(pi);
  await pi.prompt("more work");
  await pi.waitFor("compaction_end", { since });
  expect(model.summaries.at(-1).text).not.toContain("the whole conversation follows");
  expect((await nextRequest(pi, model, "last")).inputTokens).toBeLessThan(40_000);
  expectClean(pi, model);
});

test("an undo restores a revised summary, but not text that has been hidden since", async () => {
  const details = { kit: "pi-compact-kit", version: 1, id: "first" };
  const session = buildSession().user("My PIN is quokka");
  const secret = session.lastId;
  session.assistant("Noted").user("Kept");
  session.compaction({ summary: "Before catching up", details, firstKeptEntryId: session.lastId, fromHook: true });
  session.custom("compact-kit:revision", { version: 1, summary: "Caught up: My PIN is quokka", details });
  session.assistant("ok").compaction();
  session.custom("compact-kit:draft", {
    version: 1,
    text: "Next narrative",
    model: "a/b",
    before: secret,
    at: session.lastId,
  });

  const { box, pi, model } = await start({ extensions: [CONTEXT, CUSTOM], session });
  expect(await say(pi, "/context summary")).toMatch(/Stand-in summary[\s\S]*finished draft.*a\/b[\s\S]*Next narrative/);
  await pi.prompt("/context undo");
  expect((await nextRequest(pi, model, "hi")).text).toContain("Caught up");

  const edited = await box.rpc({ session: session.contextEdit(secret, null) });
  await edited.prompt("/context undo");
  const { text } = await nextRequest(edited, model, "hi");
  expect(text).toContain("Kept");
  expect(text).not.toContain("quokka");
});
