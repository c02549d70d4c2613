import { readArguments, saveResult, userPath } from "../cli.ts";
import { openExchange } from "../probes/exchange.ts";
import { questionFilesBeside, readQuestionSets } from "../probes/questions.ts";
import { loadRecordings } from "../recordings.ts";
import { UserError } from "../user-error.ts";
import { measureAnswers } from "./answers.ts";
import { measureSpeed } from "./speed.ts";

const HELP = `Usage: npm run bench -- search [folder or files] [options]

Searches a project's earlier sessions on the real pi. No recorded command is run.

Without --exchange it times the first search beside JSON.parse, and beside ripgrep if that is on PATH. The sessions are
generated, or are copies of the recordings that you name. They go in the temporary folder and are deleted afterwards.

  --sessions <list>     how many, of about 1.33 MB each if generated (default: 300,3000)
  --rounds <n>          the median of this many new processes (default: 3)

With --exchange it puts the recordings in one project. A model with an empty context answers the questions in the
probes.json beside them, with up to three recalls each, and another grades the answers blind.

  --exchange <folder>   write requests as files and read replies from files. Exits with 2 while one is pending
  --questions <file>    use these instead; repeatable
  --out <folder>        for the report and the answers (default: bench-results/search)`;

const OPTIONS = {
  sessions: { type: "string", default: "300,3000" },
  rounds: { type: "string", default: "3" },
  exchange: { type: "string" },
  questions: { type: "string", multiple: true },
  out: { type: "string", default: "bench-results/search" },
} as const;

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = readArguments(args, OPTIONS);
  if (values.help) return console.log(HELP);
  const recordings = loadRecordings(positionals);
  if (!values.exchange) {
    const [rounds = 1] = readCounts("--rounds", values.rounds);
    for (const count of readCounts("--sessions", values.sessions))
      console.log(await measureSpeed(recordings, count, rounds));
    return;
  }

  const questions = readQuestionSets(values.questions?.map(userPath) ?? questionFilesBeside(positionals))
    .filter(({ session }) => recordings.some(({ name }) => name === session))
    .flatMap((set) => set.questions ?? []);
  if (questions.length === 0) throw new UserError("Name recordings that have questions in a probes.json. See --help.");
  const { ask, pending } = openExchange(userPath(values.exchange));
  const result = await measureAnswers(recordings, questions, ask);
  if (result) {
    console.log(result.report);
    saveResult(values.out, "report.md", `${result.report}\n`);
    saveResult(values.out, "answers.md", `${result.answers}\n`);
    return;
  }
  console.log(
    "Give this request to a fresh model that sees no other file, save its bare reply at the path after the arrow,",
  );
  console.log(`and run this command again.\n\n${[...pending].map((paths) => paths.join(" -> ")).join("\n")}`);
  process.exitCode = 2;
}

function readCounts(option: string, typed: string): number[] {
  const counts = typed
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(Number);
  if (counts.length > 0 && counts.every((count) => Number.isInteger(count) && count > 0)) return counts;
  throw new UserError(`${option} expects whole numbers above 0, not "${typed}".`);
}
