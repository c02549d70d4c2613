import { buildSession, fillerText, toolLoop } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";
import { afterCompacting, CUSTOM, inHand, numbered, recordOf, start, steps } from "../kit.ts";

const OLD = fillerText(600, "Migrate the billing tables.");
const RULES = numbered(60, (n) => `- Rule ${n}: files of kind ${n} stay where they are.`);

test.each([
  ["a question", (session) => session.assistant("Done. Anything else?")],
  ["Esc", (session) => session.assistant("I will", { stopReason: "aborted" }).user("forget that").assistant("Fine.")],
])("a long request that ended with %s is past, and only the new one is in hand", async (_name, end) => {
  const text = await afterCompacting(steps(end(buildSession().user(OLD)).user("Fix the typo"), 30));
  expect(inHand(text)).toContain("Fix the typo");
  expect(inHand(text)).not.toContain("billing");
  expect(recordOf(text)).toContain(OLD);
});

test("an extension's task, the user's steering and a folder's instructions stay whole, and a report is only logged", async () => {
  const task = numbered(30, (n) => `Requirement ${n}: endpoint ${n} answers with its own schema and version.`);
  const nested = RULES.replaceAll("Rule", "Nested rule");
  const appended = RULES.replaceAll("Rule", "Appended rule");
  const blocks = ["export {};", `Instructions from web/AGENTS.md:\n${nested}`].map((text) => ({ type: "text", text }));
  const session = buildSession().user("stop").assistant("Stopped.").customMessage("ticket", task, { display: false });
  session.tool("read", { path: "api/AGENTS.md" }, RULES).tool("read", { path: "web/a.ts" }, blocks);
  session.tool("read", { path: "cli/a.ts" }, `export {};\n\n# cli/AGENTS.md\n${appended}`);
  session.tool("read", { path: "cli/README.md" }, "MERE MENTION of AGENTS.md");
  session.user("Use tabs there").customMessage("job", "A REPORT");

  const text = await afterCompacting(steps(session, 30), { projectFiles: { "cli/AGENTS.md": appended } });
  for (const part of [task, RULES, nested, appended, "From the user:\nUse tabs there"])
    expect(inHand(text)).toContain(part);
  expect(inHand(text)).not.toMatch(/A REPORT|MERE MENTION|\nstop\n/);
  expect(recordOf(text)).toContain("From an extension: A REPORT");
});

test("a run that was stopped inside a tool, or that a tool ended, is over", async () => {
  const finish = `pi.registerTool({ name: "finish", label: "f", description: "f", parameters: { type: "object" },
    execute: async () => ({ content: [{ type: "text", text: "ok" }], terminate: true }) })`;
  const { pi, model } = await start({ extensions: [CUSTOM], window: 64_000, neighbours: [finish] });
  model.onTurn([{ toolCalls: [{ name: "bash", arguments: { command: "sleep 60" } }] }]);
  const stopped = pi.prompt("FIRST");
  await pi.waitFor("tool_execution_start");
  await Promise.all([pi.send({ type: "abort" }), stopped]);
  model.onTurn([{ toolCalls: [{ name: "finish" }] }, ...toolLoop({ calls: 12, tokens: 5000 })]);
  await pi.prompt("SECOND");
  await pi.prompt("THIRD");

  const { text } = model.turns.at(-1);
  expect(inHand(text).match(/FIRST|SECOND|THIRD/g)).toEqual(["THIRD"]);
  expect(recordOf(text)).toMatch(/User: FIRST\n\$ sleep 60 => FAILED.*\n\[run stopped\]\nUser: SECOND/);
});
