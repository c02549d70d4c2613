import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { parseThreshold, THRESHOLD_EXPECTED } from "@pi-compact-kit/core/config";
import { errorText, formatTokens, plainText } from "@pi-compact-kit/core/host";
import { thresholdTokens } from "@pi-compact-kit/core/schedule";
import { type ParseError, parse } from "jsonc-parser";
import { userPath } from "../cli.ts";
import { AUTO_COMPACT, CUSTOM_COMPACTION } from "../kit.ts";
import { UserError } from "../user-error.ts";
import type { ReplayModel } from "./model.ts";

/** One of the setups that are compared. */
export interface Side {
  name: string;
  extensions: string[];
  /** The size at which it compacts at the latest, unless that is Pi's own limit. */
  threshold?: number;
  /** `compact-kit.json`. */
  config?: object;
  /** Pi's `settings.json`. */
  settings?: object;
}

/** The kit's settings, and what to call them. */
export interface Config {
  name?: string;
  settings: { autoCompact?: { threshold?: unknown } };
}

export const PLAIN_PI: Side = { name: "Pi", extensions: [] };

/** Both extensions. A threshold, as the user typed it, overrides that of the settings. */
export function kitSide(model: ReplayModel, typed?: string, { name, settings }: Config = { settings: {} }) {
  const given = `${typed ?? settings.autoCompact?.threshold ?? "auto"}`;
  const setting = parseThreshold(given);
  if (!setting) throw new UserError(`${typed ? "--threshold" : name} expects ${THRESHOLD_EXPECTED}, not "${given}".`);
  const at = setting === "auto" ? "" : ` at ${typeof setting === "number" ? formatTokens(setting) : setting}`;
  return {
    name: `kit${at}${name ? `, ${name}` : ""}`,
    extensions: [AUTO_COMPACT, CUSTOM_COMPACTION],
    threshold: thresholdTokens(setting, { window: model.contextWindow, cost: model.cost }),
    config: { ...settings, autoCompact: { ...settings.autoCompact, threshold: setting } },
  } satisfies Side;
}

/** Plain Pi, with the `reserveTokens` that makes it compact at `threshold`. */
export function reserveSide({ contextWindow }: ReplayModel, threshold: number): Side {
  const settings = { compaction: { reserveTokens: Math.max(0, contextWindow - threshold) } };
  return { name: `Pi, reserve for ${formatTokens(threshold)}`, extensions: [], threshold, settings };
}

export function customAloneSide({ name, settings }: Config): Side {
  return {
    name: `custom-compaction alone${name ? `, ${name}` : ""}`,
    extensions: [CUSTOM_COMPACTION],
    config: settings,
  };
}

export function readConfig(typed: string): Config {
  const path = userPath(typed);
  try {
    const errors: ParseError[] = [];
    const settings = parse(readFileSync(path, "utf8").trim(), errors, { allowTrailingComma: true });
    if (errors.length > 0 || settings?.constructor !== Object) throw new Error("it is not a JSON object.");
    return { name: plainText(basename(path, ".json")), settings };
  } catch (error) {
    throw new UserError(`${path} cannot be read: ${errorText(error)}`);
  }
}
