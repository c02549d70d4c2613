import { availableParallelism } from "node:os";
import { join } from "node:path";
import { formatTokens } from "@pi-compact-kit/core/host";
import pMap from "p-map";
import { readArguments, readTokens, saveResult, userPath } from "../cli.ts";
import { loadRecordings } from "../recordings.ts";
import { UserError } from "../user-error.ts";
import { compare } from "./measure.ts";
import { CACHE_LIFETIME_MS, PRICES, type ReplayModel, replayModel } from "./model.ts";
import { HUGE_RESULT_TOKENS } from "./play.ts";
import { rememberingIn } from "./remembered.ts";
import { fullReport } from "./report.ts";
import { type Script, toScript } from "./script.ts";
import { type Config, customAloneSide, kitSide, PLAIN_PI, readConfig, reserveSide, type Side } from "./sides.ts";
import { SUMMARY_MS, SUMMARY_TOKENS, TOKENS_PER_WORD } from "./stand-in.ts";
import { drawSvg } from "./svg.ts";

const METHOD = `Replayed on a stand-in model, on the recording's clock. Tokens are characters / 4.
Dollars per million: input ${PRICES.input}, cache write ${PRICES.cacheWrite}, cache read ${PRICES.cacheRead}, output ${PRICES.output}.
The cache expires after ${CACHE_LIFETIME_MS / 60_000} minutes unless Pi warms it. It also misses where the recording's usage shows a miss that no pause or compaction explains.
A summary has ${TOKENS_PER_WORD} tokens for each word that its request allows, up to a fifth of its input, or else ${formatTokens(SUMMARY_TOKENS)} tokens. It takes ${SUMMARY_MS / 1000} s per ${formatTokens(SUMMARY_TOKENS)}.
Blocked: recorded time that a prompt or a turn waited for a summary, plus the real CPU time of compaction work before it.
Blind edit: one whose old text was in the history but had left the context. Each is charged a turn and a re-read.
Unused: a summary that reached no later turn, not even through another. Huge: a single tool result over ${formatTokens(HUGE_RESULT_TOKENS)} tokens.`;

const HELP = `Usage: npm run bench -- replay <session file or folder>... [options]

Replays sessions (.jsonl, .jsonl.gz) through the real pi, plain and with auto-compact and custom-compaction.
Tools answer from the recording: no recorded command is run, and the files are only read.

  --window <tokens>      the model's context window (default 200k); repeat it for several
  --threshold <value>    auto (default), economy, 60% or 150k; repeat it to compare several
  --config <file>        a compact-kit.json for the kit; repeat it to compare several
  --tier <tokens>        raise the model's prices for requests larger than this
  --tier-factor <n>      by this factor (default 5)
  --sides <list>         which to replay (default pi,reserve,kit):
                           pi       plain Pi
                           reserve  plain Pi with the reserveTokens that matches the kit's threshold
                           kit      auto-compact and custom-compaction
                           custom   custom-compaction alone
  --custom-alone         add custom to the sides
  --join                 play the sessions one after another, as one
  --brief                print only the main table and the totals
  --json                 print JSON instead of tables
  --out <folder>         for replay.json, a chart of each replay, and plain Pi's results, which the next run
                         reuses (default bench-results)

${METHOD}`;

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = readArguments(args, {
    window: { type: "string", multiple: true, default: ["200k"] },
    threshold: { type: "string", multiple: true },
    config: { type: "string", multiple: true },
    tier: { type: "string" },
    "tier-factor": { type: "string", default: "5" },
    sides: { type: "string", default: "pi,reserve,kit" },
    "custom-alone": { type: "boolean" },
    join: { type: "boolean" },
    brief: { type: "boolean" },
    json: { type: "boolean" },
    out: { type: "string", default: "bench-results" },
  });
  if (values.help) return console.log(HELP);
  const factor = Number(values["tier-factor"].replace(/x$/i, ""));
  if (!(factor > 0)) throw new UserError(`--tier-factor expects a number, like 5, not "${values["tier-factor"]}".`);
  const tier = values.tier === undefined ? undefined : { above: readTokens("--tier", values.tier), factor };
  const names = `${values.sides},${values["custom-alone"] ? "custom" : ""}`.toLowerCase().match(/[^\s,]+/g) ?? [""];
  const configs = values.config?.map(readConfig) ?? [{ settings: {} }];
  const setups = values.window.map((typed) => {
    const model = replayModel(readTokens("--window", typed), tier);
    return { model, sides: chooseSides(names, model, configs, values.threshold) };
  });
  const scripts = loadScripts(positionals, values.join);

  const replay = rememberingIn(join(userPath(values.out), "plain-pi"));
  const comparisons = await pMap(
    setups.flatMap((setup) => scripts.map((script, index) => ({ ...setup, script, index }))),
    async ({ script, index, model, sides }) => {
      const window = formatTokens(model.contextWindow);
      console.error(`Replaying ${script.name} (${formatTokens(script.tokens)} tokens) at ${window}`);
      const comparison = await compare(script, model, sides, replay);
      const twin = scripts.findIndex(({ name }) => name === script.name) < index ? `-${index + 1}` : "";
      saveResult(values.out, `replay-${script.name}${twin}-${window}.svg`, drawSvg(comparison));
      return comparison;
    },
    { concurrency: Math.min(4, availableParallelism()) },
  );
  // Summaries quote the session, and a result file is for passing around.
  const withoutSummaries = (key: string, value: unknown) => (key === "summary" ? undefined : value);
  const json = JSON.stringify({ version: 2, tier, comparisons }, withoutSummaries, 2);
  saveResult(values.out, "replay.json", `${json}\n`);
  const tiered = tier ? `\nAbove ${formatTokens(tier.above)} tokens, every price is ${factor} times as high.` : "";
  const report = fullReport(comparisons, values);
  console.log(values.json ? json : values.brief ? report : `${report}\n\n${METHOD}${tiered}`);
}

function chooseSides(names: string[], model: ReplayModel, configs: Config[], thresholds?: string[]): Side[] {
  const kit = configs.flatMap((config) => (thresholds ?? [undefined]).map((typed) => kitSide(model, typed, config)));
  const reserve = kit.flatMap(({ threshold }) => (threshold < Infinity ? reserveSide(model, threshold) : []));
  const known = { pi: [PLAIN_PI], reserve, kit, custom: configs.map(customAloneSide) };
  const unknown = names.find((name) => !Object.hasOwn(known, name));
  if (unknown !== undefined) throw new UserError(`--sides expects ${Object.keys(known).join(", ")}, not "${unknown}".`);
  const sides = Object.entries(known).flatMap(([name, sides]): Side[] => (names.includes(name) ? sides : []));
  return [...new Map(sides.map((side) => [side.name, side])).values()];
}

function loadScripts(paths: string[], joined = false): Script[] {
  if (paths.length === 0) throw new UserError("Name a session file or a folder of them. See --help.");
  const recordings = loadRecordings(paths);
  const branches = recordings.map(({ entries }) => entries);
  const all = joined
    ? [toScript("joined", branches)]
    : recordings.map(({ name, entries }) => toScript(name, [entries]));
  const scripts = all.filter(({ steps }) => steps.some(({ kind }) => kind === "reply"));
  for (const { name } of all.filter((script) => !scripts.includes(script)))
    console.error(`${name} has no reply to replay.`);
  if (scripts.length === 0) throw new UserError("There is nothing to replay.");
  return scripts;
}
