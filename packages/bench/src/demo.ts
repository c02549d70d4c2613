import { wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { formatTokens, plainText } from "@pi-compact-kit/core/host";
import { readArguments, readTokens, runCommand, saveResult } from "./cli.ts";
import { perform } from "./demo/perform.ts";
import { generatedSession, ownSession } from "./demo/sessions.ts";
import { tellStory } from "./demo/story.ts";
import { replayModel } from "./replay/model.ts";

const HELP = `Usage: npm run demo [-- <session.jsonl>] [--window <tokens>]

Drives the real pi through a long session, plain and with the kit, on a stand-in model on this machine, and tells
what happened. It needs no API key. For a session of your own, it also finds the cheapest threshold.

  <session.jsonl>     replay your own session instead of a generated one; the file is only read,
                      and tools answer from it, so none of its commands is run
  --window <tokens>   the model's context window (default 200k)
  --out <folder>      for the whole of the last summary (default bench-results)`;

/** Below this, the summary and Pi's kept tail would be about as large as the whole session. */
const SHORTEST_TOKENS = 20_000;
const OTHER_THRESHOLDS = ["auto", "30%", "70%"];
const WIDTH = Math.min(process.stdout.columns || 80, 80);

const say = (text: string) => console.log(wrapTextWithAnsi(plainText(text), WIDTH).join("\n"));

await runCommand(async (args) => {
  const { values, positionals } = readArguments(args, {
    window: { type: "string", default: "200k" },
    out: { type: "string", default: "bench-results" },
  });
  if (values.help) return console.log(HELP);
  const window = readTokens("--window", values.window);
  const own = positionals.length > 0;
  const subject = own ? ownSession(positionals) : generatedSession(window);
  const { script } = subject;
  const size = `${script.name} has ${formatTokens(script.tokens)} tokens`;

  if (own && script.tokens < SHORTEST_TOKENS) {
    const advice = `Try one of ${formatTokens(SHORTEST_TOKENS)} or more, or \`npm run demo\` alone for a generated one.`;
    return say(`${size}, too few for a compaction to be of use. ${advice}`);
  }
  // The default threshold is about half the window, and a draft needs some of the session to finish in.
  const short = own && script.tokens < window * 0.6;
  const threshold = short ? formatTokens(script.tokens * 0.7) : "auto";
  if (short) {
    const few = `too few to get well past the default threshold of a ${formatTokens(window)} window`;
    say(`${size}, ${few}. To show a compaction, this run sets the threshold to ${threshold}.\n`);
  }

  say(`Replaying ${script.name} (${formatTokens(script.tokens)} tokens) in the real Pi, with and without the kit…\n`);
  const performed = await perform(
    subject,
    replayModel(window),
    threshold,
    own ? [...new Set([threshold, ...OTHER_THRESHOLDS])] : [],
  );
  say(tellStory(subject, performed, WIDTH));
  const summary = performed.kit.compactions.at(-1)?.summary;
  if (summary) saveResult(values.out, "demo-summary.md", `${plainText(summary)}\n`);
});
