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

export function billLines({ pi, reserve, kit, economy }: Performed): string[] {
  const row = (name: string, cost: string, waiting: string, blind: string) =>
    name.padEnd(34) + cost.padStart(9) + waiting.padStart(10) + blind.padStart(14);
  const rowOf = (name: string, { cost, blocked, edits }: SideResult) =>
    row(name, money(cost.total), seconds(blocked.totalMs), `${edits.blind} of ${edits.all}`);
  const early = kit.threshold && Number.isFinite(kit.threshold);
  return [
    row("", "Cost", "Waiting", "Blind edits"),
    rowOf("Plain Pi", pi),
    ...(early ? [rowOf(`Plain Pi, set to compact at ${formatTokens(kit.threshold ?? 0)}`, reserve)] : []),
    rowOf("With the kit", kit),
    rowOf("With the kit, set to economy", economy),
  ];
}

/** What `economy` gives up, why the kit cost more if it did, and which threshold was cheapest if several were tried. */
export function billRemarks({ pi, kit, economy, tried }: Performed): string[] {
  const blind = "A blind edit changes text that has left the context, so the agent has to read it again first.";
  const remarks = [`${blind} ${economyTrade(economy, kit)}`];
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
  const all = tried.length > 0 ? [...tried, { setting: "economy", result: economy }] : [];
  const finished = all.filter(({ result }) => result.played === 1);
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

function economyTrade(economy: SideResult, kit: SideResult): string {
  const [less, more] = [economy, kit].map(({ context }) => formatTokens(context.mean));
  const given = economy.context.mean < kit.context.mean ? "gives up context" : "gave up no context here";
  const counts = `Compactions: ${economy.compactions.length} against ${kit.compactions.length}.`;
  const elsewhere =
    economy.edits.blind > kit.edits.blind
      ? ""
      : " That cost no more blind edits here. On recorded sessions it does (docs/benchmarks.md).";
  return `economy ${given}: the agent had ${less} tokens in view on average, against ${more}. ${counts}${elsewhere}`;
}
