import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { buildSession, createSandbox } from "../src/index.ts";

test("print mode answers every prompt, with the given settings and files", async () => {
  await using box = await createSandbox({
    agentFiles: { "AGENTS.md": "GLOBAL RULE" },
    projectFiles: { "AGENTS.md": "PROJECT RULE", ".pi/own.json": { a: 1 } },
    settings: { retry: { maxRetries: 1 } },
  });
  box.model.onTurn(["first", { status: 500 }, { status: 500, message: "still down" }]);
  const { code, stderr } = await box.print(["one", "-two"]);
  expect([code, stderr]).toEqual([1, expect.stringContaining("still down")]);
  expect(box.model.turns.map(({ messages }) => messages.at(-1).text)).toEqual(["one", "-two", "-two"]);
  expect(box.model.turns[0].system).toMatch(/GLOBAL RULE.*PROJECT RULE/s);
  expect(JSON.parse(readFileSync(join(box.cwd, ".pi/own.json"), "utf8"))).toEqual({ a: 1 });
});

test("JSON mode prints events, and a plain run continues the same session", async () => {
  await using box = await createSandbox();
  const { stdout } = await box.print("one", { mode: "json", session: buildSession().user("zero").assistant("yes") });
  expect(JSON.parse(stdout.trim().split("\n").at(-1)).type).toBe("agent_settled");
  expect(await box.run(["--continue", "--print"], { stdin: "two" })).toEqual({ code: 0, stdout: "ok\n", stderr: "" });
  expect(box.model.turns[1].messages.map(({ text }) => text)).toEqual(["zero", "yes", "one", "ok", "two"]);
});

test("another Pi package can be run in place of the installed one", async () => {
  await using other = await createSandbox({
    projectFiles: {
      "package.json": { bin: { fork: "cli.js" }, piConfig: { configDir: ".fork" } },
      "cli.js": "console.log('fork', process.argv[2])",
    },
  });
  await using box = await createSandbox({ pi: other.cwd });
  expect((await box.run(["--version"])).stdout).toBe("fork --version\n");
  expect(box.agentDir).toBe(join(box.home, ".fork", "agent"));
});
