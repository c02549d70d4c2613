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
