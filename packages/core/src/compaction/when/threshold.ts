import type { Threshold } from "../../config/values.ts";
import type { Cost } from "../context/billing.ts";

const SMALLEST = 22_000;
/** Staying under a price tier is not worth compacting earlier than this. */
const SMALLEST_FOR_A_TIER = 60_000;
/** Leaves room for the work that goes on while a draft is written. */
const SHARE_OF_A_TIER = 0.9;

/** The size above which a setting asks for a compaction. Infinity leaves the window to Pi. */
export function thresholdTokens(setting: Threshold, { window, cost }: { window: number; cost?: Cost }): number {
  if (typeof setting === "number") return setting;
  if (setting.endsWith("%")) return Math.floor((window * Number.parseFloat(setting)) / 100) || Infinity;
  if (window <= SMALLEST) return Infinity;
  const share = window >= 1_000_000 ? 0.4 : window >= 500_000 ? 0.55 : 0.5;
  const underTier = Math.max(SMALLEST_FOR_A_TIER, priceTier(setting, cost) * SHARE_OF_A_TIER);
  return Math.round(Math.min(Math.max(SMALLEST, window * share), underTier));
}

/** The size above which requests cost more, if the setting asks to stay under that. Otherwise Infinity. */
export function priceTier(setting: Threshold, cost: Cost | undefined): number {
  const tiers = setting === "auto" || setting === "economy" ? (cost?.tiers ?? []) : [];
  return Math.min(
    ...tiers.map(({ inputTokensAbove }) => inputTokensAbove).filter((size) => size > SMALLEST_FOR_A_TIER),
  );
}
