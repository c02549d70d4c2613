/** When to compact: by the model's window and prices, whenever it pays, at a share of the window, or at a size. */
export type Threshold = "auto" | "economy" | `${number}%` | number;

export const THRESHOLD_EXPECTED =
  '"auto", "economy", a share of the window from 1% to 99%, or from 1k to 100m tokens, like 150k';
export const PATTERN_EXPECTED = "provider/model-id, or a pattern like openai/*, of at most 200 characters";

/** A keyword in any case or width, without stray spaces. Anything that is not text is left as it is. */
export function tidyWord(value: unknown): unknown {
  return typeof value === "string" ? value.normalize("NFKC").trim().toLowerCase() : value;
}

/** A count as people write it: `150000`, `150,000`, `150K`, `1.5 m`, `150k tokens`. */
export function parseCount(value: unknown): number | undefined {
  if (typeof value === "number") return value;
  const text = tidyWord(value);
  if (typeof text !== "string" || text.length > 40) return undefined;
  const match = /^(\d{1,3}(?:[,_ ]\d{3})+|\d+(?:\.\d+)?)\s*([km]?)(?:\s*tokens)?$/.exec(text);
  // "150.000" is 150 in some countries and 150,000 in others.
  if (!match?.[1] || (!match[2] && /\.\d{3}$/.test(match[1]))) return undefined;
  const number = Number(match[1].replace(/[,_ ]/g, ""));
  return match[2] ? Math.round(number * (match[2] === "k" ? 1e3 : 1e6)) : number;
}

/** A bare `60` or `0.6` is refused: it could mean a share or a count. */
export function parseThreshold(value: unknown): Threshold | undefined {
  const text = typeof value === "string" ? String(tidyWord(value)) : "";
  if (text === "auto" || text === "economy") return text;
  const percent = Number(/^(\d{1,2}(?:\.\d+)?)\s*%$/.exec(text)?.[1]);
  if (percent >= 1 && percent <= 99) return `${percent}%`;
  const tokens = parseCount(value) ?? 0;
  return Number.isInteger(tokens) && tokens >= 1000 && tokens <= 100e6 ? tokens : undefined;
}

/** A model name or pattern, without stray spaces. */
export function parsePattern(value: unknown): string | undefined {
  if (typeof value !== "string" || value.length > 200) return undefined;
  const pattern = value.trim().replace(/\s*\/\s*/g, "/");
  return /^!?[^\p{Cc},!]+$/u.test(pattern) ? pattern : undefined;
}

/**
 * Whether `provider/model-id` matches a pattern, in any letter case. `*` matches anything, slashes too. Every other
 * character is literal, because model ids contain brackets and colons that glob libraries would interpret.
 * A pattern with no slash may also name just the provider or just the id.
 */
export function matchesModel(pattern: string, model: string): boolean {
  const name = model.toLowerCase();
  const slash = name.indexOf("/");
  const candidates = pattern.includes("/") ? [name] : [name, name.slice(0, slash), name.slice(slash + 1)];
  return candidates.some((candidate) => matchesWildcard(pattern.toLowerCase(), candidate));
}

/** The rule of an exclusion list that decides for a model: the last that matches. `!pattern` includes it again. */
export function findRule(rules: readonly string[], model: string): string | undefined {
  return rules.findLast((rule) => matchesModel(rule.replace(/^!/, ""), model));
}

function matchesWildcard(pattern: string, text: string): boolean {
  const [first = "", ...rest] = pattern.split("*");
  const last = rest.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let position = first.length;
  for (const part of rest) {
    const found = text.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return text.slice(position).endsWith(last);
}

/** Whether two rules are about the same pattern, as exclusions or inclusions. */
export function samePattern(one: string, other: string): boolean {
  return one.replace(/^!/, "").toLowerCase() === other.replace(/^!/, "").toLowerCase();
}
