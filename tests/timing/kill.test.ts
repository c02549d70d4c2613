import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { toolLoop } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";
import { draftRequest, expectClean, history, sandbox, say, start, written } from "../kit.ts";

async function expectWhole(box, resume) {
  box.model.onTurn("ok");
  box.model.onSummary([]);
  const pi = await box.rpc({ resume });
  await pi.prompt("after the kill");
  await written(pi);
  await pi.prompt("and again");
  for (const kept of ["Never touch the vendor folder.", "Ship on Friday", "before the kill"])
    expect(box.model.turns.at(-1).text).toContain(kept);
  expect(box.model.turns.at(-1).inputTokens).toBeLessThan(50_000);
  expectClean(pi, box.model);
}

test("after a kill during a draft, the session opens and is compacted", async () => {
  const { box, pi, model } = await start({ tokens: 110_000, summaries: { fault: "stall" } });
  await pi.prompt("/keep Ship on Friday");
  await pi.prompt("before the kill");
  await draftRequest(model);
  const resume = await pi.sessionFile();
  await pi.kill();
  await expectWhole(box, resume);
});

test("after a kill during a commit, whether its line was written whole or in part, nothing is lost", async () => {
  const box = await sandbox({ config: { compaction: { background: false } } });
  const killer = box.writeExtension(
    "killer",
    `export default (pi) => pi.on("session_compact", () => process.kill(process.pid, "SIGKILL"));`,
  );
  const resume = box.addSession(history(95_000));
  box.model.onTurn(toolLoop({ calls: 2, tokens: 5000 }));
  expect((await box.print(["/keep Ship on Friday", "before the kill"], { resume, extensions: [killer] })).code).toBe(
    137,
  );

  const text = readFileSync(resume, "utf8");
  await expectWhole(box, resume);
  writeFileSync(resume, text.slice(0, text.indexOf('{"type":"compaction"') + 400));
  await expectWhole(box, resume);
});

test("after a kill during a config write, the file is whole and can be written again", async () => {
  const config = '// mine\n{ "autoCompact": { "threshold": "70%" } }';
  const box = await sandbox({ config });
  // Dies with the lock held and the new text written, just before it would replace the file.
  const killer = box.writeExtension(
    "killer",
    `export default () => { process.getBuiltinModule("fs").rename = () => process.kill(process.pid, "SIGKILL"); };`,
  );
  expect((await box.print("/auto-compact threshold 10% --global", { extensions: [killer] })).code).toBe(137);
  const path = join(box.agentDir, "compact-kit.json");
  expect(readFileSync(path, "utf8")).toBe(config);
  expect(await say(await box.rpc(), "/auto-compact threshold 60% --global")).toContain("120K (60%, global)");
  expect(readFileSync(path, "utf8")).toBe(config.replace("70%", "60%"));
});
