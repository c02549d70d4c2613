import type { AutocompleteItem } from "@earendil-works/pi-tui";
import { FLAGS, SUBCOMMANDS } from "./parse-command.ts";

const THRESHOLDS = {
  auto: "By the model's window and prices",
  economy: "Whenever it is cheaper",
  "50%": "A share of the window",
  "150k": "A number of tokens",
};

/** Completions for the word being typed. Pi replaces the whole argument text, so each value repeats what precedes it. */
export function complete(typed: string, models: readonly string[]): AutocompleteItem[] | null {
  const before = typed.slice(0, typed.lastIndexOf(" ") + 1);
  const word = typed.slice(before.length).toLowerCase();
  const items = Object.entries(choices(before.trim().toLowerCase().split(/\s+/), word, models))
    .filter(
      ([label]) => label.toLowerCase().startsWith(word) || (label.includes("/") && label.toLowerCase().includes(word)),
    )
    .map(([label, description]) => ({ value: before + label, label, description }));
  // An open list would take the Enter that is meant to run a finished command.
  return items.length > 0 && !items.some(({ label }) => label.toLowerCase() === word) ? items : null;
}

function choices(
  [action, ...rest]: string[],
  word: string,
  models: readonly string[],
): Record<string, string | undefined> {
  if (!action) return SUBCOMMANDS;
  if (action === "status" || action === "models" || rest.some((other) => other.startsWith("--"))) return {};
  if (word.startsWith("-")) return FLAGS;
  if (rest.length > 0) return {};
  if (action === "threshold") return THRESHOLDS;
  if (action !== "exclude" && action !== "include") return {};
  const providers = models.map((model) => `${model.split("/")[0]}/*`);
  return Object.fromEntries([...models, ...providers].map((pattern) => [pattern, undefined]));
}
