import { errorText, formatTokens, plainText } from "@pi-compact-kit/core/host";
import { readArguments } from "../cli.ts";
import { loadRecordings } from "../recordings.ts";
import { UserError } from "../user-error.ts";
import { type Cut, cutAt, possibleCuts, readListedCuts, spreadCuts, withoutCompactions } from "./cuts.ts";
import { measureCut } from "./measure.ts";
import { compactRepeatedly } from "./repeat.ts";
import { type Row, recallTable, repeatTable, retentionTable } from "./report.ts";

const HELP = `Usage: npm run bench -- retention <folder or files> [--cuts <n>] [--no-repeat]

Cuts each recorded session, compacts it with plain Pi and with custom-compaction, and looks at the next request.

  --cuts <n>    evenly spaced cuts per session, besides those in the folder's cuts.json (default: 12)
  --no-repeat   leave out the ten compactions in a row`;

const LEGEND = `Names: file, camelCase and snake_case names that a tool call in the next 100 replies needs from the compacted part.
Messages: the user's compacted messages of 25 to 600 characters that are there word for word.
Context: the whole next request, at four characters to the token.`;

const OPTIONS = {
  cuts: { type: "string", default: "12" },
  "no-repeat": { type: "boolean" },
} as const;

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = readArguments(args, OPTIONS);
  if (values.help) return console.log(HELP);
  if (positionals.length === 0) throw new UserError(`Name a folder of recorded sessions, or some files.\n\n${HELP}`);
  if (!/^\d{1,4}$/.test(values.cuts.trim())) throw new UserError(`--cuts takes a whole number, not "${values.cuts}".`);

  const recordings = loadRecordings(positionals);
  const listedCuts = readListedCuts(positionals);
  const listed: Row[] = [];
  const spread: Row[] = [];
  const repeated = [];
  for (const { name: session, entries: recorded } of recordings) {
    const entries = withoutCompactions(recorded);
    const cuts = possibleCuts(entries);
    const measure = (cut: Cut | undefined, summaries: string[], tokens = cut?.tokens ?? 0) =>
      attempt(`${session} at ${formatTokens(tokens)}`, async () => {
        if (!cut) throw new Error("the session ends before that");
        return { session, tokens, ...(await measureCut(entries, cut.index, summaries)) };
      });

    for (const { cutTokens, summaries } of listedCuts.filter((cut) => cut.session === session)) {
      listed.push(...(await measure(cutAt(cuts, cutTokens), summaries, cutTokens)));
    }
    for (const cut of spreadCuts(cuts, Number(values.cuts))) spread.push(...(await measure(cut, [])));
    if (values["no-repeat"]) continue;
    const repeat = async () => ({ session, ...(await compactRepeatedly(entries, cuts)) });
    repeated.push(...(await attempt(`${session}, ten times`, repeat)));
  }

  const all = [...listed, ...spread];
  if (all.length + repeated.length === 0)
    throw new UserError("Nothing was measured. A session needs 30K tokens to be cut.");
  const standIn = "The narrative is a stand-in, so Pi's figures are those of its file lists with no real narrative.";
  const sections = [
    all.length > 0 && LEGEND,
    listed.length > 0 &&
      `## Cuts in cuts.json\n\nBoth get the same model-written summaries.\n\n${retentionTable(listed)}`,
    spread.length > 0 && `## Evenly spaced cuts\n\n${standIn}\n\n${retentionTable(spread)}`,
    all.length > 0 && `## Recall: the right entry in the top three\n\n${recallTable(all)}`,
    repeated.length > 0 && `## Ten compactions in a row\n\n${repeatTable(repeated)}`,
  ];
  console.log(sections.filter(Boolean).join("\n\n"));
}

/** One cut that fails must not cost the others their results, nor go unnoticed. */
async function attempt<Result>(what: string, measure: () => Promise<Result>): Promise<Result[]> {
  console.error(`Measuring ${what}`);
  try {
    return [await measure()];
  } catch (error) {
    console.error(plainText(`Not measured: ${what}: ${errorText(error)}`));
    process.exitCode = 1;
    return [];
  }
}
