import { formatTokens, plainText } from "@pi-compact-kit/core/host";
import { type Cell, formatTable } from "../table.ts";
import type { Comparison, SideResult } from "./measure.ts";

export const seconds = (ms: number) => `${(ms / 1000).toFixed(ms >= 10_000 || ms === 0 ? 0 : 2)} s`;
export const money = (dollars: number) => `$${dollars.toFixed(2)}`;
const percent = (part: number, whole?: number) => (whole ? `${Math.round((part / whole) * 100)}%` : "-");

type Columns = Record<string, (side: SideResult, pi: SideResult) => Cell>;

const HEADLINE: Columns = {
  Compactions: ({ compactions }) => compactions.length,
  Blocked: ({ blocked }) => seconds(blocked.totalMs),
  "Longest wait": ({ blocked }) => seconds(blocked.longestMs),
  Cost: ({ cost }) => money(cost.total),
  "To Pi": (side, pi) => (side.played < 1 || pi.played < 1 ? "-" : (side.cost.total / pi.cost.total || 1).toFixed(2)),
  "Mean context": ({ context }) => formatTokens(context.mean),
  Peak: ({ context }) => formatTokens(context.peak),
};

const COST: Columns = {
  "Cache read": ({ cost }) => money(cost.cacheRead),
  "Cache write": ({ cost }) => money(cost.cacheWrite),
  Output: ({ cost }) => money(cost.output),
  Summarizer: ({ cost }) => money(cost.summarizer),
  Summaries: ({ summaries }) => summaries.length,
  Discarded: ({ cost }) => percent(cost.discarded, cost.summarizer),
  "Pi's totals": ({ totalsMatch }) => (totalsMatch ? "match" : "DIFFER"),
};

const DETAIL: Columns = {
  "Blocked on CPU": ({ blocked }) => seconds(blocked.cpuMs),
  "Mean, huge aside": ({ contextWithoutHuge }) => formatTokens(contextWithoutHuge.mean),
  "Peak, huge aside": ({ contextWithoutHuge }) => formatTokens(contextWithoutHuge.peak),
  "Of threshold": ({ contextWithoutHuge, threshold }) => percent(contextWithoutHuge.peak, threshold),
  Refused: ({ refusals }) => refusals.length,
  Errors: ({ extensionErrors }) => extensionErrors.length,
  Overflows: ({ overflows }) => overflows,
};

function table(comparisons: Comparison[], columns: Columns): string {
  const rows = comparisons.flatMap(({ session, tokens, window, sides }) =>
    sides.map((side, index) => [
      ...(index === 0 ? [`${session} (${formatTokens(tokens)})`, formatTokens(window)] : ["", ""]),
      side.side,
      ...Object.values(columns).map((cell) => cell(side, sides[0] ?? side)),
    ]),
  );
  return formatTable(["Session", "Window", "Side", ...Object.keys(columns)], rows);
}

export const headline = (comparisons: Comparison[]) => table(comparisons, HEADLINE);

export function fullReport(comparisons: Comparison[]): string {
  const tables = [HEADLINE, COST, DETAIL].map((columns) => table(comparisons, columns));
  return [...tables, problems(comparisons)].filter(Boolean).join("\n\n");
}

/** A line for each thing that went wrong. Empty when nothing did. */
export function problems(comparisons: Comparison[]): string {
  const lines = comparisons.flatMap(({ session, window, sides }) =>
    sides.flatMap((side) => {
      const counted = (count: number, what: string) => (count > 0 ? [`${what}: ${count}`] : []);
      const found = [
        ...(side.played < 1 ? [`stuck after ${Math.floor(side.played * 100)}% of the session; figures end there`] : []),
        ...counted(side.overflows, "requests that overflowed the window"),
        ...counted(side.summaryOverflows, "summary requests that overflowed the window"),
        ...counted(side.brokenRuns, "runs that ended early and were prompted again"),
        ...counted(side.malformedRequests, "requests with an unpaired tool call or result"),
        ...new Set([...side.refusals, ...side.extensionErrors, ...side.warnings]),
      ];
      return found.map((text) => `- ${session}, ${formatTokens(window)}, ${side.side}: ${text.replace(/\s+/g, " ")}`);
    }),
  );
  return plainText(lines.join("\n"));
}
