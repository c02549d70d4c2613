import { formatTokens, plainText } from "@pi-compact-kit/core/host";
import { generateSession } from "@pi-compact-kit/testkit";
import { readArguments, readTokens, runCommand, saveResult } from "./cli.ts";
import { loadRecordings } from "./recordings.ts";
import { compare } from "./replay/measure.ts";
import { replayModel } from "./replay/model.ts";
import { type Script, toScript } from "./replay/script.ts";
import { kitSide, PLAIN_PI } from "./replay/sides.ts";
import { tellStory } from "./replay/story.ts";
import { UserError } from "./user-error.ts";

const HELP = `Usage: npm run demo [-- <session.jsonl>] [--window <tokens>]

Drives the real pi through a long session twice, plain and with auto-compact and custom-compaction, on a stand-in
model on this machine. It needs no API key.

  <session.jsonl>     replay your own session instead of a generated one; the file is only read,
                      and tools answer from it, so none of its commands is run
  --window <tokens>   the model's context window (default 200k)
  --out <folder>      for the whole of the last summary (default bench-results)`;

/** Below this, the summary and Pi's kept tail would be about as large as the whole session. */
const SHORTEST_TOKENS = 20_000;

await runCommand(async (args) => {
  const { values, positionals } = readArguments(args, {
    window: { type: "string", default: "200k" },
    out: { type: "string", default: "bench-results" },
  });
  if (values.help) return console.log(HELP);
  const window = readTokens("--window", values.window);
  const own = positionals.length > 0;
  const script = own ? ownSession(positionals) : generatedSession(window);
  const size = `${script.name} has ${formatTokens(script.tokens)} tokens`;

  if (own && script.tokens < SHORTEST_TOKENS) {
    const advice = `Try one of ${formatTokens(SHORTEST_TOKENS)} or more, or \`npm run demo\` alone for a generated one.`;
    return console.log(`${size}, too few for a compaction to be of use. ${advice}`);
  }
  // The default threshold is about half the window, and a draft needs some of the session to finish in.
  const short = own && script.tokens < window * 0.6;
  const threshold = short ? formatTokens(script.tokens * 0.7) : "auto";
  if (short) {
    const few = `too few to get well past the default threshold of a ${formatTokens(window)} window`;
    console.log(`${size}, ${few}. To show a compaction, this run sets the threshold to ${threshold}.\n`);
  }

  console.log(
    `Replaying ${script.name} (${formatTokens(script.tokens)} tokens) in the real Pi, with and without the kit…\n`,
  );
  const model = replayModel(window);
  const comparison = await compare(script, model, [PLAIN_PI, kitSide(model, threshold)]);
  console.log(plainText(tellStory(comparison, Math.min(process.stdout.columns || 80, 120))));
  const summary = comparison.sides.at(-1)?.compactions.at(-1)?.summary;
  if (summary) saveResult(values.out, "demo-summary.md", `${plainText(summary)}\n`);
});

function ownSession(paths: string[]): Script {
  const [recording, ...others] = loadRecordings(paths);
  if (recording && others.length === 0) return toScript(recording.name, [recording.entries]);
  throw new UserError("The demo takes one session file. For several, use: npm run bench -- replay <files>");
}

/** Long enough that plain Pi has to compact too, in few enough turns to be quick. */
function generatedSession(window: number): Script {
  const tokens = Math.round(window * 1.25);
  const entries = Math.min(400, Math.max(20, Math.round(tokens / 600)));
  return toScript("a generated session", [generateSession({ tokens, entries }).branch]);
}
