import { formatTokens } from "@pi-compact-kit/core/host";
import type { Comparison, SideResult } from "./measure.ts";
import { money, seconds } from "./report.ts";

const WIDTH = 880;
const PLOT = { left: 56, right: WIDTH - 24, height: 280 };
const LEGEND_ROW = 22;
// Mid-tones with a contrast of at least 3.5 on both white and near-black, since a README is shown on either.
const INK = "#747d88";
const COLORS = ["#d9601a", "#2f81f7", "#1f9d55", "#a865e8", "#d6498f", "#15979f"];
const NOTICEABLE_MS = 1000;

const xml = (text: string) => text.replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
const label = (x: number, y: number, text: string, attributes = "") =>
  `<text x="${x.toFixed(1)}" y="${y.toFixed(1)}" ${attributes}>${xml(text)}</text>`;

/** Round values from 0 to `max`, at most seven. */
function ticks(max: number): number[] {
  const magnitude = 10 ** Math.floor(Math.log10(max / 6));
  const step = ([1, 2, 5].find((factor) => factor * magnitude >= max / 6) ?? 10) * magnitude;
  return Array.from({ length: Math.floor(max / step) + 1 }, (_, index) => Number((index * step).toPrecision(3)));
}

/** Context over time for each side, with a dot wherever the work stood still for a second or more. */
export function drawSvg({ session, window, sides }: Comparison): string {
  const top = 62 + sides.length * LEGEND_ROW;
  const bottom = top + PLOT.height;
  const figuresLeft = PLOT.left + 52 + 8.5 * Math.max(...sides.map(({ side }) => side.length));
  const minutes = Math.max(1, ...sides.map(({ turns }) => (turns.at(-1)?.at ?? 0) / 60_000));
  const tallest = Math.max(1000, ...sides.map(({ context }) => context.peak)) * 1.1;
  const x = (minute: number) => PLOT.left + (minute / minutes) * (PLOT.right - PLOT.left);
  const y = (tokens: number) => bottom - (tokens / tallest) * PLOT.height;
  const rule = (tokens: number, attributes: string) =>
    `<path d="M${PLOT.left} ${y(tokens).toFixed(1)}H${PLOT.right}" ${attributes}/>`;

  function drawSide({ side, turns, blocked, cost, context, threshold = Infinity }: SideResult, index: number) {
    const color = COLORS[index % COLORS.length];
    const row = 52 + index * LEGEND_ROW;
    const figures = `blocked ${seconds(blocked.totalMs)} · ${money(cost.total)} · peak ${formatTokens(context.peak)}`;
    const steps = turns.map(({ at, tokens }) => `H${x(at / 60_000).toFixed(1)}V${y(tokens).toFixed(1)}`);
    const waits = turns.flatMap(({ at, waitedMs, busyMs }, position) => {
      if (waitedMs + busyMs < NOTICEABLE_MS) return [];
      const height = y(turns[position - 1]?.tokens ?? 0);
      return { left: x(at / 60_000), height, text: `waits ${seconds(waitedMs + busyMs)}` };
    });
    return [
      `<path d="M${PLOT.left} ${row - 5}h24" stroke="${color}" stroke-width="3"/>`,
      label(PLOT.left + 32, row, side, `fill="${color}" font-weight="600"`),
      label(figuresLeft, row, figures),
      ...(threshold < tallest ? [rule(threshold, `stroke="${color}" stroke-dasharray="4 5" opacity="0.7"`)] : []),
      `<path d="M${PLOT.left} ${bottom}${steps.join("")}" fill="none" stroke="${color}" stroke-width="2" stroke-linejoin="round"/>`,
      ...waits.flatMap(({ left, height, text }) => [
        `<circle cx="${left.toFixed(1)}" cy="${height.toFixed(1)}" r="4.5" fill="${color}"/>`,
        // More labels than this would cover each other.
        ...(waits.length <= 6 ? [label(left - 6, height - 9, text, `fill="${color}" text-anchor="end"`)] : []),
      ]),
    ];
  }

  const title = `Context over time: ${session}, ${formatTokens(window)} window`;
  const caption = "Minutes of the recording, replayed on a stand-in model. Dashed: the threshold.";
  return `${[
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 52}" width="${WIDTH}" role="img" font-family="system-ui, sans-serif" font-size="14" fill="${INK}">`,
    `<title>${xml(title)}</title>`,
    label(PLOT.left, 24, title, 'font-size="16" font-weight="600"'),
    ...ticks(tallest).flatMap((tokens) => [
      rule(tokens, `stroke="${INK}" opacity="0.25"`),
      label(PLOT.left - 8, y(tokens) + 5, formatTokens(tokens), 'text-anchor="end"'),
    ]),
    ...ticks(minutes).map((minute) => label(x(minute), bottom + 20, `${minute}`, 'text-anchor="middle"')),
    label((PLOT.left + PLOT.right) / 2, bottom + 42, caption, 'text-anchor="middle"'),
    ...sides.flatMap(drawSide),
    "</svg>",
  ].join("\n")}\n`;
}
