import { truncateToWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { formatTokens, plainText } from "@pi-compact-kit/core/host";
import { countTokens, narrativeOf } from "@pi-compact-kit/core/transcript";
import type { SideResult } from "../replay/measure.ts";
import { PRICES } from "../replay/model.ts";
import { problems, seconds } from "../replay/report.ts";
import { SUMMARY_MS, SUMMARY_TOKENS } from "../replay/stand-in.ts";
import { billLines, billRemarks } from "./bill.ts";
import { drawCharts } from "./chart.ts";
import type { Performed } from "./perform.ts";
import type { Subject } from "./sessions.ts";

const INDENT = "  ";
const RECALL_LINES = 5;

/** What the demo prints, in numbered parts. Every quotation and figure in it comes from the run. */
export function tellStory(
  { script, said, query, morning: asked }: Subject,
  performed: Performed,
  width: number,
): string {
  const { pi, kit, card, recall, context, morning, window } = performed;
  const inner = width - INDENT.length;
  const clip = (lines: string[]) =>
    lines.map((line) => INDENT + plainText(truncateToWidth(plainText(line), inner, "…")));
  const wrap = (lines: string[]) => clip(lines.flatMap((line) => wrapTextWithAnsi(plainText(line), inner)));
  const [piChart = [], kitChart = []] = drawCharts([pi, kit], inner);

  const parts = [
    ["You start by saying:", ...clip([`"${said}"`])],
    [
      `The agent works on for ${kit.turns.length} requests, and its context fills up. To compact is to swap the older part for a summary.`,
      ...wrap([`Plain Pi ${course(pi)}`]),
      ...clip(piChart),
      ...wrap([`The kit, which writes its summaries in the background, ${course(kit)}`]),
      ...clip(kitChart),
    ],
    card && [
      "Each compaction leaves a card in the chat. The last one:",
      ...wrap([`${card.title} ${card.text}`, ...(card.details ?? [])]),
    ],
    card && [
      "Does the agent still have what you said at the start?",
      ...wrap([`Plain Pi: ${kept(pi, said)}`]),
      ...clip(outline(pi).map((line) => INDENT + line)),
      ...wrap([`The kit:  ${kept(kit, said)}`]),
      ...clip(quotation(kit, said).map((line) => INDENT + line)),
    ],
    card &&
      recall && [
        "What left the context can be looked up, by you or by the agent:",
        ...clip([`> /recall ${query}`, ...recall.split("\n").slice(0, RECALL_LINES)]),
      ],
    // It is as wide as the story, so it has no indent.
    context && ["/context shows what fills the window now:", plainText(context).replace(/\s*^Largest items.*/ms, "")],
    [
      "The bill:",
      ...clip(billLines(performed)),
      ...billRemarks(performed).flatMap((remark) => ["", ...wrap([remark])]),
    ],
    morning && [
      "The next morning, in a new session, you ask:",
      ...clip([`"${asked.question}"`]),
      ...wrap([`The agent searches the project's sessions for ${asked.query}:`]),
      ...clip(morning.found.slice(0, RECALL_LINES).map((line) => INDENT + line)),
    ],
    morning && [
      `You pick the work up${morning.untouched ? ", and yesterday's session stays as it was" : ""}:`,
      ...wrap([`> ${morning.command}`, ...morning.notices]),
      ...wrap([
        `The agent starts with ${formatTokens(countTokens(morning.opening))} tokens: a briefing for that goal, and a record of your words.`,
      ]),
      ...clip(linesWith(morning.opening, said).map((line) => INDENT + line)),
    ],
  ].flatMap((part) => (part ? [part] : []));

  return [
    ...parts.map((lines, index) => `${index + 1}. ${lines.join("\n")}`),
    problems([{ session: script.name, tokens: script.tokens, window, sides: [pi, kit] }]),
    `Stand-in output: Pi and the kit were real, the model was not. Its one search was scripted, its summaries are filler, written at ${formatTokens(SUMMARY_TOKENS)} tokens in ${seconds(SUMMARY_MS)}, and it charges $${PRICES.input} in and $${PRICES.output} out per million tokens.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

function course({ compactions: { length }, blocked }: SideResult): string {
  if (length === 0) return "never compacts:";
  return `compacts ${length === 1 ? "once" : `${length} times`} and holds you up for ${seconds(blocked.totalMs)}:`;
}

function quotation({ compactions }: SideResult, said: string): string[] {
  return linesWith(compactions.at(-1)?.summary ?? "", said);
}

function linesWith(text: string, said: string): string[] {
  return plainText(text)
    .split("\n")
    .filter((line) => line.includes(plainText(said)))
    .slice(0, 1);
}

/** All that Pi's last summary holds: how the model's text starts, and each list of files. */
function outline({ compactions }: SideResult): string[] {
  const summary = compactions.at(-1)?.summary;
  if (!summary) return [];
  const written = narrativeOf(summary);
  const lists = Array.from(
    summary.matchAll(/<(\w+-files)>\n(.*?)\n<\/\1>/gs),
    ([, tag, paths = ""]) => `<${tag}> ${paths.replaceAll("\n", ", ")}`,
  );
  return [`${written.split("\n", 1)[0]} [${formatTokens(countTokens(written))} tokens]`, ...lists];
}

function kept(side: SideResult, said: string): string {
  if (side.compactions.length === 0) return "yes, since it never compacted.";
  if (quotation(side, said).length > 0) return "yes. Code copies your words into every summary:";
  return "only if the model chose to repeat it. Pi keeps what the model wrote and the names of files, and nothing word for word:";
}
