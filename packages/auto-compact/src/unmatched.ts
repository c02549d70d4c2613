import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { type ConfigLayer, matchesModel } from "@pi-compact-kit/core/config";
import { modelName, notify } from "@pi-compact-kit/core/host";

export function noMatch(patterns: readonly string[]): string {
  return `No known model matches ${patterns.join(", ")}. Expected provider/model-id, as /model shows it; * matches anything.`;
}

/** A mistyped exclusion would otherwise fail in silence. */
export function warnOfUnmatched(ctx: ExtensionContext, layers: readonly ConfigLayer[]): void {
  for (const { scope, settings } of layers) {
    const rules = settings.autoCompact.exclude?.filter((rule) => !rule.startsWith("!")) ?? [];
    const known = rules.length > 0 ? ctx.modelRegistry.getAll().map(modelName) : [];
    const unmatched = rules.filter((rule) => !known.some((model) => matchesModel(rule, model)));
    if (unmatched.length > 0)
      notify(ctx, `autoCompact.exclude (${scope}): ${noMatch(unmatched.slice(0, 10))}`, "warning");
  }
}
