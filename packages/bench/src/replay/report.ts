import { formatTokens, plainText } from "@pi-compact-kit/core/host";
import { sum } from "../statistics.ts";
import { type Cell, formatTable } from "../table.ts";
import { ITEMS } from "./bill.ts";
import type { Comparison, SideResult } from "./measure.ts";
import { PLAIN_PI } from "./sides.ts";

export const seconds = (ms: number) => `${(ms / 1000).toFixed(ms >= 10_000 || ms === 0 ? 0 : 2)} s`;
export const money = (dollars: number) => `$${dollars.toFixed(2)}`;
const percent = (part: number, whole?: number) => (whole ? `${Math.round((part / whole) * 100)}%` : "-");

const blindEdits = ({ edits }: Pick<SideResult, "edits">) =>
  edits.all > 0 ? `${((edits.blind / edits.all) * 100).toFixed(1)}% (${edits.blind} of ${edits.all})` : "-";

/** Only between two sides that both played the whole session. */
function costToPi(side: SideResult, pi?: SideResult): number | undefined {
  return side.played === 1 && pi?.played === 1 ? side.cost.total / pi.cost.total || 1 : undefined;
}
const piOf = (sides: SideResult[]) => sides.find(({ side }) => side === PLAIN_PI.name);

type Columns = Record<string, (side: SideResult, pi?: SideResult) => Cell>;

const HEADLINE: Columns = {
  Compactions: ({ compactions }) => compactions.length,
  Blocked: ({ blocked }) => seconds(blocked.totalMs),
  "Longest wait": ({ blocked }) => seconds(blocked.longestMs),
  Cost: ({ cost }) => money(cost.total),
  "To Pi": (side, pi) => costToPi(side, pi)?.toFixed(2) ?? "-",
  "Blind edits": blindEdits,
  "Mean context": ({ context }) => formatTokens(context.mean),
  Peak: ({ context }) => formatTokens(context.peak),
};

const BILL = Object.entries(ITEMS) as [keyof typeof ITEMS, string][];
const COST: Columns = Object.fromEntries(BILL.map(([item, title]) => [title, ({ cost }) => money(cost[item])]));

const DETAIL: Columns = {
  Summaries: ({ summaries }) => summaries.length,
  Unused: ({ summaries }) => summaries.filter(({ used }) => !used).length,
  "Blocked on CPU": ({ blocked }) => seconds(blocked.cpuMs),
  "Mean, huge aside": ({ contextWithoutHuge }) => formatTokens(contextWithoutHuge.mean),
  "Peak, huge aside": ({ contextWithoutHuge }) => formatTokens(contextWithoutHuge.peak),
  "Of threshold": ({ contextWithoutHuge, threshold }) => percent(contextWithoutHuge.peak, threshold),
  Refused: ({ refusals }) => refusals.length,
  Errors: ({ extensionErrors }) => extensionErrors.length,
  Overflows: ({ overflows }) => overflows,
  "Pi's totals": ({ totalsMatch }) => (totalsMatch ? "match" : "DIFFER"),
};

function table(comparisons: Comparison[], columns: Columns): string {
  const rows = comparisons.flatMap(({ session, tokens, window, sides }) =>
    sides.map((side, index) => [
      ...(index === 0 ? [`${session} (${formatTokens(tokens)})`, formatTokens(window)] : ["", ""]),
      side.side,
      ...Object.values(columns).map((cell) => cell(side, piOf(sides))),
    ]),
  );
  return formatTable(["Session", "Window", "Side", ...Object.keys(columns)], rows);
}

/** A column for each side at one window: its sums over the sessions, its worst session and where its money went. */
function totals(comparisons: Comparison[]): string {
  const all = comparisons.flatMap(({ session, sides }) => sides.map((side) => ({ ...side, session, pi: piOf(sides) })));
  const columns = Array.from(Map.groupBy(all, ({ side }) => side).values(), (runs) => {
    type Run = (typeof runs)[number];
    const total = (figure: (run: Run) => number, over = runs) => sum(over.map(figure));
    const worst = (figure: (run: Run) => number, show: (value: number) => string, over = runs) => {
      const [run] = over.toSorted((a, b) => figure(b) - figure(a));
      return run ? `${show(figure(run))} (${run.session})` : "-";
    };
    const whole = runs.filter((run) => costToPi(run, run.pi));
    const ratio = total(({ cost }) => cost.total, whole) / total(({ pi }) => pi?.cost.total ?? 0, whole);
    const over = whole.length < runs.length ? ` (${whole.length} of ${runs.length} sessions)` : "";
    const edits = { all: total(({ edits }) => edits.all), blind: total(({ edits }) => edits.blind) };
    return {
      Cost: money(total(({ cost }) => cost.total)),
      "Cost to Pi": whole.length > 0 ? ratio.toFixed(2) + over : "-",
      "Cost to Pi, worst": worst(
        (run) => costToPi(run, run.pi) ?? 0,
        (value) => value.toFixed(2),
        whole,
      ),
      Blocked: seconds(total(({ blocked }) => blocked.totalMs)),
      "Blocked, worst": worst(({ blocked }) => blocked.totalMs, seconds),
      Compactions: total(({ compactions }) => compactions.length),
      "Blind edits": blindEdits({ edits }),
      ...Object.fromEntries(BILL.map(([item, title]) => [`$ ${title}`, money(total(({ cost }) => cost[item]))])),
    } as Record<string, Cell>;
  });
  const rows = Object.keys(columns[0] ?? {}).map((title) => [title, ...columns.map((column) => column[title] ?? "")]);
  const heading = `All sessions, ${formatTokens(comparisons[0]?.window ?? 0)} window`;
  return formatTable([heading, ...new Set(all.map(({ side }) => side))], rows);
}

export function fullReport(comparisons: Comparison[], { brief = false } = {}): string {
  const tables = (brief ? [HEADLINE] : [HEADLINE, COST, DETAIL]).map((columns) => table(comparisons, columns));
  const sums = Array.from(Map.groupBy(comparisons, ({ window }) => window).values(), totals);
  return [...tables, ...sums, problems(comparisons)].filter(Boolean).join("\n\n");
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
