import { fileURLToPath } from "node:url";
import { buildSession, createSandbox, readSession } from "@pi-compact-kit/testkit";
import { expect, test, vi } from "vitest";

vi.setConfig({ testTimeout: 60_000 });

const example = (name) => fileURLToPath(new URL(`../examples/${name}`, import.meta.url));
const extensions = [example("custom-compaction"), example("handoff")];
const recall = (query) => ({ toolCalls: [{ name: "recall_history", arguments: { query } }] });

test("over two handoffs, notes and the user's words carry over, and recall reaches the first session", async () => {
  await using box = await createSandbox({ extensions });
  const session = buildSession().user("Never touch the lexer");
  session.tool("bash", { command: "cat ports" }, "zebra listens on 4471");
  session.tool("bash", { command: "cat secrets" }, "zebra HIDDEN");
  session.contextEdit(session.lastId, "removed").assistant("Found the port.");
  const pi = await box.rpc({ session });
  const first = await pi.sessionFile();
  const handOff = async (goal) => {
    box.model.onTurn([recall("zebra")]);
    await pi.prompt(`/handoff --yes ${goal}`);
    const prompt = pi.events.findLast(({ method }) => method === "set_editor_text").text;
    await pi.prompt(prompt);
    return { prompt, found: box.model.turns.at(-1).messages.at(-1).text };
  };
  await pi.prompt("/keep Deploy on Tuesdays only");

  const second = await handOff("add tests");
  const secondFile = await pi.sessionFile();
  expect(readSession(secondFile).find(({ customType }) => customType === "compact-kit:handoff").data).toEqual({
    version: 1,
    parentFile: first,
    parentLeafId: readSession(first).at(-1).id,
  });

  await pi.send({ type: "switch_session", sessionPath: first });
  await pi.prompt("zebra AFTERWARDS");
  await pi.send({ type: "switch_session", sessionPath: secondFile });
  const third = await handOff("write the docs");

  for (const { prompt, found } of [second, third]) {
    for (const text of ["Deploy on Tuesdays only", "Never touch the lexer", "recall_history"]) {
      expect(prompt.split(text)).toHaveLength(2);
    }
    expect(found).toContain("zebra listens on 4471");
    expect(found).not.toMatch(/HIDDEN|AFTERWARDS/);
  }
  expect(JSON.stringify((await pi.prompt("/keep")).events)).toContain("Deploy on Tuesdays only");
});

test("with --no-session the prompt does not promise a recall that cannot work", async () => {
  await using box = await createSandbox({ extensions });
  const { stdout } = await box.print(["Fix the parser", "/handoff add tests"], { args: ["--no-session"] });
  expect(stdout).toContain("Fix the parser");
  expect(stdout).not.toContain("recall_history");
});
