import { fauxAssistantMessage } from "@earendil-works/pi-ai";
import { describe, expect, test } from "vitest";
import { filler, history } from "./recall-history.ts";

describe("order", () => {
  test("words that stand together come before the same words far apart, and the excerpt shows them", async () => {
    const { user, ask } = history();
    const id = user(`walrus\n${filler(100)}the otter met the walrus\n${filler(100)}otter`);
    user(`walrus\n${filler(100)}otter`);
    const [best] = (await ask({ query: "walrus otter" })).excerpts;
    expect(best.id).toBe(id);
    expect(best.text.slice(best.match)).toMatch(/^otter met the walrus/);
  });

  test("the user's words come first, then a failure, then other output", async () => {
    const { user, tool, ids } = history();
    const said = user("mind the walrus");
    const failed = tool("bash", {}, "walrus not found", true).result;
    const other = tool("bash", {}, "fed a walrus").result;
    expect(await ids("walrus")).toEqual([said, failed, other]);
  });

  test("a skill's text comes last, but not what the user wrote after it", async () => {
    const { user, tool, ids } = history();
    const skill = (body, own) => user(`<skill name="zoo" location="/zoo/SKILL.md">\n${body}\n</skill>\n\n${own}`);
    const said = skill("Clean the pool.", "start with the walrus");
    const output = tool("bash", {}, "fed a walrus").result;
    const read = tool("read", { path: "/zoo/SKILL.md" }, "A walrus needs ice.").result;
    const loaded = skill("Count each walrus.", "go");
    expect(await ids("walrus")).toEqual([said, output, loaded, read]);
  });

  test("at most two matches that are still in view come before a near one that was compacted", async () => {
    const { user, compact, ids } = history();
    const compacted = user("the otter and the walrus");
    compact();
    for (const place of ["pool", "rock", "beach"]) user(`walrus otter on the ${place}`);
    expect((await ids("walrus otter")).indexOf(compacted)).toBe(2);
  });

  test("where a name is found, entries with only a piece of it are left out", async () => {
    const { user, ids } = history();
    const id = user("retryPolicy is new");
    user("a retry, whatever the policy");
    expect(await ids("retryPolicy")).toEqual([id]);
  });

  test("an answer has six hits at most, and says how good they are", async () => {
    const { user, compact, ask } = history();
    for (const letter of "klmnopqr") user(`walrus ${letter.repeat(9)}`);
    compact();
    expect(await ask({ query: "walrus" })).toMatchObject({ summary: "8 exact matches.", excerpts: { length: 6 } });
    expect((await ask({ query: "sleepy walrus" })).summary).toBe("No exact match. These come closest.");
    expect((await ask({ query: "otter" })).summary).toMatch(/^No match/);
  });
});

describe("folding", () => {
  const draft = (...more) => `The walrus plan: move the queue, then drain it, then switch over ${more.join(" ")}`;

  test("of two writes of one file, the newer is shown and names the older", async () => {
    const { tool, compact, ask } = history();
    const older = tool("write", { path: "plan.md", content: draft("on Monday at dawn") }, "Written").call;
    const other = tool("write", { path: "other.md", content: draft("whenever it suits us") }, "Written").call;
    await new Promise((resolve) => setTimeout(resolve, 2));
    const newer = tool("write", { path: "plan.md", content: draft("by Friday evening instead") }, "Written").call;
    compact();
    expect((await ask({ query: "walrus" })).excerpts.slice(0, 2)).toMatchObject([
      { id: newer, similarIds: [older] },
      { id: other },
    ]);
  });

  test("one line stays two hits if it failed only once, or has other lines around it", async () => {
    const { tool, ask } = history();
    tool("bash", {}, "walrus.test.ts");
    tool("bash", {}, "walrus.test.ts", true);
    tool("bash", {}, "deleted from the tree by mistake:\nwalrus.test.ts");
    const { excerpts } = await ask({ query: "walrus" });
    expect(excerpts.map(({ similarIds }) => similarIds)).toEqual([undefined, undefined, undefined]);
  });
});

test("each hit says whose text it is", async () => {
  const { session, user, ask } = history();
  const shell = { command: "feed walrus", output: "no", exitCode: 1, cancelled: false, truncated: false, timestamp: 0 };
  const typed = user("typed walrus");
  session.appendCustomEntry("compact-kit:input", { version: 1, at: 0 });
  const sources = {
    [typed]: "user message",
    [user("relayed walrus")]: "message that an extension sent for the user",
    [session.appendMessage(fauxAssistantMessage("my walrus"))]: "agent message",
    [session.appendCustomMessageEntry("report", "a walrus", true)]: "extension message: report",
    [session.appendMessage({ role: "bashExecution", ...shell })]: "output of the user's shell command (failed)",
  };
  const { excerpts } = await ask({ query: "walrus" });
  expect(Object.fromEntries(excerpts.map(({ id, source }) => [id, source]))).toEqual(sources);
});

test("a list around an entry shows that entry at the offset, and the others from their start", async () => {
  const { user, ask } = history();
  const [, id] = [1, 2, 3].map(() => user(`start\n${filler(500)}walrus\n${filler(500)}`));
  const { excerpts } = await ask({ id, around: 1, offset: `start\n${filler(500)}`.length });
  expect(excerpts.map(({ text }) => text.match(/start|walrus/g))).toEqual([["start"], ["walrus"], ["start"]]);
});
