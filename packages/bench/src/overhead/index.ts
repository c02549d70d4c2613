import { availableParallelism, cpus, loadavg } from "node:os";
import { VERSION } from "@earendil-works/pi-coding-agent";
import { parseThreshold } from "@pi-compact-kit/core/config";
import { hasTmux } from "@pi-compact-kit/testkit";
import { readArguments, readTokens, saveResult } from "../cli.ts";
import { UserError } from "../user-error.ts";
import { measureCommands } from "./commands.ts";
import { type Figure, figureTable, MODES, type Mode, type Plan } from "./figure.ts";
import { measureLibrary } from "./library.ts";
import { measureScale } from "./scale.ts";
import { measureStart } from "./start.ts";
import { measureTurns } from "./turns.ts";

const HELP = `Usage: npm run bench -- overhead [part]... [options]

Measures what all five extensions add to the real pi, on generated sessions and a stand-in model that answers at once.
The sides alternate, and each figure is a median. With no part named, all are run.

  start      a warm start, through the terminal UI, RPC and print
  turns      each turn, far from the threshold and near it
  scale      time and peak memory as the session file grows
  commands   /auto-compact, /compact, /recall, /summarize and /handoff
  library    the record, the search index and the viewer, called directly

  --mode <mode>      terminal, rpc or print; repeat it for several (default all)
  --entries <n>      session length for turns, commands and library; repeat it for several (default 2000 and 20000)
  --megabytes <n>    file size for scale; repeat it for several (default 25, 50 and 100)
  --tokens <n>       the session for /summarize and /handoff (default 200k)
  --rounds <n>       more rounds give steadier medians (default 5)
  --json             print JSON instead of tables
  --out <folder>     for overhead.json (default bench-results)`;

const PARTS = new Map([
  ["start", measureStart],
  ["turns", measureTurns],
  ["scale", measureScale],
  ["commands", measureCommands],
  ["library", measureLibrary],
]);

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = readArguments(args, {
    mode: { type: "string", multiple: true, default: MODES.filter((mode) => hasTmux || mode !== "terminal") },
    entries: { type: "string", multiple: true, default: ["2000", "20000"] },
    megabytes: { type: "string", multiple: true, default: ["25", "50", "100"] },
    tokens: { type: "string", default: "200k" },
    rounds: { type: "string", default: "5" },
    json: { type: "boolean" },
    out: { type: "string", default: "bench-results" },
  });
  if (values.help) return console.log(HELP);
  const plan: Plan = {
    modes: values.mode.map(readMode),
    entries: values.entries.map((typed) => readWhole("--entries", typed, 20, 100_000)),
    megabytes: values.megabytes.map((typed) => readWhole("--megabytes", typed, 1, 400)),
    tokens: readTokens("--tokens", values.tokens),
    rounds: readWhole("--rounds", values.rounds, 1, 25),
  };
  const chosen = (positionals.length > 0 ? positionals : [...PARTS.keys()]).map((typed) => {
    const name = typed.trim().toLowerCase();
    const measure = PARTS.get(name);
    if (!measure) throw new UserError(`No part "${typed}". Expected ${[...PARTS.keys()].join(", ")}.`);
    return { name, measure };
  });

  const hardware = `${availableParallelism()} cores of ${cpus()[0]?.model}`;
  const machine = `Pi ${VERSION}, Node ${process.versions.node}, ${hardware}, load ${loadavg()[0]?.toFixed(1)} at the start`;
  console.error(machine);
  if (!hasTmux) console.error("tmux is not installed, so the terminal UI is left out.");
  const parts: Record<string, Figure[]> = {};
  for (const { name, measure } of chosen) {
    console.error(`Measuring ${name}`);
    parts[name] = await measure(plan);
    if (!values.json) console.log(`\n${figureTable(parts[name])}\n`);
  }
  const json = JSON.stringify({ version: 1, machine, plan, parts }, undefined, 2);
  saveResult(values.out, "overhead.json", `${json}\n`);
  if (values.json) console.log(json);
}

function readMode(typed: string): Mode {
  const mode = MODES.find((known) => known.toLowerCase() === typed.trim().toLowerCase());
  if (!mode) throw new UserError(`--mode expects terminal, rpc or print, not "${typed}".`);
  if (mode === "terminal" && !hasTmux) throw new UserError("--mode terminal needs tmux.");
  return mode;
}

function readWhole(option: string, typed: string, min: number, max: number): number {
  const value = parseThreshold(typed) ?? Number(typed);
  if (typeof value === "number" && Number.isInteger(value) && value >= min && value <= max) return value;
  throw new UserError(`${option} expects a whole number from ${min} to ${max}, not "${typed}".`);
}
