import { join } from "node:path";
import { readArguments, saveResult, userPath } from "../cli.ts";
import { loadRecordings } from "../recordings.ts";
import { UserError } from "../user-error.ts";
import { openExchange } from "./exchange.ts";
import { confirm, openModel } from "./model.ts";
import { questionFilesBeside, readQuestionSets } from "./questions.ts";
import { formatAnswers, formatReport } from "./report.ts";
import { readSides } from "./sides.ts";
import { planTrials, type Result, runTrial, type Trial } from "./trial.ts";

const HELP = `Usage: npm run bench -- probes <folder or files> (--model <provider/id> | --exchange <folder>) [options]

Compacts recorded sessions with plain Pi and with the kit. A model then answers model-written questions from each
summary alone, and grades the answers blind. No recorded command is run.

  --model <provider/id>   any model of your Pi. Says what it will cost, and asks
  --yes                   do not ask
  --exchange <folder>     write requests as files and read replies from files. Exits with 2 while some are pending
  --questions <file>      use these instead of the probes.json beside the sessions; repeatable. A session that has
                          none gets them written
  --sides <list>          default: all
                            pi         plain Pi, at the last cut only
                            kit        the kit, at each cut in turn
                            no-model   the same with "narrative": false
                            five       five compactions in a row
                            economy    the threshold "economy", about every 30K tokens
  --out <folder>          for the report, summaries, questions and answers (default: bench-results/probes)`;

const OPTIONS = {
  model: { type: "string" },
  yes: { type: "boolean", short: "y" },
  exchange: { type: "string" },
  questions: { type: "string", multiple: true },
  sides: { type: "string", multiple: true },
  out: { type: "string", default: "bench-results/probes" },
} as const;

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = readArguments(args, OPTIONS);
  if (values.help) return console.log(HELP);
  if (positionals.length === 0) throw new UserError(`Name a folder of recorded sessions, or some files.\n\n${HELP}`);
  if (!values.model === !values.exchange) throw new UserError("Give either --model or --exchange. See --help.");
  const sides = readSides(values.sides);
  const trials = loadTrials(positionals, values.questions ?? []);

  await using model = values.model ? await openModel(values.model) : undefined;
  if (model) console.error(model.estimate(trials, sides));
  if (model && !values.yes && !(await confirm("Go on?")))
    throw new UserError("Nothing was sent. --yes skips the question.");
  // A model's replies are kept too, so that a rerun pays only for what has changed.
  const folder = values.exchange || join(values.out, "exchange", encodeURIComponent(model?.name ?? ""));
  const { ask, pending } = openExchange(userPath(folder), model?.complete);

  const results: Result[] = [];
  const failures: string[] = [];
  for (const trial of trials) {
    console.error(`Probing ${trial.name}`);
    const save = (name: string, text: string) => saveResult(values.out, join(trial.name, name), text);
    const outcome = await runTrial(trial, sides, ask, save);
    if (outcome.results.length > 0) save("answers.md", formatAnswers(outcome.results));
    results.push(...outcome.results);
    failures.push(...outcome.failures);
  }

  if (model) console.error(`Spent $${model.spent().toFixed(2)}.`);
  if (pending.size > 0) {
    console.log(formatPending(pending));
    process.exitCode = 2;
  } else if (results.length > 0) {
    const incomplete = failures.length > 0 ? "\n\nIncomplete: some sessions or sides could not be measured." : "";
    const report = formatReport(results, model?.name ?? "whichever wrote the reply files") + incomplete;
    console.log(report);
    saveResult(values.out, "report.md", `${report}\n`);
  }
  if (failures.length > 0) throw new UserError(failures.map((failure) => `Not measured: ${failure}`).join("\n"));
}

function loadTrials(paths: string[], questionFiles: string[]): Trial[] {
  const recordings = loadRecordings(paths);
  const given = readQuestionSets(questionFiles.map(userPath));
  const beside = readQuestionSets(questionFilesBeside(paths));
  if (given.length > 0 && !given.some(({ session }) => recordings.some(({ name }) => name === session))) {
    throw new UserError(`--questions has nothing for ${recordings.map(({ name }) => name).join(", ")}.`);
  }
  const trials = planTrials(recordings, (name) => {
    const isOwn = ({ session }: { session: string }) => session === name;
    return (given.some(isOwn) ? given : beside).filter(isOwn);
  });
  if (trials.length === 0) throw new UserError("No session is long enough to be compacted.");
  return trials;
}

/** Sorted by name, since the order of asking would give away the sides. */
function formatPending(pending: Map<string, string>): string {
  return [
    `Pending requests: ${pending.size}. Give each to a fresh model that sees no other file, save its bare reply at the path`,
    "after the arrow, and run this command again.\n",
    ...[...pending].map(([request, reply]) => `${request} -> ${reply}`).sort(),
  ].join("\n");
}
