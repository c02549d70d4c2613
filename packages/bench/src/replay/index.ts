import { formatTokens } from "@pi-compact-kit/core/host";
import { readArguments, readTokens, saveResult } from "../cli.ts";
import { loadRecordings } from "../recordings.ts";
import { UserError } from "../user-error.ts";
import { type Comparison, compare } from "./measure.ts";
import { HUGE_RESULT_TOKENS } from "./play.ts";
import { fullReport } from "./report.ts";
import { LONGEST_GAP_MS, toScript } from "./script.ts";
import { CUSTOM_ALONE, kitSide } from "./sides.ts";
import { PRICES } from "./stage.ts";
import { SUMMARY_MS, SUMMARY_TOKENS } from "./stand-in.ts";
import { drawSvg } from "./svg.ts";

const METHOD = `Replayed on a stand-in model, on the recording's clock with pauses capped at ${LONGEST_GAP_MS / 60_000} minutes. A summary takes ${SUMMARY_MS / 1000} s and is ${formatTokens(SUMMARY_TOKENS)} tokens.
Tokens are characters / 4. Dollars per million: input ${PRICES.input}, cache write ${PRICES.cacheWrite}, cache read ${PRICES.cacheRead}, output ${PRICES.output}. The cache never expires.
Blocked: recorded time that a prompt or a turn waited for a summary, plus the real CPU time of compaction work before it.
Discarded: the share of summarizer spend that reached no compaction. Huge: a single tool result over ${formatTokens(HUGE_RESULT_TOKENS)} tokens.`;

const HELP = `Usage: npm run bench -- replay <session file or folder>... [options]

Replays sessions (.jsonl, .jsonl.gz) through the real pi, plain and with auto-compact and custom-compaction.
Tools answer from the recording: no recorded command is run, and the files are only read.

  --window <tokens>      the model's context window (default 200k); repeat it for several
  --threshold <value>    auto (default), 60% or 150k; repeat it to compare several
  --custom-alone         also replay with custom-compaction and no auto-compact
  --join                 play the sessions one after another, as one
  --json                 print JSON instead of tables
  --out <folder>         for replay.json and a chart of each replay (default bench-results)

${METHOD}`;

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = readArguments(args, {
    window: { type: "string", multiple: true, default: ["200k"] },
    threshold: { type: "string", multiple: true, default: ["auto"] },
    "custom-alone": { type: "boolean" },
    join: { type: "boolean" },
    json: { type: "boolean" },
    out: { type: "string", default: "bench-results" },
  });
  if (values.help) return console.log(HELP);
  const windows = values.window.map((typed) => readTokens("--window", typed));
  const sides = values.threshold.map(kitSide);
  if (values["custom-alone"]) sides.push(CUSTOM_ALONE);
  if (positionals.length === 0) throw new UserError("Name a session file or a folder of them. See --help.");

  const recordings = loadRecordings(positionals);
  const branches = recordings.map(({ entries }) => entries);
  const all = values.join
    ? [toScript("joined", branches)]
    : recordings.map(({ name, entries }) => toScript(name, [entries]));
  const scripts = all.filter(({ steps }) => steps.some(({ kind }) => kind === "reply"));
  for (const { name } of all.filter((script) => !scripts.includes(script)))
    console.error(`${name} has no reply to replay.`);
  if (scripts.length === 0) throw new UserError("There is nothing to replay.");

  const comparisons: Comparison[] = [];
  for (const window of windows) {
    for (const [index, script] of scripts.entries()) {
      console.error(`Replaying ${script.name} (${formatTokens(script.tokens)} tokens) at ${formatTokens(window)}`);
      const comparison = await compare(script, window, sides);
      comparisons.push(comparison);
      const twin = scripts.findIndex(({ name }) => name === script.name) < index ? `-${index + 1}` : "";
      saveResult(values.out, `replay-${script.name}${twin}-${formatTokens(window)}.svg`, drawSvg(comparison));
    }
  }
  // Summaries quote the session, and a result file is for passing around.
  const json = JSON.stringify({ version: 1, comparisons }, (key, value) => (key === "summary" ? undefined : value), 2);
  saveResult(values.out, "replay.json", `${json}\n`);
  console.log(values.json ? json : `${fullReport(comparisons)}\n\n${METHOD}`);
}
