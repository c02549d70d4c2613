import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { matchesModel, samePattern, updateConfig } from "@pi-compact-kit/core/config";
import { modelName, notify } from "@pi-compact-kit/core/host";
import { journal, readSchedule, reviewSchedule } from "@pi-compact-kit/core/schedule";
import type { Invocation } from "@pi-compact-kit/core/ui";
import { type Change, parseCommand } from "./parse-command.ts";
import { findExclusion, type Scopes, scopesOf } from "./policy.ts";
import { describeModels, describeNext, describeStatus, describeThreshold, toScopes } from "./status.ts";
import { noMatch } from "./unmatched.ts";

export async function runCommand(pi: ExtensionAPI, { ctx, text, screen, help }: Invocation): Promise<void> {
  if (/^help$|\s--help$/i.test(text)) return screen.say(help);
  const command = parseCommand(text);
  const read = async () => (await readSchedule(pi, ctx)) ?? Promise.reject(new Error("auto-compact is not running."));
  const before = await read();
  if (command.action === "models") return screen.say(describeModels(toScopes(before)));
  if (!("scope" in command)) return screen.say(describeStatus(before, ctx.sessionManager.getBranch()));

  const done = await change(pi, ctx, toScopes(before), command);
  await reviewSchedule(pi, ctx);
  // The outcome is shown, not assumed: a narrower scope may outrank the change.
  const after = await read();
  return screen.say(`${done}\nThreshold: ${describeThreshold(after)}\nNext: ${describeNext(after)}`);
}

function record(pi: ExtensionAPI, event: Parameters<typeof journal.data>[0]): void {
  pi.appendEntry(journal.type, journal.data(event));
}

/** @returns What was done. */
async function change(pi: ExtensionAPI, ctx: ExtensionContext, scopes: Scopes, command: Change): Promise<string> {
  const { scope } = command;
  let done: string;
  let path: string | undefined;

  if ("patterns" in command) {
    const patterns = command.patterns.length > 0 ? command.patterns : ctx.model ? [modelName(ctx.model)] : [];
    if (patterns.length === 0) throw new Error("No model is active. Expected provider/model-id or a pattern.");
    path = await changeRules(pi, ctx, scopes, { ...command, patterns });
    done = `${command.action === "exclude" ? "Excluded" : "Included"} ${patterns.join(", ")}`;
  } else if (command.action === "threshold") {
    const { threshold } = command;
    if (scope === "session") record(pi, { event: "threshold", threshold });
    else path = await updateConfig(ctx, scope, { key: "threshold", value: threshold });
    done = "Set the threshold";
  } else {
    const enabled = command.action === "on";
    if (scope === "session") record(pi, { event: "enabled", enabled });
    else path = await updateConfig(ctx, scope, { key: "enabled", value: enabled });
    // Whatever the scope, `on` also ends a cooldown or an undo's hold.
    if (enabled && scope !== "session") record(pi, { event: "recovered", resume: true });
    done = `Turned auto-compact ${command.action}`;
  }

  return `${done} ${path ? `in ${path}` : "for this session"}.`;
}

/** @returns The path of the file that was written, if one was. */
async function changeRules(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  scopes: Scopes,
  { scope, action, patterns }: Extract<Change, { patterns: string[] }>,
) {
  const known = ctx.modelRegistry.getAll().map(modelName);
  const matching = (pattern: string) => known.filter((model) => matchesModel(pattern, model));
  const listed = (pattern: string) =>
    scopesOf(scopes).some(({ exclude }) => exclude?.some((rule) => samePattern(rule, pattern)));
  const strangers = patterns.filter(
    (pattern) => matching(pattern).length === 0 && (action === "exclude" || !listed(pattern)),
  );
  let path: string | undefined;

  if (scope === "session") {
    for (const pattern of patterns) record(pi, { event: "rule", rule: action === "exclude" ? pattern : `!${pattern}` });
  } else {
    const outranked = scope === "project" ? scopes.layers.filter((layer) => layer.scope === "global") : [];
    path = await updateConfig(ctx, scope, {
      key: "exclude",
      change(rules) {
        const remove = rules.filter((rule) => patterns.some((pattern) => samePattern(rule, pattern)));
        if (action === "exclude") return { remove, add: patterns };
        // Removing the pattern is enough, unless a wider one, or the global file, still excludes what it names.
        const rest = { rules: rules.filter((rule) => !remove.includes(rule)) };
        const excluded = (model: string) => findExclusion({ session: rest, layers: outranked }, model);
        const stillOut = patterns.filter((pattern) => [pattern, ...matching(pattern)].some(excluded));
        return { remove, add: stillOut.map((pattern) => `!${pattern}`) };
      },
    });
  }
  if (strangers.length > 0) notify(ctx, noMatch(strangers), "warning");
  return path;
}
