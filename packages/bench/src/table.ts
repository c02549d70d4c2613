import { visibleWidth } from "@earendil-works/pi-tui";

export type Cell = string | number;

const FIGURE = /^[-+−$]?\d/;

/** A Markdown table that also lines up in a terminal. Columns of figures are aligned right. */
export function formatTable(header: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const cells = [header, ...rows].map((row) =>
    header.map((_, column) => `${row[column] ?? ""}`.replaceAll("|", "\\|").replace(/\s+/g, " ")),
  );
  const columns = header.map((_, column) => {
    const texts = cells.map((row) => row[column] ?? "");
    const right = texts.slice(1).every((text) => FIGURE.test(text) || text === "" || text === "-");
    const width = Math.max(3, ...texts.map(visibleWidth));
    const [title = "", ...body] = texts.map((text) => {
      const padding = " ".repeat(width - visibleWidth(text));
      return right ? padding + text : text + padding;
    });
    return [title, (right ? ":" : "").padStart(width, "-"), ...body];
  });
  const line = (index: number) => `| ${columns.map((column) => column[index]).join(" | ")} |`;
  return Array.from({ length: cells.length + 1 }, (_, index) => line(index)).join("\n");
}
