import { basename } from "node:path";
import { VERSION } from "@earendil-works/pi-coding-agent";
import { formatTokens } from "@pi-compact-kit/core/host";
import { readArguments, readTokens, saveResult, userPath } from "../cli.ts";
import { extensionsIn, THIS_CHECKOUT } from "../kit.ts";
import { formatTable } from "../table.ts";
import { UserError } from "../user-error.ts";
import { startLlama } from "./llama.ts";
import { type Outcome, play } from "./play.ts";
import { writeScript } from "./script.ts";

const HELP = `Usage: npm run bench -- local [pace]... --model <gguf> [options]

Counts the tokens that a real llama-server has to read, on plain Pi and with the kit, over one generated session. The
server reads every request, but the replies are scripted, so the smallest model with a tool-calling template will do.
With no pace named, all are run.

  quick   the next prompt comes before a narrative can be finished
  slow    the user lets each narrative finish
  long    runs of about a hundred tool calls, and a quick user

  --model <gguf>     the model file
  --server <path>    llama.cpp's llama-server (default: the one on PATH)
  --window <n>       the context window; repeat it for several (default 32768 and 65536)
  --tokens <n>       the length of the session (default four times the window)
  --seed <n>         another session (default 1)
  --kit <folder>     measure another checkout of the kit
  --json             print JSON instead of a table
  --out <folder>     for local.json (default bench-results)`;

const PACES = [
  { name: "quick", patient: false, tasksPerRun: 1 },
  { name: "slow", patient: true, tasksPerRun: 1 },
  { name: "long", patient: false, tasksPerRun: 15 },
];

interface Row {
  window: number;
  /** The length of the session. */
  tokens: number;
  pace: string;
  pi: Outcome;
  kit: Outcome;
}

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = readArguments(args, {
    model: { type: "string" },
    server: { type: "string", default: "llama-server" },
    window: { type: "string", multiple: true, default: ["32768", "65536"] },
    tokens: { type: "string" },
    seed: { type: "string", default: "1" },
    kit: { type: "string" },
    json: { type: "boolean" },
    out: { type: "string", default: "bench-results" },
  });
  if (values.help) return console.log(HELP);
  const paces = positionals.length > 0 ? positionals.map(readPace) : PACES;
  const windows = values.window.map((typed) => readTokens("--window", typed));
  const length = values.tokens === undefined ? undefined : readTokens("--tokens", values.tokens);
  const seed = Number(values.seed);
  if (!Number.isInteger(seed)) throw new UserError(`--seed expects a whole number, not "${values.seed}".`);
  if (!values.model) throw new UserError("Name a GGUF file with --model. See --help.");
  const model = userPath(values.model);
  const server = basename(values.server) === values.server ? values.server : userPath(values.server);
  const kit = extensionsIn(values.kit ? userPath(values.kit) : THIS_CHECKOUT);

  const rows: Row[] = [];
  for (const window of windows) {
    const tokens = length ?? window * 4;
    // Pi does nothing between runs, so the user's pace makes no difference to it.
    const plain = new Map<number, Outcome>();
    for (const { name, patient, tasksPerRun } of paces) {
      const script = writeScript(seed, tokens, tasksPerRun);
      const side = async (extensions: string[]) => {
        await using llama = await startLlama(server, model, window);
        console.error(`${window} tokens, ${name}: ${extensions.length > 0 ? "the kit" : "plain Pi"}`);
        return await play(llama, { script, window, patient, extensions });
      };
      const pi = plain.get(tasksPerRun) ?? (await side([]));
      plain.set(tasksPerRun, pi);
      rows.push({ window, tokens, pace: name, pi, kit: await side(kit) });
    }
  }
  const json = JSON.stringify({ version: 1, pi: VERSION, seed, rows }, undefined, 2);
  console.log(values.json ? json : `\n${table(rows)}\n`);
  saveResult(values.out, "local.json", `${json}\n`);
}

function readPace(typed: string) {
  const pace = PACES.find(({ name }) => name === typed.trim().toLowerCase());
  if (!pace) throw new UserError(`No pace "${typed}". Expected ${PACES.map(({ name }) => name).join(", ")}.`);
  return pace;
}

function table(rows: Row[]): string {
  const tokens = (pi: number, kit: number) => [formatTokens(pi), formatTokens(kit), pi ? (kit / pi).toFixed(2) : "-"];
  return formatTable(
    ["Window", "Pace", "Summaries, Pi", "Kit", "Ratio", "In all, Pi", "Kit", "Ratio", "Compactions", "Refused"],
    rows.map(({ window, pace, pi, kit }) => [
      window,
      pace,
      ...tokens(pi.summaryTokens, kit.summaryTokens),
      ...tokens(pi.allTokens, kit.allTokens),
      `${pi.compactions} / ${kit.compactions}`,
      `${pi.refused} / ${kit.refused}`,
    ]),
  );
}
