import { posix } from "node:path";
import { countTokens } from "../../transcript/text.ts";
import { largestFitting, line, type Mask, shorten } from "../format.ts";
import type { CallStep, History, Step } from "../history.ts";
import { type Describe, describeCalls, type Surroundings } from "./describe-call.ts";
import { createGist, linesOf } from "./gist.ts";
import { prosePieces } from "./pieces.ts";
import { renderTyped, type Typed } from "./typed.ts";
import { isAnswered, weigh } from "./weights.ts";

export interface Row {
  step: Step;
  /** How many steps it stands for. */
  count: number;
  /** On one line. Empty for a message that `Typed` holds. */
  text: string;
  weight: number;
}

/** A step that would get fewer characters is left out. */
const SMALLEST = 45;
/** Output can be had again, so it stays a gist however much room there is. */
const LARGEST = { look: 400, run: 1500, other: 2000, change: 2500 } as Record<string, number>;
const NOTICES = {
  extension: "From an extension",
  template: "Its template",
  briefing: "Model-written briefing",
  branch: "Summary of an abandoned branch",
};

/** Every step gets room in proportion to its weight. `fit` finds the largest scale at which the log is within a budget. */
export function prepareLog(history: History, typed: Typed, mask: Mask) {
  const groups = fold(history.steps);
  const steps = groups.map((group) => group.at(-1) as Step);
  const weights = weigh(groups);
  const around: Surroundings = { cwd: history.cwd, mask, isRoutine: routineLines(history.steps) };
  const describers: Describe[] = [];
  const createNamer = pathNamer(history.steps);

  const describe = (step: Step, index: number): Describe => {
    if (step.kind === "call") return describeCalls(groups[index] as CallStep[], step, around);
    if (step.kind === "carried") return (size) => shorten(step.text, size + 30);
    if (step.kind === "user") return () => `User, again: ${shorten(mask(step.text.slice(0, 2000)), 40)}`;
    const gist = createGist(() => prosePieces(step.text, isAnswered(steps, index)), mask);
    return (size) => `${step.kind === "reply" ? "Agent" : NOTICES[step.source]}: ${gist(size)}`;
  };

  /** At scale 0 it holds only the user's words. */
  const render = (scale: number, budgetTokens: number, recall: boolean) => {
    const rows: Row[] = [];
    const name = createNamer();
    let text = "";
    let skipped: Step[] = [];
    let earlier = false;
    for (const [index, step] of steps.entries()) {
      const [group, weight, said] = [groups[index] ?? [], weights[index] ?? 0, typed.shown.get(step)];
      const largest = (step.kind === "call" && LARGEST[step.purpose]) || Math.max(SMALLEST, budgetTokens * 1.4);
      const size = Math.min(scale * weight, largest);
      if (!said && (size < SMALLEST || (step.kind === "user" && !typed.repeats.has(step)))) {
        for (const one of group) skipped.push(one);
        continue;
      }
      if (scale > 0) text += gap(skipped, rows.at(-1)?.step.kind === "user" && step.kind === "user", recall);
      if (scale > 0 && earlier !== Boolean(step.earlier))
        text += earlier ? "[This session]\n" : "[Before the handoff]\n";
      earlier = Boolean(step.earlier);
      skipped = [];
      describers[index] ??= describe(step, index);
      const shown = said ? "" : describers[index](size, name);
      rows.push({ step, count: group.length, text: shown, weight });
      text += said
        ? renderTyped(said, step.id)
        : line(recall && isWorthRecalling(step, shown) ? `${shown} #${step.id}` : shown);
      if (text.length > budgetTokens * 4) return undefined;
    }
    if (scale > 0) text += gap(skipped, true, recall);
    return countTokens(text) <= budgetTokens ? { text, rows } : undefined;
  };

  return {
    fit(budgetTokens: number, recall: boolean): { text: string; rows: Row[] } {
      // Steps of 1%, from a scale that shows nothing to one that shows everything.
      const scale = (notch: number) => (notch === 0 ? 0 : 0.02 * 1.01 ** notch);
      const notch = largestFitting(1400, (one) => render(scale(one), budgetTokens, recall) !== undefined);
      return render(scale(notch), budgetTokens, recall) ?? { text: "", rows: [] };
    },
  };
}

/** Reads in a row, edits of one file in a row, and a call that is repeated with the same outcome each become one line. */
function fold(steps: readonly Step[]): Step[][] {
  const groups: Step[][] = [];
  for (const step of steps) {
    const group = groups.at(-1);
    if (group?.[0]?.kind === "call" && step.kind === "call" && areAlike(group[0], step)) group.push(step);
    else groups.push([step]);
  }
  return groups;
}

function areAlike(a: CallStep, b: CallStep): boolean {
  if (a.tool !== b.tool || a.outcome !== b.outcome || a.byUser !== b.byUser) return false;
  if (a.command || b.command) return a.command === b.command;
  if (a.files.length !== 1 || b.files.length !== 1) return false;
  return a.files[0]?.path === b.files[0]?.path ? !("content" in b.args) : a.purpose === "look" && a.outcome === "ok";
}

/** A few routine steps go unmarked, unless the message before them would then seem to have had no response. */
function gap(skipped: readonly Step[], always: boolean, recall: boolean): string {
  const messages = skipped.filter(({ kind }) => kind === "user").length;
  if (skipped.length < (always || messages > 0 ? 1 : 8)) return "";
  const theirs = messages > 0 ? `, ${messages} of them the user's` : "";
  const where = recall && (messages > 0 || skipped.length >= 8) ? ` from #${skipped[0]?.id}` : "";
  return line(`[${skipped.length} ${skipped.length === 1 ? "step" : "steps"}${theirs}${where}]`);
}

function isWorthRecalling(step: Step, shown: string): boolean {
  if (step.kind === "carried") return shown.includes("…");
  if (step.kind === "call" && (step.purpose === "look" || step.purpose === "change")) return false;
  return step.text.length > shown.length + 600 && shown.includes("…");
}

/** Banners and warnings that many outputs share say nothing about any one of them. */
function routineLines(steps: readonly Step[]): (line: string) => boolean {
  const counts = new Map<string, number>();
  const key = (text: string) => text.replace(/\d+(?:\.\d+)? ?m?s\b/g, "");
  const runs = steps.filter((step) => step.kind === "call" && (step.purpose === "run" || step.purpose === "other"));
  for (const { text } of runs.slice(-200)) {
    for (const one of new Set(linesOf(text.slice(0, 2500)).map(key))) counts.set(one, (counts.get(one) ?? 0) + 1);
  }
  return (text) => (counts.get(key(text)) ?? 0) >= 4;
}

/** Writes a path whole the first time, and after that only as much of it as tells it from the others. */
function pathNamer(steps: readonly Step[]): () => (path: string) => string {
  const owners = new Map<string, string | null>();
  const endings = (path: string) => [posix.basename(path), path.split("/").slice(-2).join("/")];
  for (const path of new Set(
    steps.flatMap((step) => (step.kind === "call" ? step.files.map((file) => file.path) : [])),
  )) {
    for (const ending of new Set(endings(path))) owners.set(ending, owners.has(ending) ? null : path);
  }
  return () => {
    const written = new Set<string>();
    return (path) => {
      if (written.has(path)) return endings(path).find((ending) => owners.get(ending) === path) ?? path;
      written.add(path);
      return path;
    };
  };
}
