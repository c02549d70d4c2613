import { runCommand } from "./cli.ts";
import { UserError } from "./user-error.ts";

const HELP = `Usage: npm run bench -- <benchmark> [arguments]

  replay      time blocked, cost and context size over recorded sessions
  probes      how many facts a summary keeps, by asking a model questions
  overhead    start-up, turns, commands and memory
  search      searching a project's earlier sessions: time, memory, and what a model finds
  local       the tokens that a llama-server has to read

Each runs the real pi, beside plain Pi, and has its own --help. Only probes and local need a model.`;

const BENCHMARKS = ["replay", "probes", "overhead", "search", "local"];

await runCommand(async ([typed = "--help", ...args]) => {
  const name = typed.trim().toLowerCase();
  if (["--help", "-h", "help"].includes(name)) return console.log(HELP);
  if (!BENCHMARKS.includes(name)) throw new UserError(`No benchmark "${typed}". Expected ${BENCHMARKS.join(", ")}.`);
  const { run }: { run(args: string[]): Promise<void> } = await import(`./${name}/index.ts`);
  await run(args);
});
