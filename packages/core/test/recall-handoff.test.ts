import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SessionManager } from "@earendil-works/pi-coding-agent";
import { expect, onTestFinished, test } from "vitest";
import { createRecall } from "../src/recall/index.ts";
import { handoffLink } from "../src/transcript/index.ts";

function member(file: string) {
  const session = SessionManager.inMemory();
  const recall = createRecall();
  const ask = (request: object) => recall(session.getBranch(), request);
  return {
    file,
    session,
    ask,
    ids: async (query: string) => (await ask({ query })).excerpts.map(({ id }) => id),
    user: (content: string) => session.appendMessage({ role: "user", content, timestamp: 0 }),
    link: (parentFile: string, parentLeafId: string) =>
      session.appendCustomEntry(handoffLink.type, handoffLink.data({ parentFile, parentLeafId })),
    save: () =>
      writeFileSync(
        file,
        [session.getHeader(), ...session.getEntries()].map((entry) => JSON.stringify(entry)).join("\n"),
      ),
  };
}

function family() {
  const folder = mkdtempSync(join(tmpdir(), "recall-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return {
    grandparent: member(join(folder, "a")),
    parent: member(join(folder, "b")),
    child: member(join(folder, "c")),
  };
}

test("reaches each ancestor up to its handoff, and leaves the files as they are", async () => {
  const { grandparent, parent, child } = family();
  const oldest = grandparent.user("walrus one");
  grandparent.save();
  parent.link(grandparent.file, oldest);
  const older = parent.user("walrus two");
  parent.user("walrus, after the handoff");
  parent.save();
  const saved = readFileSync(parent.file, "utf8");
  child.link(parent.file, older);

  expect(await child.ids("walrus")).toEqual([`p1:${older}`, `p2:${oldest}`]);
  for (const id of [`p2:${oldest}`, oldest]) {
    expect((await child.ask({ id })).excerpts).toMatchObject([{ text: "walrus one", inContext: false }]);
  }
  expect(readFileSync(parent.file, "utf8")).toBe(saved);
});

test.each(["the same branch", "another branch"])("honours an edit made later on %s of the parent", async (where) => {
  const { parent, child } = family();
  const secret = parent.user("walrus");
  child.link(parent.file, parent.user("hand off"));
  parent.save();
  expect(await child.ids("walrus")).toHaveLength(1);
  if (where === "another branch") parent.session.branch(secret);
  parent.session.appendContextEdit(secret, { content: "redacted" });
  parent.save();
  expect(await child.ids("walrus")).toEqual([]);
  expect(await child.ids("redacted")).toHaveLength(where === "another branch" ? 0 : 1);
});

test.each(["missing", "damaged"])("says that the parent is %s, and searches the rest", async (state) => {
  const { parent, child } = family();
  if (state === "damaged") writeFileSync(parent.file, "null\n{broken");
  child.link(parent.file, "abcd1234");
  const id = child.user("walrus");
  expect(await child.ask({ query: "walrus" })).toMatchObject({
    summary: expect.stringContaining("A parent session could not be read"),
    excerpts: [{ id }],
  });
});

test("reads each session of a cycle once", async () => {
  const { parent, child } = family();
  const inherited = parent.user("walrus one");
  const own = child.user("walrus two");
  const parentLeaf = parent.link(child.file, child.link(parent.file, "parent-leaf"));
  child.save();
  parent.save();
  writeFileSync(parent.file, readFileSync(parent.file, "utf8").replaceAll(parentLeaf, "parent-leaf"));
  expect(await child.ids("walrus")).toEqual([`p1:${inherited}`, own]);
});
