import { AUTO_COMPACT, CUSTOM_COMPACTION } from "../kit.ts";
import { UserError } from "../user-error.ts";
import { UNASKED_TOKENS } from "./history.ts";

/** One of the setups that are compared. */
export interface Side {
  /** As typed after `--sides`. */
  key: string;
  name: string;
  extensions: string[];
  config?: { autoCompact?: object; compaction?: { narrative: boolean } };
  /** Where it compacts, given a session's `cutTokens` and the last of them. */
  cuts(listed: number[], last: number): number[];
}

const KIT = [AUTO_COMPACT, CUSTOM_COMPACTION];
const ECONOMY_STEP_TOKENS = 30_000;

const evenly = (count: number, from: number, to: number) =>
  Array.from({ length: count }, (_, step) => Math.round(from + ((to - from) * (step + 1)) / count));

export const SIDES: Side[] = [
  { key: "pi", name: "Pi", extensions: [], cuts: (_, last) => [last] },
  { key: "kit", name: "kit", extensions: KIT, cuts: (listed) => listed },
  {
    key: "no-model",
    name: "kit, no model",
    extensions: KIT,
    config: { compaction: { narrative: false } },
    cuts: (listed) => listed,
  },
  // The first of the five has to lie beyond the tail that is kept, or there would be nothing to compact.
  { key: "five", name: "kit, five in a row", extensions: KIT, cuts: (_, last) => evenly(5, UNASKED_TOKENS, last) },
  {
    key: "economy",
    name: "kit, economy",
    extensions: KIT,
    config: { autoCompact: { threshold: "economy" } },
    cuts: (_, last) => evenly(Math.max(1, Math.round(last / ECONOMY_STEP_TOKENS)), 0, last),
  },
];

export function readSides(typed: readonly string[] | undefined): Side[] {
  if (!typed) return SIDES;
  const keys = typed
    .join(",")
    .toLowerCase()
    .match(/[^\s,]+/g) ?? [""];
  const unknown = keys.find((key) => !SIDES.some((side) => side.key === key));
  if (unknown === undefined) return SIDES.filter(({ key }) => keys.includes(key));
  throw new UserError(`--sides expects some of ${SIDES.map(({ key }) => key).join(", ")}, not "${unknown}".`);
}
