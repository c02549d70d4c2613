import {
  PATTERN_EXPECTED,
  parsePattern,
  parseThreshold,
  THRESHOLD_EXPECTED,
  type Threshold,
} from "@pi-compact-kit/core/config";
import type { Source } from "./policy.ts";

export const SUBCOMMANDS = {
  status: "How full the context is, and what happens next",
  on: "Compact at the threshold",
  off: "Leave compaction to Pi",
  threshold: "Set it: 60%, 150k, auto or economy",
  exclude: "Leave a model to Pi",
  include: "Undo an exclusion",
  models: "List exclusions and overrides",
};

export const FLAGS = { "--global": "Save for every project", "--project": "Save for this project" };

export type Change = { scope: Source } & (
  | { action: "on" | "off" }
  | { action: "threshold"; threshold: Threshold }
  /** No patterns means the active model. */
  | { action: "exclude" | "include"; patterns: string[] }
);

export type Command = Change | { action: "status" | "models" };

const MAX_LENGTH = 2000;

/** @throws With what is expected. */
export function parseCommand(args: string): Command {
  if (args.length > MAX_LENGTH) throw new Error(`Expected at most ${MAX_LENGTH} characters of arguments.`);
  const all = args
    .replace(/["'`“”‘’]/g, "")
    .split(/\s+/)
    .filter(Boolean);
  const flags = [...new Set(all.filter((word) => word.startsWith("--")).map((flag) => flag.toLowerCase()))];
  const [first = "status", ...rest] = all.filter((word) => !word.startsWith("--"));
  const action = first.toLowerCase();

  if (!isKey(SUBCOMMANDS, action)) {
    throw new Error(`Unknown subcommand "${first}". Expected one of: ${Object.keys(SUBCOMMANDS).join(", ")}.`);
  }
  if (flags.length > 1 || flags.some((flag) => !isKey(FLAGS, flag))) {
    throw new Error(`Expected either --global or --project, but found ${flags.join(" ")}.`);
  }
  const scope = (flags[0]?.slice(2) ?? "session") as Source;
  const value = rest.join(" ");

  switch (action) {
    case "threshold": {
      const threshold = parseThreshold(value);
      if (threshold === undefined)
        throw new Error(`Expected ${THRESHOLD_EXPECTED}, but found ${value ? `"${value}"` : "nothing"}.`);
      return { action, scope, threshold };
    }
    case "exclude":
    case "include": {
      const words = value
        .replace(/ ?\/ ?/g, "/")
        .split(/[ ,]+/)
        .filter(Boolean);
      const bad = words.find((word) => !parsePattern(word) || /^[!-]/.test(word));
      if (bad) throw new Error(`Expected ${PATTERN_EXPECTED}, but found "${bad.slice(0, 60)}".`);
      return { action, scope, patterns: words };
    }
    default:
      if (value) throw new Error(`"${action}" takes no value, but found "${value}".`);
      return action === "on" || action === "off" ? { action, scope } : { action };
  }
}

function isKey<Table extends object>(table: Table, key: string): key is keyof Table & string {
  return Object.hasOwn(table, key);
}
