import { formatTokens } from "@pi-compact-kit/core/host";
import type { Bill } from "../replay/bill.ts";
import type { SideResult } from "../replay/measure.ts";
import { money, seconds } from "../replay/report.ts";
import type { Performed } from "./perform.ts";

/** What the kit can spend more on than Pi does. */
const CAUSES: Record<string, (cost: Bill) => number> = {
  summaries: (cost) => cost.summarizerInput + cost.summarizerOutput,
  "summaries that were never used": (cost) => cost.unusedDrafts,
  "caching the context again after compacting": (cost) => cost.compactionWrites,
  "reading files again to edit them": (cost) => cost.blindEdits,
  "keeping the cache warm": (cost) => cost.warming,
  "cache misses": (cost) => cost.missWrites,
  "sending the context with each request": (cost) => cost.cacheReads + cost.newWrites + cost.output,
};

export function billLines({ pi, reserve, kit }: Performed): string[] {
  const row = (name: string, cost: string, waiting: string) =>
    name.padEnd(34) + cost.padStart(9) + waiting.padStart(10);
  const rowOf = (name: string, { cost, blocked }: SideResult) => row(name, money(cost.total), seconds(blocked.totalMs));
  const early = kit.threshold && Number.isFinite(kit.threshold);
  return [
    row("", "Cost", "Waiting"),
    rowOf("Plain Pi", pi),
    ...(early ? [rowOf(`Plain Pi, set to compact at ${formatTokens(kit.threshold ?? 0)}`, reserve)] : []),
    rowOf("With the kit", kit),
  ];
}

/** Why the kit cost more, if it did, and which threshold was cheapest, if several were tried. */
export function billRemarks({ pi, kit, tried }: Performed): string[] {
  const remarks: string[] = [];
  const extra = kit.cost.total - pi.cost.total;
  if (pi.played === 1 && extra >= 0.005) {
    const causes = Object.entries(CAUSES)
      .map(([cause, of]) => ({ cause, dollars: of(kit.cost) - of(pi.cost) }))
      .filter(({ dollars }) => dollars >= 0.005)
      .sort((a, b) => b.dollars - a.dollars)
      .map(({ cause, dollars }) => `${money(dollars)} more on ${cause}`);
    const spent = causes.length > 0 ? ` It spent ${new Intl.ListFormat("en-GB").format(causes)}.` : "";
    const last = kit.compactions.at(-1);
    const left = last && kit.turns.length - last.nextTurn;
    const why = last
      ? ` A compaction earns its price back on the requests after it, and the last one had ${left}.`
      : "";
    remarks.push(`The kit cost ${money(extra)} more than plain Pi.${spent}${why}`);
  }
  const finished = tried.filter(({ result }) => result.played === 1);
  const [best] = finished.toSorted((a, b) => a.result.cost.total - b.result.cost.total);
  if (best) {
    const costs = finished.map(({ setting, result }) => `${setting} ${money(result.cost.total)}`).join(", ");
    const advice =
      best.result.cost.total < pi.cost.total
        ? `To use it: /auto-compact threshold ${best.setting}`
        : "None was cheaper than plain Pi.";
    remarks.push(`The cheapest threshold for this session is ${best.setting} (${costs}). ${advice}`);
  }
  return remarks;
}
