import { truncateToWidth } from "@earendil-works/pi-tui";
import { formatTokens, plainText } from "@pi-compact-kit/core/host";
import type { Comparison, SideResult } from "./measure.ts";
import { money, problems, seconds } from "./report.ts";
import { SUMMARY_MS, SUMMARY_TOKENS, withoutFiller } from "./stand-in.ts";

const ROWS = 8;
const AXIS_WIDTH = 7;
const SECTION_LINES = 10;
const BARS = " ▁▂▃▄▅▆▇█";

const minute = (ms: number) => (ms / 60_000).toFixed(0);

/** What the demo prints: a chart and the compactions of each side, then the last summary of the last side. */
export function tellStory(comparison: Comparison, width: number): string {
  const { sides } = comparison;
  const scale = {
    columns: Math.max(10, width - AXIS_WIDTH - 1),
    tokens: Math.max(1, ...sides.map(({ context }) => context.peak)),
    ms: Math.max(1, ...sides.map(({ turns }) => turns.at(-1)?.at ?? 0)),
  };
  const summary = sides.at(-1)?.compactions.at(-1)?.summary;
  return [
    ...sides.map((side) => [heading(side), ...chart(side, scale), ...compactionLines(side)].join("\n")),
    summary
      ? `The kit's last summary, abridged. Its narrative is stand-in output.\nThe record is real: code built it from the session.\n\n${abridge(summary, width)}`
      : "The kit made no compaction: there was never enough to free above the threshold.",
    sides.map(totals).join("\n"),
    problems([comparison]),
    `Stand-in output: no real model ran, and a summary takes ${seconds(SUMMARY_MS)} per ${formatTokens(SUMMARY_TOKENS)} tokens.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** The start of each tagged section, since a whole record fills several screens. */
function abridge(summary: string, width: number): string {
  const sections = plainText(withoutFiller(summary)).split(/^(?=<\/?\w+>$)/m);
  const shown = sections.flatMap((section) => {
    const lines = section.trimEnd().split("\n");
    const rest = lines.splice(SECTION_LINES).length;
    return rest > 0 ? [...lines, `[${rest} more lines]`] : lines;
  });
  return shown.map((line) => `  ${truncateToWidth(line, width - 2, "…")}`).join("\n");
}

function heading({ side, threshold }: SideResult): string {
  return `Context over time: ${side}${threshold ? `, threshold ${formatTokens(threshold)}` : ""}`;
}

function chart({ turns }: SideResult, scale: { columns: number; tokens: number; ms: number }): string[] {
  const byColumn = Map.groupBy(turns, ({ at }) => Math.round((at / scale.ms) * (scale.columns - 1)));
  let latest = 0;
  const heights = Array.from({ length: scale.columns }, (_, column) => {
    const sizes = byColumn.get(column)?.map(({ tokens }) => tokens) ?? [latest];
    latest = sizes.at(-1) ?? 0;
    return Math.round((Math.max(...sizes) / scale.tokens) * ROWS * 8);
  });
  const rows = Array.from({ length: ROWS }, (_, fromTop) => {
    const row = ROWS - fromTop;
    const axis = fromTop % 2 === 0 ? `${formatTokens((scale.tokens * row) / ROWS)} ┤` : "│";
    const bars = heights.map((height) => BARS[Math.max(0, Math.min(8, height - (row - 1) * 8))]);
    return (axis.padStart(AXIS_WIDTH) + bars.join("")).trimEnd();
  });
  return [...rows, `${"0 └".padStart(AXIS_WIDTH)}${` ${minute(scale.ms)} min`.padStart(scale.columns, "─")}`];
}

function compactionLines({ compactions, turns }: SideResult): string[] {
  return compactions.map(({ tokensBefore, nextTurn }, index) => {
    const turn = turns[nextTurn];
    const start = `  Compaction ${index + 1}`;
    if (!turn) return `${start}, after the last turn: from ${formatTokens(tokensBefore)} tokens`;
    const change = `${formatTokens(tokensBefore)} → ${formatTokens(turn.tokens)} tokens`;
    return `${start}, minute ${minute(turn.at)}: ${change}, work held up ${seconds(turn.waitedMs + turn.busyMs)}`;
  });
}

function totals({ side, blocked, cost, context }: SideResult): string {
  return `${side}: blocked ${seconds(blocked.totalMs)}, cost ${money(cost.total)}, peak context ${formatTokens(context.peak)}`;
}
