import { execFile } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSession, createSandbox, STAND_IN_SUMMARY } from "@pi-compact-kit/testkit";
import { expect, test } from "vitest";
import { compactAt } from "../src/probes/compact.ts";
import { gradeAnswers } from "../src/probes/exam.ts";
import { openExchange } from "../src/probes/exchange.ts";
import { cutIndex, toHistory } from "../src/probes/history.ts";
import { run } from "../src/probes/index.ts";
import { readSides } from "../src/probes/sides.ts";
import { userFolder } from "./command.ts";

const RULE = "Never touch the vendor folder.";
const QUESTIONS = [{ question: "Which folder is off limits?", answer: "vendor" }];
const CWD = "/home/someone/code/shop";

/** Its last turn is longer than the tail, so Pi splits it. */
function recording() {
  const session = buildSession()
    .user(RULE)
    .tool("write", { path: `${CWD}/src/cart.ts`, content: "export const cart = [];" }, "ok")
    .assistant("Done.")
    .user("Now read the logs.");
  for (let step = 0; step < 14; step++) session.tool("read", { path: `log${step}` }, "a line\n".repeat(2800));
  return session.assistant("This is in the tail.");
}

/** Plays every role. It answers from the text that it is given, and grades by the reference. */
function examiner({ text }) {
  if (text.includes("Write 16 questions")) return JSON.stringify(QUESTIONS);
  if (text.includes("<questions>")) {
    return `\`\`\`json\n[{"id": 1, "answer": "${text.includes(RULE) ? "vendor" : "Unknown"}"}]\n\`\`\``;
  }
  if (!text.includes("Reference: vendor")) return STAND_IN_SUMMARY;
  const stated = [...text.matchAll(/^Answer (\w): (.*)/gm)].map(([, key, said]) => [key, +(said === "vendor")]);
  return JSON.stringify([{ id: 1, facts: 1, stated: Object.fromEntries(stated) }]);
}

test("with a model of the user's Pi, asks first, then reports each side's score", async () => {
  await using box = await createSandbox();
  box.model.onSummary(examiner);
  const { path } = userFolder();
  writeFileSync(path("one.jsonl"), recording().toJsonl());
  const bench = fileURLToPath(new URL("../src/bench.ts", import.meta.url));
  const args = [bench, "probes", "one.jsonl", "--model", "loopback/main", "--sides", "Pi, kit"];
  const answering = (typed) =>
    new Promise((resolve) => {
      const options = { env: { ...box.env, INIT_CWD: path("") } };
      const done = (_error, stdout, stderr) => resolve(`${stdout}${stderr}`.replace(/ +/g, " "));
      execFile(process.execPath, args, options, done).stdin.end(typed);
    });

  expect(await answering("")).toMatch(/roughly \$\d.*Nothing was sent/s);
  expect(box.model.requests).toEqual([]);

  const report = await answering("y\n");
  expect(report).toContain("model-written questions, model-graded answers");
  expect(report).toMatch(/\| one \| Pi \| 1 \| 0.0% \| \d+ \| 0\/2 \| #1 0\/1 \|/);
  expect(report).toMatch(/\| one \| kit \| 1 \| 100.0% \| \d+ \| 2\/2 \| none \|/);
  expect(box.model.requests[0].text).not.toContain("This is in the tail");
  const summary = readFileSync(path("bench-results/probes/one/kit.md"), "utf8");
  expect(summary).toContain(RULE);
  expect(summary).not.toContain("This is in the tail");
});

test("offers both requests for a split turn in one round", async () => {
  const { ask, pending } = openExchange(userFolder().path("files"));
  const history = toHistory({ cwd: CWD, entries: recording().branch });
  expect(await compactAt(history, readSides(["pi"])[0], [history.tokens], ask)).toBeUndefined();
  expect(pending.size).toBe(2);
});

test("compactions in a row reuse their replies at every rerun, and show the recording's own paths", async () => {
  const { path } = userFolder();
  const round = async () => {
    const { ask, pending } = openExchange(path("files"));
    const entries = recording().branch.map((entry) => ({ ...entry, id: crypto.randomUUID() }));
    const chained = entries.map((entry, index) => ({ ...entry, parentId: entries[index - 1]?.id ?? null }));
    const history = toHistory({ cwd: CWD, entries: chained });
    const compacted = await compactAt(history, readSides(["kit"])[0], [40_000, history.tokens], ask);
    for (const reply of pending.values()) writeFileSync(reply, STAND_IN_SUMMARY);
    return compacted ?? pending.size;
  };
  expect([await round(), await round()]).toEqual([1, 1]);
  const { summary, compactions, warnings } = await round();
  expect({ compactions, warnings }).toEqual({ compactions: 2, warnings: [] });
  expect(summary).toMatch(/[ `]src\/cart\.ts/);
  const requests = readdirSync(path("files/requests")).map((name) => readFileSync(path(`files/requests/${name}`)));
  expect(requests.join()).toContain(`${CWD}/src/cart.ts`);
});

test("the grader's request is the same in any order of the sides, and a bad reply is named", async () => {
  const { ask, pending } = openExchange(userFolder().path("files"));
  const long = "word ".repeat(2000);
  await gradeAnswers(ask, QUESTIONS, [["vendor"], [long], ["vendor"]]);
  const grade = () => gradeAnswers(ask, QUESTIONS, [[long], ["vendor"]]);
  await grade();
  expect(pending.size).toBe(1);

  const [[request, reply]] = pending;
  const text = readFileSync(request, "utf8");
  expect(text).not.toMatch(/.{1501}/);
  for (const bad of ["", "Sorry.", '[{"id": 2}]', '[{"id": 1, "facts": 1, "stated": {"A": 2, "B": 0}}]']) {
    writeFileSync(reply, bad);
    await expect(grade()).rejects.toThrow(`${reply} cannot be used`);
  }
  writeFileSync(reply, examiner({ text }));
  expect(await grade()).toEqual([[{ stated: 0, facts: 1 }], [{ stated: 1, facts: 1 }]]);
});

test("every side ends at the last cut, and no cut parts a call from its result", () => {
  const history = toHistory({ cwd: CWD, entries: recording().branch });
  const cuts = readSides(undefined).map((side) => side.cuts([40_000, 62_000], 62_000));
  expect(cuts.map((own) => `${own.length} to ${own.at(-1)}`)).toEqual([1, 2, 2, 5, 2].map((n) => `${n} to 62000`));
  for (const tokens of cuts.flat()) expect(history.entries[cutIndex(history, tokens)].message.role).toBe("assistant");
});

test("names the cause of bad input", async () => {
  const { path } = userFolder();
  writeFileSync(path("one.jsonl"), buildSession().user("Hi").toJsonl());
  const exchange = [path(""), "--exchange", path("files")];
  await expect(run([path("")])).rejects.toThrow("either --model or --exchange");
  await expect(run([...exchange, "--sides", "pi,best"])).rejects.toThrow('not "best"');
  await expect(run(exchange)).rejects.toThrow("No session is long enough");
  writeFileSync(path("probes.json"), "[{}]");
  await expect(run(exchange)).rejects.toThrow("probes.json cannot be used: expected a list");
});
