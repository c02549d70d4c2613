import { spawnSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { parseSessionEntries, type SessionEntry } from "@earendil-works/pi-coding-agent";
import { buildSession, createSandbox, generateSession, hasTmux, type Sandbox } from "@pi-compact-kit/testkit";
import { extensionsIn, THIS_CHECKOUT } from "../kit.ts";
import { elapsed, medians } from "../overhead/figure.ts";
import { PATIENT, readGauge, timeCommand, WITH_GAUGE } from "../overhead/setup.ts";
import type { Recording } from "../recordings.ts";
import { sum } from "../statistics.ts";
import { formatTable } from "../table.ts";
import { LOCAL_MODEL, openProject } from "./project.ts";

const SESSION_BYTES = 1.34e6;
/** Beyond this many, generated sessions repeat. */
const DISTINCT = 300;
const MEMORY_TARGET_MB = 150;
/** Said once, in the oldest session. */
const FACT = "We moved the Zürich cluster to QUASAR-7731 because 배포 was slow.";
const QUERIES = [
  { query: "quasar-7731", findsFact: true },
  { query: "why did we move the ZÜRICH cluster?", findsFact: true },
  { query: "배포", findsFact: false },
  { query: "test", findsFact: false },
  { query: "error in the test file after the type change", findsFact: false },
];

/** Writes the longest time for which Pi could not have answered a key, from the command's start to Pi's exit. */
const STALL_GAUGE = `
  import { writeFileSync } from "node:fs";
  import { monitorEventLoopDelay } from "node:perf_hooks";
  export default (pi) => {
    const delay = monitorEventLoopDelay({ resolution: 1 });
    pi.registerCommand("watch", { handler: async () => void delay.enable() });
    pi.on("session_shutdown", () => writeFileSync("stall.json", String(delay.max / 1e6)));
  };`;

/** The first search of a project with `count` sessions, each time in a new process, with the files in the page cache. */
export async function measureSpeed(recordings: Recording[], count: number, rounds: number): Promise<string> {
  const extensions = extensionsIn(THIS_CHECKOUT);
  await using box = await createSandbox({ ...PATIENT, extensions, models: [LOCAL_MODEL], env: WITH_GAUGE });
  const { folder, files, add } = openProject(box, count * SESSION_BYTES);
  console.error(`Writing ${count} sessions`);
  const kinds = recordings.length || Math.min(count, DISTINCT);
  for (let kind = 0; kind < kinds; kind++) {
    const entries = recordings[kind]?.entries ?? generated(kind + 1);
    for (let at = kind; at < count; at += kinds) add(entries, at);
  }
  add(buildSession().user(FACT).assistant("Noted.").entries, count + 3650);

  const gauge = box.writeExtension("stall", STALL_GAUGE);
  const search = async (query?: string) => {
    const pi = await box.rpc({ extensions: [gauge], args: ["--no-session"] });
    await pi.prompt("/watch");
    const ms = query ? await timeCommand(pi, `/recall --project ${query}`) : 0;
    const answer = pi.notices.at(-1)?.message ?? "";
    await pi.close();
    return { answer, ms, peak: readGauge(box).peakMb, stall: Number(readFileSync(`${box.cwd}/stall.json`, "utf8")) };
  };
  // Pi's loader compiles a file once for each installation, which is not the search's time.
  await search("warm");

  const rows = [];
  for (const { query, findsFact } of QUERIES) {
    const [one] = await medians([query], rounds, async () => {
      const idle = await search();
      const { answer, ms, peak, stall } = await search(query);
      if (findsFact && !answer.includes(FACT)) throw new Error(`"${query}" did not find the fact:\n${answer}`);
      return { ms, added: peak - idle.peak, stall, ...timeParsing(files), ripgrep: await timeRipgrep(folder, query) };
    });
    const verdict = one.ms < one.parse && one.added < MEMORY_TARGET_MB ? "met" : "MISSED";
    const times = [one.ms, one.parse, one.readAndParse, one.ripgrep, one.stall].map(formatMs);
    rows.push([query, ...times, `${one.added.toFixed(0)} MB`, verdict]);
  }
  const megabytes = Math.round(sum(files.map((file) => statSync(file).size)) / 1e6);
  const columns = [
    "Query",
    "Search",
    "JSON.parse",
    "With reading",
    "ripgrep",
    "Longest stall",
    "Memory added",
    "Target",
  ];
  return [
    `${count} ${recordings.length ? "copied" : "generated"} sessions, ${megabytes} MB\n`,
    formatTable(columns, rows),
    `\n${hasTmux ? await timeEscape(box) : "Esc was not tried: it needs tmux."}\n`,
  ].join("\n");
}

function generated(seed: number): SessionEntry[] {
  const text = generateSession({ seed, entries: 600, tokens: 262_000, compactAt: 180_000 }).toJsonl();
  return parseSessionEntries(text).filter((line) => line.type !== "session");
}

/** The calls of `JSON.parse` alone, and with reading and decoding the files. */
function timeParsing(files: string[]): { parse: number; readAndParse: number } {
  const start = performance.now();
  let parse = 0;
  for (const file of files) {
    const lines = readFileSync(file, "utf8").trimEnd().split("\n");
    const before = performance.now();
    for (const line of lines) JSON.parse(line);
    parse += performance.now() - before;
  }
  return { parse, readAndParse: performance.now() - start };
}

/** It only counts the lines that hold any of the words: it does not rank, withhold or mask. */
async function timeRipgrep(folder: string, query: string): Promise<number> {
  const words = query.split(" ").flatMap((word) => ["-e", word]);
  let missing = false;
  const ms = await elapsed(() => {
    const args = ["--no-config", "--no-ignore", "--ignore-case", "--fixed-strings", "--count", ...words, folder];
    missing = spawnSync("rg", args, { maxBuffer: Infinity }).error !== undefined;
  });
  return missing ? Number.NaN : ms;
}

async function timeEscape(box: Sandbox): Promise<string> {
  const terminal = await box.terminal({ args: ["--no-session"] });
  terminal.submit(`/recall --project ${QUERIES.at(-1)?.query}`);
  const list = "↑↓ move";
  if ((await terminal.waitFor(new RegExp(`Searching|${list}`))).includes(list)) return "The search ended before Esc.";
  const start = performance.now();
  terminal.press("Escape");
  // A list that has just opened is closed by the key, and says nothing.
  const stopped = await terminal.waitFor("was cancelled", { timeoutMs: 5000 }).catch(() => undefined);
  const ms = performance.now() - start;
  if (!stopped) return "Esc stopped no search: it had ended, or went on for five seconds.";
  return `In the terminal, Esc stopped the search within ${formatMs(ms)}, tmux's own time included.`;
}

function formatMs(ms: number): string {
  return Number.isNaN(ms) ? "-" : `${ms.toFixed(0)} ms`;
}
