import { sliceByColumn, visibleWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { formatTokens, plainText } from "@pi-compact-kit/core/host";
import { drawMap, drawSymbol, type Paint } from "./draw-map.ts";
import { type Look, MARKS, PARTS } from "./parts.ts";
import type { Report } from "./report.ts";

const MAP_COLUMNS = 20;
const LEGEND_WIDTH = 33;
const GAP = "   ";
const MAP_WIDTH = 2 * MAP_COLUMNS;

const NO_COUNT = {
  "no reply": "The provider has given no count yet.",
  compaction: "No count from the provider since the last compaction or undo.",
  context_edit: "No count from the provider since the context was edited.",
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
  const { count, next, spent } = report;
  const sentence = (label: string, text: string) => wrapTextWithAnsi(`${paint("accent", label)} ${text}`, width);
  const source =
    typeof count === "number"
      ? `The provider last counted ${exact(count)} tokens, shared out here by size.`
      : `${NO_COUNT[count]} All estimates.`;
  const cost = spent.dollars > 0 ? `${dollars(spent.dollars)} for ` : "";

  return [
    ...drawMapAndLegend(report, width, paint),
    ...wrapTextWithAnsi(paint("muted", source), width),
    ...sentence("Next:", oneLine(next)),
    ...sentence("Spent on summaries:", spent.tokens > 0 ? `${cost}${formatTokens(spent.tokens)} tokens` : "nothing"),
    ...sentence("Saved (estimate):", describeSaving(report)),
    "",
    paint("accent", "Largest items"),
    ...drawLargest(report, width, paint),
  ];
}

function drawMapAndLegend(report: Report, width: number, paint: Paint): string[] {
  const legend = drawLegend(report, Math.min(width, LEGEND_WIDTH), paint);
  const map = drawMap(report, Math.max(2, Math.min(MAP_COLUMNS, Math.floor(width / 2))), paint);
  if (width < MAP_WIDTH + GAP.length + LEGEND_WIDTH) return [...map, "", ...legend, ""];
  return Array.from(
    { length: Math.max(map.length, legend.length) },
    (_, row) => (map[row] || " ".repeat(MAP_WIDTH)) + GAP + (legend[row] ?? ""),
  );
}

function drawLegend({ parts, marks, window }: Report, width: number, paint: Paint): string[] {
  const rows: { look: Look; tokens?: number }[] = [
    ...parts.map(({ part, tokens }) => ({ look: PARTS[part], tokens })),
    { look: MARKS.threshold, tokens: marks.threshold },
    { look: MARKS.limit, tokens: marks.limit },
  ];
  return rows.flatMap(({ look, tokens }) => {
    if (tokens === undefined || (tokens === 0 && look.rare) || (look === PARTS.free && window <= 0)) return [];
    const label = `${drawSymbol(look, paint)} ${look.label}`;
    const figures = exact(tokens) + (window > 0 ? paint("muted", percent(tokens, window).padStart(7)) : "");
    const room = width - visibleWidth(figures);
    if (width === LEGEND_WIDTH) return label + " ".repeat(Math.max(1, room - visibleWidth(label))) + figures;
    return [label, " ".repeat(Math.max(0, room)) + figures];
  });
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

function describeSaving({ saved }: Report): string {
  if (saved.tokens <= 0) return "nothing so far";
  const tokens = `${formatTokens(saved.tokens)} input tokens`;
  if (saved.dollars < 0) return `${tokens}, but caching again cost ${dollars(-saved.dollars)} more`;
  return `${saved.dollars > 0 ? `${dollars(saved.dollars)} for ` : ""}${tokens}, by compacting early`;
}
