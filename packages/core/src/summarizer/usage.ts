import type { Usage } from "@earendil-works/pi-ai";

/** Adds up every figure, optional ones such as `reasoning` too. */
export function sumUsage(usages: readonly Usage[]): Usage {
  const tokens = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  const total: Usage = { ...tokens, totalTokens: 0, cost: { ...tokens, total: 0 } };
  for (const usage of usages) {
    addNumbers(total, usage);
    addNumbers(total.cost, usage.cost);
  }
  return total;
}

function addNumbers(total: object, part: object): void {
  for (const [key, value] of Object.entries(part)) {
    if (typeof value === "number") Reflect.set(total, key, (Reflect.get(total, key) ?? 0) + value);
  }
}
