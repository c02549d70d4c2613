import { availableParallelism, cpus, loadavg } from "node:os";
import { VERSION } from "@earendil-works/pi-coding-agent";
import { parseThreshold } from "@pi-compact-kit/core/config";
import { hasTmux } from "@pi-compact-kit/testkit";
import { readArguments, readTokens, saveResult, userPath } from "../cli.ts";
import { extensionsIn, THIS_CHECKOUT } from "../kit.ts";
import { UserError } from "../user-error.ts";
import { measureCommands, measureRequests } from "./commands.ts";
import { type Figure, figureTable, MODES, type Mode, type Plan } from "./figure.ts";
import { measureGrowth } from "./growth.ts";
import { measureLibrary } from "./library.ts";
import { measureScale } from "./scale.ts";
import { measureStart } from "./start.ts";
import { measureTurns } from "./turns.ts";

const HELP = `Usage: npm run bench -- overhead [part]... [options]

Measures what the kit's extensions add to the real pi, on generated sessions and a stand-in model that answers at once.
The sides alternate, and each figure is a median. With no part named, all are run.

  start      a warm start, through the terminal UI, RPC and print
  turns      whole turns, from request to request: far from the threshold, near it and past it
  growth     a turn's CPU time after 30 turns and after 3,000
  scale      time and peak memory as the session file grows
  commands   every command to its end, and the terminal's longest pause in it
  requests   /summarize and /handoff, from the command to its request
  library    the record, recall and the viewer, called directly

  --kit <folder>     measure another checkout of the kit; library runs only on this one
  --quick            smaller defaults: rpc, 20000 entries, 25 megabytes, 2 rounds
  --mode <mode>      terminal, rpc or print; repeat it for several (default all)
  --entries <n>      session length for commands and library, and the largest for turns; repeat it for several (default 2000 and 20000)
  --megabytes <n>    file size for scale; repeat it for several (default 25 and 100)
  --tokens <n>       the session for /summarize and /handoff (default 200k)
  --turns <n>        the longer context for growth (default 3000)
  --rounds <n>       more rounds give steadier medians (default 5)
  --json             print JSON instead of tables
  --out <folder>     for overhead.json (default bench-results)`;

const PARTS = new Map([
  ["start", measureStart],
  ["turns", measureTurns],
  ["growth", measureGrowth],
  ["scale", measureScale],
  ["commands", measureCommands],
  ["requests", measureRequests],
  ["library", measureLibrary],
]);

const FULL = {
  mode: MODES.filter((mode) => hasTmux || mode !== "terminal"),
  entries: ["2000", "20000"],
  megabytes: ["25", "100"],
  rounds: "5",
};
const QUICK = { mode: ["rpc"], entries: ["20000"], megabytes: ["25"], rounds: "2" };

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = readArguments(args, {
    kit: { type: "string" },
    quick: { type: "boolean" },
    mode: { type: "string", multiple: true },
    entries: { type: "string", multiple: true },
    megabytes: { type: "string", multiple: true },
    tokens: { type: "string", default: "200k" },
    turns: { type: "string", default: "3000" },
    rounds: { type: "string" },
    json: { type: "boolean" },
    out: { type: "string", default: "bench-results" },
  });
  if (values.help) return console.log(HELP);
  const sizes = { ...(values.quick ? QUICK : FULL), ...values };
  const plan: Plan = {
    extensions: extensionsIn(values.kit ? userPath(values.kit) : THIS_CHECKOUT),
    modes: sizes.mode.map(readMode),
    entries: sizes.entries.map((typed) => readWhole("--entries", typed, 20, 100_000)),
    megabytes: sizes.megabytes.map((typed) => readWhole("--megabytes", typed, 1, 400)),
    tokens: readTokens("--tokens", values.tokens),
    turns: readWhole("--turns", values.turns, 30, 5000),
    rounds: readWhole("--rounds", sizes.rounds, 1, 25),
  };
  // The library part imports this checkout's core.
  const offered = [...PARTS.keys()].filter((name) => !values.kit || name !== "library");
  const chosen = (positionals.length > 0 ? positionals : offered).map((typed) => {
    const name = typed.trim().toLowerCase();
    const measure = PARTS.get(name);
    if (!measure || !offered.includes(name))
      throw new UserError(`No part "${typed}"${values.kit ? " with --kit" : ""}. Expected ${offered.join(", ")}.`);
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
    if (!values.json && parts[name].length > 0) console.log(`\n${figureTable(parts[name])}\n`);
  }
  const json = JSON.stringify({ version: 2, machine, plan, parts }, undefined, 2);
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
