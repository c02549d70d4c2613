import { sliceByColumn, visibleWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { formatTokens, plainText } from "@pi-compact-kit/core/host";
import type { Paint } from "@pi-compact-kit/core/ui";
import { drawMap, drawSymbol } from "./draw-map.ts";
import type { Amount } from "./money.ts";
import { type Look, MARKS, PARTS } from "./parts.ts";
import type { Report } from "./report.ts";

const LEGEND_WIDTH = 33;
const GAP = "      ";

const NO_COUNT = {
  "no reply": "The provider has given no count yet.",
  changed: "No count from the provider since the last compaction, undo or context edit.",
};

const exact = (tokens: number) => String(Math.round(tokens)).replace(/\B(?=(\d{3})+$)/g, ",");
const percent = (tokens: number, window: number) => `${((100 * tokens) / window).toFixed(1)}%`;
const dollars = (amount: number) => (amount > 0 && amount < 0.005 ? "under $0.01" : `$${amount.toFixed(2)}`);

/** Session text on one line, without the escape codes and direction overrides that would disturb a terminal. */
const oneLine = (text: string) =>
  plainText(text)
    .replace(/[\s\p{Bidi_Control}]+/gu, " ")
    .trim()
    .toWellFormed();

export function drawTitle({ tokens, window, count, model }: Report): string {
  const used = `${tokens === count ? "" : "about "}${formatTokens(tokens)}`;
  const share = window > 0 ? `of ${formatTokens(window)} tokens (${Math.round((100 * tokens) / window)}%)` : "tokens";
  return `Context: ${used} ${share} · ${oneLine(model)}`;
}

/** The report as lines of at most `width` columns. */
export function drawReport(report: Report, width: number, paint: Paint): string[] {
  const { count, next, spent, saved } = report;
  const sentence = (label: string, text: string) => wrapTextWithAnsi(`${paint("accent", label)} ${text}`, width);
  const source =
    typeof count === "number"
      ? `The provider last counted ${exact(count)} tokens, shared out here by size.`
      : `${NO_COUNT[count]} All estimates.`;
  const priced = ({ dollars: amount }: Amount) => (amount > 0 ? `${dollars(amount)} for ` : "");
  const net = saved.dollars - spent.dollars;
  const balance = net < 0 ? `cost ${dollars(-net)} more than they saved` : `saved ${dollars(net)} more than they cost`;
  const recaching = saved.dollars < 0 ? `, but caching again cost ${dollars(-saved.dollars)} more` : "";

  // A 24-row terminal shows the first 14 lines, so the workings come last.
  return [
    ...drawMap(report, width, paint),
    ...drawLegend(report, width, paint),
    ...sentence("Next:", oneLine(next)),
    ...(net && report.hasCompacted ? sentence("Net (estimate):", `compactions have ${balance}.`) : []),
    paint("accent", "Largest items"),
    ...drawLargest(report, width, paint),
    "",
    ...(spent.tokens > 0
      ? sentence(
          "Spent on summaries:",
          `${spent.estimated ? "about " : ""}${priced(spent)}${formatTokens(spent.tokens)} tokens`,
        )
      : []),
    ...(saved.tokens > 0
      ? sentence("Saved (estimate):", `${priced(saved)}${formatTokens(saved.tokens)} input tokens${recaching}`)
      : []),
    ...wrapTextWithAnsi(paint("muted", source), width),
  ];
}

/** The rows that are not empty, in two columns where they fit. */
function drawLegend({ parts, marks, window }: Report, width: number, paint: Paint): string[] {
  const rows: { look: Look; tokens?: number }[] = [
    ...parts.map(({ part, tokens }) => ({ look: PARTS[part], tokens })),
    { look: MARKS.threshold, tokens: marks.threshold },
    { look: MARKS.limit, tokens: marks.limit },
  ];
  const lines = rows.flatMap(({ look, tokens }) => {
    if (!tokens) return [];
    const label = `${drawSymbol(look, paint)} ${look.label}`;
    const figures = exact(tokens) + (window > 0 ? paint("muted", percent(tokens, window).padStart(7)) : "");
    const room = Math.min(width, LEGEND_WIDTH) - visibleWidth(figures);
    if (width >= LEGEND_WIDTH) return label + " ".repeat(Math.max(1, room - visibleWidth(label))) + figures;
    return [label, " ".repeat(Math.max(0, room)) + figures];
  });
  if (width < 2 * LEGEND_WIDTH + GAP.length) return lines;
  const right = lines.splice(Math.ceil(lines.length / 2));
  return lines.map((line, row) => line + GAP + (right[row] ?? ""));
}

function drawLargest({ largest }: Report, width: number, paint: Paint): string[] {
  const digits = exact(largest[0]?.tokens ?? 0).length;
  return largest.flatMap(({ part, name, tokens }) => {
    const size = `${drawSymbol(PARTS[part], paint)} ${exact(tokens).padStart(digits)}`;
    if (width < LEGEND_WIDTH) return [size, `  ${shorten(oneLine(name), width - 2)}`];
    return `${size}  ${shorten(oneLine(name), width - digits - 4)}`;
  });
}

/** Drops a path's folders, then the end. pi-tui's `truncateToWidth` adds escape codes, which plain text must not have. */
function shorten(text: string, width: number): string {
  if (visibleWidth(text) <= width) return text;
  const short = text.replace(/[^\s/\\]*[/\\]\S*(?=[/\\][^\s/\\]+$)/, "…");
  return visibleWidth(short) <= width ? short : `${sliceByColumn(short, 0, width - 1, true)}…`;
}
