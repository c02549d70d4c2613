import { expect, test } from "vitest";
import { userFolder } from "./command.ts";

test("every part of the overhead benchmark gives figures", async () => {
  const small = ["--mode", "rpc", "--entries", "40", "--megabytes", "1", "--tokens", "5K", "--rounds", "1"];
  small.push("--turns", "40");
  const { stdout, stderr, code } = await userFolder().bench("overhead", ...small, "--json");
  expect(code, stderr).toBe(0);
  const { parts } = JSON.parse(stdout);
  expect(Object.keys(parts)).toEqual(["start", "turns", "growth", "scale", "commands", "requests", "library"]);
  expect(parts.turns.at(-1).measure).toBe("Tool turn, RPC, 40 entries, past the threshold, draft in flight");
  for (const figures of Object.values(parts)) {
    expect(figures).not.toEqual([]);
    for (const { measure, kit } of figures) expect(kit, measure).toBeTypeOf("number");
  }
}, 240_000);
