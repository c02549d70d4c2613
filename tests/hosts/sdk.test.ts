import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { buildSession } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";
import { ALL, narrative, sandbox } from "../kit.ts";

test("20 sessions in one process keep their settings, notes and summaries apart, and are freed once disposed of", async () => {
  const box = await sandbox({ config: { autoCompact: { threshold: "30k" } } });
  const files = Array.from({ length: 20 }, (_, index) =>
    box.addSession(buildSession().user(`rule-${index}.`).filler({ tokens: 35_000 })),
  );
  box.model.onSummary(({ text }) => ({
    text: narrative(/rule-\d+\./.exec(text)[0].replace("rule", "story")),
    delayMs: 100,
  }));

  const host = fileURLToPath(new URL("./sdk-host.ts", import.meta.url));
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ["--expose-gc", host, JSON.stringify({ extensions: ALL, files })],
    {
      cwd: box.cwd,
      env: box.env,
    },
  );

  const { summaries, errors, held } = JSON.parse(stdout);
  expect(errors).toEqual([]);
  // The host's own stack may still refer to the last one.
  expect(held).toBeLessThanOrEqual(1);
  expect(summaries.map((own) => own.map((summary) => summary.match(/(story|note|rule)-\d+(?=\.)/g)))).toEqual(
    files.map((_, index) => (index % 2 === 1 ? [] : [[`story-${index}`, `note-${index}`, `rule-${index}`]])),
  );
});
