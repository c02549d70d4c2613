import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { matchesModel, updateConfig } from "@pi-compact-kit/core/config";
import { emit, errorText, modelName, notify } from "@pi-compact-kit/core/host";
import { showFooter } from "./footer.ts";
import { FRESH, samePattern } from "./journal.ts";
import { type Change, parseCommand } from "./parse-command.ts";
import { findExclusion, scopesOf } from "./policy.ts";
import type { State } from "./state.ts";
import { describeDecision, describeModels, describeStatus, describeThreshold } from "./status.ts";
import { noMatch } from "./unmatched.ts";

export async function runCommand(pi: ExtensionAPI, state: State, args: string, ctx: ExtensionContext): Promise<void> {
  try {
    const command = parseCommand(args);
    if ("scope" in command) {
      await change(state, ctx, command);
      emit(pi, "ceiling-changed", { ctx });
    } else if (command.action === "models") {
      notify(ctx, describeModels((await state.refresh(ctx)).input));
    } else {
      const present = emit(pi, "compactor", {}).present ?? false;
      notify(ctx, describeStatus(await state.assess(ctx), ctx.sessionManager.getBranch(), present));
    }
    showFooter(ctx, state.current(ctx).policy);
  } catch (error) {
    notify(ctx, `/auto-compact: ${errorText(error)}`, "error");
    if (!ctx.hasUI) process.exitCode = 1;
  }
}

async function change(state: State, ctx: ExtensionContext, command: Change): Promise<void> {
  const { scope } = command;
  let done: string;
  let path: string | undefined;

  if ("patterns" in command) {
    const patterns = command.patterns.length > 0 ? command.patterns : ctx.model ? [modelName(ctx.model)] : [];
    if (patterns.length === 0) throw new Error("No model is active. Expected provider/model-id or a pattern.");
    path = await changeRules(state, ctx, { ...command, patterns });
    done = `${command.action === "exclude" ? "Excluded" : "Included"} ${patterns.join(", ")}`;
  } else if (command.action === "threshold") {
    const { threshold } = command;
    if (scope === "session") state.record(ctx, { event: "threshold", threshold });
    else path = await updateConfig(ctx, scope, { key: "threshold", value: threshold });
    done = "Set the threshold";
  } else {
    const enabled = command.action === "on";
    if (scope === "session") state.record(ctx, { event: "enabled", enabled });
    else path = await updateConfig(ctx, scope, { key: "enabled", value: enabled });
    done = `Turned auto-compact ${command.action}`;
  }

  // The outcome is shown, not assumed: a narrower scope may outrank the change.
  const now = await state.assess(ctx);
  const outcome = `Threshold: ${describeThreshold(now)}\nNow: ${describeDecision(now)}`;
  notify(ctx, `${done} ${path ? `in ${path}` : "for this session"}.\n${outcome}`);
}

/** @returns The path of the file that was written, if one was. */
async function changeRules(
  state: State,
  ctx: ExtensionContext,
  { scope, action, patterns }: Extract<Change, { patterns: string[] }>,
) {
  const known = ctx.modelRegistry.getAll().map(modelName);
  const matching = (pattern: string) => known.filter((model) => matchesModel(pattern, model));
  const { input } = await state.refresh(ctx);
  const listed = (pattern: string) =>
    scopesOf(input).some(({ exclude }) => exclude?.some((rule) => samePattern(rule, pattern)));
  const strangers = patterns.filter(
    (pattern) => matching(pattern).length === 0 && (action === "exclude" || !listed(pattern)),
  );
  let path: string | undefined;

  if (scope === "session") {
    for (const pattern of patterns)
      state.record(ctx, { event: "rule", rule: action === "exclude" ? pattern : `!${pattern}` });
  } else {
    const outranked = scope === "project" ? input.layers.filter((layer) => layer.scope === "global") : [];
    path = await updateConfig(ctx, scope, {
      key: "exclude",
      change(rules) {
        const remove = rules.filter((rule) => patterns.some((pattern) => samePattern(rule, pattern)));
        if (action === "exclude") return { remove, add: patterns };
        // Removing the pattern is enough, unless a wider one, or the global file, still excludes what it names.
        const rest = { ...FRESH, rules: rules.filter((rule) => !remove.includes(rule)) };
        const excluded = (model: string) => findExclusion({ session: rest, layers: outranked, model });
        const stillOut = patterns.filter((pattern) => [pattern, ...matching(pattern)].some(excluded));
        return { remove, add: stillOut.map((pattern) => `!${pattern}`) };
      },
    });
  }
  if (strangers.length > 0) notify(ctx, noMatch(strangers), "warning");
  return path;
}
