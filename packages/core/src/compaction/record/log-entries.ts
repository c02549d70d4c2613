import { basename } from "node:path";
import { withoutEscapes } from "../../host/user-text.ts";
import { showsCredentials } from "../../secrets/sources.ts";
import { kindOfTool } from "../../transcript/tool-kinds.ts";
import { pathArgument, shortPath } from "./files.ts";
import { argumentText } from "./format.ts";
import type { CallStep, Step } from "./history.ts";

/** A step as the log has it: `label`, `text`, `outcome` and `output`, of which only the two texts are ever cut. */
export interface Entry {
  step: Step;
  units: number;
  label: string;
  text: string;
  outcome: string;
  output: string;
  /** What an edit replaced. Its lines that are still there are not news. */
  replaced?: string;
}

export const UNITS = { call: 1, remark: 2, report: 6 };
/** Only the newest plan counts, and each of its items is work to do. */
const NEWEST_PLAN_UNITS = 36;
const WRITTEN = ["content", "newText", "new_string"];
const REPLACED = ["oldText", "old_string"];
const OUTCOMES = { ok: "", failed: "FAILED ", cancelled: "cancelled ", unknown: "no result" };
const SOURCES = {
  extension: "From an extension",
  template: "Its template",
  briefing: "Model-written briefing",
  branch: "Summary of a branch that was left",
};

/**
 * The steps that the log may show, oldest first. Successful reads and searches are left out, and of identical ones only
 * the newest stays.
 *
 * @param most How many of each size there can be room for. A long session has far more.
 */
export function logEntries(steps: readonly Step[], cwd: string, most: number): Entry[] {
  const entries: Entry[] = [];
  const counts = new Map<number, number>();
  const byText = new Map<string, Entry[]>();
  const newestPlan = steps.findLast(
    (step) => step.kind === "call" && step.outcome === "ok" && kindOfTool(step.tool) === "plan",
  );

  const named = namedReads(steps);

  for (const step of steps.toReversed()) {
    const units = step === newestPlan ? NEWEST_PLAN_UNITS : named.has(step) ? UNITS.report : unitsOf(step);
    const count = counts.get(units) ?? 0;
    if (units === 0 || count >= most) continue;
    const entry = { step, units, ...describe(step, cwd) };
    const alike = byText.get(step.text) ?? [];
    if (
      alike.some(
        ({ label, text, outcome }) => label === entry.label && text === entry.text && outcome === entry.outcome,
      )
    )
      continue;
    byText.set(step.text, [...alike, entry]);
    counts.set(units, count + 1);
    entries.push(entry);
  }
  return entries.reverse();
}

/** The first reading of each file that the user's latest message named. In "implement plan.md", the file is the request. */
function namedReads(steps: readonly Step[]): Set<Step> {
  const reads = new Map<string, Step>();
  let said = "";
  for (const step of steps) {
    if (step.kind === "user") said = step.text;
    if (step.kind !== "call" || step.outcome !== "ok" || kindOfTool(step.tool) !== "read") continue;
    const name = basename(pathArgument(step)?.[1] ?? "");
    if (name.includes(".") && !reads.has(name) && said.includes(name)) reads.set(name, step);
  }
  return new Set(reads.values());
}

/** 0 for a step that is left out, or that has room of its own. */
function unitsOf(step: Step): number {
  if (step.kind === "carried") return step.units;
  if (step.kind === "reply") return step.final ? UNITS.report : UNITS.remark;
  if (step.kind !== "call") return step.kind === "user" || step.source === "relayed" ? 0 : UNITS.report;
  const kind = kindOfTool(step.tool);
  if (step.outcome === "ok" && (kind === "read" || kind === "search")) return 0;
  return kind === "report" ? UNITS.report : UNITS.call;
}

function describe(step: Step, cwd: string): Omit<Entry, "step" | "units"> {
  if (step.kind === "call") return describeCall(step, cwd);
  const speaker = step.kind === "notice" ? SOURCES[step.source as keyof typeof SOURCES] : "Agent";
  return { label: step.kind === "carried" ? "" : `${speaker}: `, text: step.text, outcome: "", output: "" };
}

function describeCall(call: CallStep, cwd: string): Omit<Entry, "step" | "units"> {
  const [pathKey = "", path] = pathArgument(call) ?? [];
  const { command } = call.args;
  const isShell = typeof command === "string" && (call.tool === "bash" || call.tool === "powershell");
  const name = isShell ? "$" : `${call.tool}${path ? ` ${shortPath(path, cwd).slice(-200)}` : ""}`;
  const label = `${call.byUser ? "User ran " : ""}${name} `;
  const given = isShell ? command : argumentText(call.args, [pathKey, ...REPLACED]);
  // The project's folder would fill the start of most commands.
  const text = cwd.length > 1 ? given.replace(`cd ${cwd} && `, "").replaceAll(`${cwd}/`, "./") : given;
  const outcome = ` => ${OUTCOMES[call.outcome]}`;
  if (showsCredentials(call))
    return { label, text: isShell ? text.replace(/\n.*/s, " …") : "", outcome, output: "[not copied]" };
  if (call.outcome === "ok" && kindOfTool(call.tool) === "change") {
    const edits = [call.args, call.args.edits].flat() as (Record<string, unknown> | undefined)[];
    const values = (keys: string[]) => edits.flatMap((edit) => keys.flatMap((key) => edit?.[key] ?? [])).join("\n");
    return { label, text: values(WRITTEN) || text, replaced: values(REPLACED), outcome: "", output: "" };
  }
  return { label, text, outcome, output: withoutEscapes(call.text) || (call.outcome === "ok" ? "no output" : "") };
}
