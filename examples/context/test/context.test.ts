import { fileURLToPath } from "node:url";
import { buildSession, createSandbox, generateSession } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";

const extensions = [fileURLToPath(new URL("..", import.meta.url))];
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const PARTS = ["System prompt", "Tools", "Summary", "Your messages", "Replies", "Thinking", "Tool output", "Images"];

const say = async (pi, command) => (await pi.prompt(command)).notices.map(({ message }) => message).join("\n");
const figure = (text, label) =>
  Number(new RegExp(`${label} +([\\d,]+) +[\\d.]+%`).exec(text)?.[1].replaceAll(",", "") ?? 0);
const sum = (text, labels) => labels.reduce((total, label) => total + figure(text, label), 0);
const usage = (input, total) => ({
  input,
  output: 0,
  cacheRead: 0,
  cacheWrite: 0,
  totalTokens: input,
  cost: { total },
});

const everyPart = () =>
  buildSession()
    .user("Forgotten")
    .compaction()
    .user([
      { type: "text", text: "Build this mock-up" },
      { type: "image", data: PIXEL, mimeType: "image/png" },
    ])
    .tool("read", { path: "src/big.ts" }, "x".repeat(40_000), { thinking: "y".repeat(8000) })
    .bash("cat private", "z".repeat(80_000), { excluded: true });

test("the parts add up to the provider's count, and what came since is shown apart", async () => {
  await using box = await createSandbox({ extensions, projectFiles: { "AGENTS.md": "Be kind. ".repeat(2000) } });
  box.model.onTurn(
    [23_457, 9001, 150_003].map((input) => ({ text: "ok", usage: { input, output: 0, cacheRead: 0, cacheWrite: 0 } })),
  );
  const pi = await box.rpc({ session: everyPart(), args: ["--approve"] });

  let text = "";
  for (const count of [23_457, 9001]) {
    await pi.prompt("go on");
    text = await say(pi, "/context");
    expect(sum(text, PARTS)).toBe(count);
    expect(figure(text, "Free")).toBe(200_000 - count);
  }
  for (const part of PARTS) expect(figure(text, part), part).toBeGreaterThan(0);
  const largest = text.split("Largest items\n")[1].split("\n\n")[0].split("\n");
  expect(largest).toHaveLength(10);
  expect(largest.join("\n")).toMatch(
    /^□.*read src\/big.ts\n■.*AGENTS.md\n≈.*Thinking[\s\S]*Image in your message: Build/,
  );
  expect(text).toContain("Next: Pi compacts at its limit of 184K");

  await pi.prompt("go on");
  await pi.send({ type: "bash", command: "printf %4000s" });
  text = await say(pi, "/context");
  expect(sum(text, [...PARTS, "Unexplained"])).toBe(150_003);
  expect(figure(text, "New, estimated")).toBeCloseTo(1004, -1);
  expect(text).not.toContain("private");
  expect(box.model.requests).toHaveLength(3);
});

test("says when the provider has not counted this context", async () => {
  await using box = await createSandbox({ extensions });
  const pi = await box.rpc();
  const empty = await say(pi, "/context");
  expect(empty).toContain("The provider has given no count yet.");
  expect(empty).not.toMatch(/Summary|Images|Thinking|Spent|Saved|Net/);
  expect(await say(pi, "/context edit")).toContain("no compaction summary to correct");
  expect(await say(pi, "/context summary")).toContain("The model has no summary");
  expect(await say(pi, "/context redo")).toContain('takes "summary", "edit", "undo" or nothing');

  const compacted = await box.rpc({ session: buildSession().filler({ tokens: 90_000 }) });
  await compacted.send({ type: "compact" });
  const text = await say(compacted, "/context");
  expect(text).toContain("No count from the provider since the last compaction");
  expect(sum(text, PARTS)).toBeLessThan(25_000);
  expect(await say(compacted, "/context  Summary ")).toContain("Stand-in summary");
});

test("counts what summaries cost, and what compacting early saved", async () => {
  const origin = { type: "usage", provider: "loopback", model: "main" };
  const drafted = buildSession()
    .filler({ tokens: 100_000 })
    .append({ ...origin, kind: "compaction", usage: usage(50_000, 0.25), note: "estimated" })
    .append({ ...origin, kind: "cache_warm", usage: usage(1000, 9) });
  await using box = await createSandbox({ extensions });
  expect(await say(await box.rpc({ session: drafted }), "/context")).not.toContain("Net");

  const session = drafted.compaction({ usage: usage(30_000, 0.1) });
  for (let turn = 0; turn < 10; turn++) session.user("next").assistant("done", { contextTokens: 10_000 });
  const text = await say(await box.rpc({ session }), "/context");
  expect(text).toContain("Spent on summaries: about $0.35 for 80K tokens");
  // Ten times 90K at $0.30, less 10K cached again at $3.75 in place of $0.30.
  expect(text).toContain("Saved (estimate): $0.24 for 900K input tokens");
  expect(text).toContain("Net (estimate): compactions have cost $0.11 more than they saved.");
});

test("print mode gives plain text and nothing else, even for a long session", async () => {
  await using box = await createSandbox({ extensions });
  const session = generateSession({ seed: 1, entries: 2000, compactAt: 150_000 })
    .tool("bash", { command: `\x1b]0;INJECTED\x07\x1b[2Jmake ${"漢字".repeat(99)}` }, "x".repeat(90_000))
    .assistant("An old reply");
  const { code, stdout } = await box.print("/context", { session });
  expect(code).toBe(0);
  expect(stdout).toMatch(/^Context: [\s\S]*bash make 漢字.*…\n/);
  for (const unwanted of ["\x1b", "INJECTED", "An old reply"]) expect(stdout).not.toContain(unwanted);
});
