import { formatTokens } from "@pi-compact-kit/core/host";
import type { SideResult } from "../replay/measure.ts";

const ROWS = 4;
const AXIS_WIDTH = 7;
const BARS = " ▁▂▃▄▅▆▇█";

/** The context's size over time for each side, all to one scale. */
export function drawCharts(sides: SideResult[], width: number): string[][] {
  const scale = {
    columns: Math.max(10, width - AXIS_WIDTH),
    tokens: Math.max(1, ...sides.map(({ context }) => context.peak)),
    turns: Math.max(1, ...sides.map(({ turns }) => turns.length)),
  };
  return sides.map((side) => chart(side, scale));
}

/** By turn rather than by the clock, on which a night's pause would squeeze all the work into one column. */
function chart({ turns }: SideResult, scale: { columns: number; tokens: number; turns: number }): string[] {
  const heights = Array.from({ length: scale.columns }, (_, column) => {
    const [first = 0, next = 0] = [column, column + 1].map((at) => Math.floor((at * scale.turns) / scale.columns));
    const sizes = turns.slice(first, Math.max(next, first + 1)).map(({ tokens }) => tokens);
    return Math.round((Math.max(0, ...sizes) / scale.tokens) * ROWS * 8);
  });
  return Array.from({ length: ROWS }, (_, fromTop) => {
    const row = ROWS - fromTop;
    const axis = fromTop % 2 === 0 ? `${formatTokens((scale.tokens * row) / ROWS)} ┤` : "│";
    const bars = heights.map((height) => BARS[Math.max(0, Math.min(8, height - (row - 1) * 8))]);
    return (axis.padStart(AXIS_WIDTH) + bars.join("")).trimEnd();
  });
}
