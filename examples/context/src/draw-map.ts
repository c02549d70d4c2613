import type { Paint } from "@pi-compact-kit/core/ui";
import { type Look, MARKS, PARTS } from "./parts.ts";
import type { Report } from "./report.ts";

/** Two rows of an 80-column terminal, which leaves room for the largest items. */
const CELLS = 78;

export const drawSymbol = ({ color, symbol }: Look, paint: Paint) => paint(color, symbol);

/** The window as rows of cells, each two columns wide: a symbol, then a space or a mark. */
export function drawMap({ parts, marks, window, tokens }: Report, width: number, paint: Paint): string[] {
  const columns = Math.max(1, Math.floor(width / 2));
  const rows = Math.ceil(CELLS / columns);
  const total = columns * rows;
  const cellsFor = (size: number) => Math.round((size / Math.max(window, tokens, 1)) * total);

  const cells: Look[] = [];
  let sum = 0;
  const filled = parts.filter((part) => part.tokens > 0);
  for (const [index, { part, tokens }] of filled.entries()) {
    sum += tokens;
    // Even a small part gets a cell, at the cost of a larger one.
    const end = Math.min(cellsFor(sum), total - (filled.length - 1 - index));
    do cells.push(PARTS[part]);
    while (cells.length < end);
  }

  const gaps = new Map<number, Look>();
  for (const name of ["limit", "threshold"] as const) {
    const size = marks[name];
    if (size === undefined) continue;
    const cell = Math.max(0, cellsFor(size) - 1);
    gaps.set(gaps.has(cell) ? cell - 1 : cell, MARKS[name]);
  }

  const drawn = cells.map((look, index) => {
    const mark = gaps.get(index);
    return drawSymbol(look, paint) + (mark ? drawSymbol(mark, paint) : " ");
  });
  return Array.from({ length: rows }, (_, row) => drawn.slice(row * columns, (row + 1) * columns).join(""));
}
