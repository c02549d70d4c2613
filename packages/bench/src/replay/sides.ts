import { parseThreshold, THRESHOLD_EXPECTED, type Threshold } from "@pi-compact-kit/core/config";
import { formatTokens } from "@pi-compact-kit/core/host";
import { AUTO_COMPACT, CUSTOM_COMPACTION } from "../kit.ts";
import { UserError } from "../user-error.ts";

/** One of the setups that are compared. */
export interface Side {
  name: string;
  extensions: string[];
  threshold?: Threshold;
}

export const PLAIN_PI: Side = { name: "Pi", extensions: [] };
export const CUSTOM_ALONE: Side = { name: "custom-compaction alone", extensions: [CUSTOM_COMPACTION] };

/** Both extensions, with a threshold as the user typed it. */
export function kitSide(typed: string): Side {
  const threshold = parseThreshold(typed);
  if (!threshold) throw new UserError(`--threshold expects ${THRESHOLD_EXPECTED}, not "${typed}".`);
  const setting = typeof threshold === "number" ? formatTokens(threshold) : threshold;
  const name = threshold === "auto" ? "kit" : `kit at ${setting}`;
  return { name, extensions: [AUTO_COMPACT, CUSTOM_COMPACTION], threshold };
}
