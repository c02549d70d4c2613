import { expect, test } from "vitest";
import { writeScript } from "../src/local/script.ts";
import { userFolder } from "./command.ts";

test("a long run does the same work as the short ones, and ends only at its last reply", () => {
  const [short, long] = [1, 15].map((tasksPerRun) => writeScript(1, 100_000, tasksPerRun).runs);
  const calls = (runs) => runs.flatMap(({ replies }) => replies.flatMap(({ toolCalls }) => toolCalls));
  expect(calls(long)).toEqual(calls(short));
  expect(long).toHaveLength(Math.ceil(short.length / 15));
  for (const { replies } of long)
    expect(replies.findIndex(({ toolCalls }) => toolCalls.length === 0)).toBe(replies.length - 1);
});

test("the local benchmark says what is wrong with its model or server", async () => {
  const { bench } = userFolder();
  expect(await bench("local")).toMatchObject({ code: 1, stderr: expect.stringContaining("--model") });
  const failure = async (server) => (await bench("local", "--model", "m.gguf", "--server", server)).stderr;
  expect(await failure("./missing")).toMatch(/^Cannot start .*missing/);
  expect(await failure(process.execPath)).toMatch(/stopped before it had loaded .*m\.gguf:\n.*--host/);
});
