import { countTokens } from "../../../transcript/text.ts";
import { largestFitting, line, type Mask, shorten } from "../format.ts";
import type { CallStep, History, Step } from "../history.ts";
import { type Describe, describeCalls, type Surroundings } from "./describe-call.ts";
import { briefFinder, fold } from "./fold.ts";
import { type Gap, markGap, widen } from "./gaps.ts";
import { createGist } from "./gist.ts";
import { routineLines, showsError } from "./output.ts";
import { pathNamer, withAlias } from "./paths.ts";
import { prosePieces } from "./prose.ts";
import { renderTyped, type Typed } from "./typed.ts";
import { focusOf, weigh } from "./weights.ts";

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
const LARGEST: Record<string, number> = { look: 400, run: 1500, other: 3000, change: 3000 };
const NOTICES = {
  extension: "From an extension",
  template: "Its template",
  briefing: "Model-written briefing",
  branch: "Summary of an abandoned branch",
};

/**
 * Every step gets room in proportion to its weight. `fit` finds the largest scale at which the log is within a budget.
 *
 * @param folder Written as an alias, which the caller explains.
 */
export function prepareLog(history: History, typed: Typed, mask: Mask, folder?: string) {
  const isBrief = briefFinder(history.steps);
  const groups = fold(history.steps, isBrief);
  const steps = groups.map((group) => group.at(-1) as Step);
  const weights = weigh(groups, isBrief);
  const limits = steps.map((step) => (step.kind === "call" && !isBrief(step) && LARGEST[step.purpose]) || Infinity);
  const around: Surroundings = { cwd: history.cwd, mask, isRoutine: routineLines(history.steps) };
  const describers = new Array<Describe | undefined>(steps.length);
  const messages = steps.map((step) => typed.shown.get(step));
  const createNamer = pathNamer(history.steps);

  const describe = (step: Step, index: number): Describe => {
    if (step.kind === "call") return describeCalls(groups[index] as CallStep[], step, around);
    if (step.kind === "carried") return (size) => shorten(step.text, size + 30);
    if (step.kind === "user") return () => `User, again: ${shorten(mask(step.text.slice(0, 2000)), 40)}`;
    const gist = createGist(() => prosePieces(step.text, focusOf(steps, index)), mask);
    return (size) => `${step.kind === "reply" ? "Agent" : NOTICES[step.source]}: ${gist(size)}`;
  };

  /** At scale 0 it holds only the user's words. */
  const render = (scale: number, budgetTokens: number, recall: boolean) => {
    const rows: Row[] = [];
    const name = createNamer();
    let text = "";
    let gap: Gap = { steps: 0, messages: 0 };
    const gapTokens = scale > 0 ? ((budgetTokens - typed.tokens) * 0.35) / typed.shown.size : 0;
    let earlier = false;
    for (let index = 0; index < steps.length; index++) {
      const step = steps[index] as Step;
      const group = groups[index] as Step[];
      const weight = weights[index] as number;
      const said = messages[index];
      const share = step.kind === "call" && step.purpose === "plan" ? 0.6 : 0.35;
      const size = Math.min(scale * weight, limits[index] ?? 0, Math.max(SMALLEST, budgetTokens * 4 * share));
      if (!said && (size < SMALLEST || (step.kind === "user" && !typed.repeats.has(step)))) {
        widen(gap, group);
        continue;
      }
      text += markGap(gap, rows.at(-1)?.step.kind === "user" && step.kind === "user", gapTokens, recall);
      if (scale > 0 && earlier !== Boolean(step.earlier))
        text += earlier ? "[This session]\n" : "[Before the handoff]\n";
      earlier = Boolean(step.earlier);
      gap = { steps: 0, messages: 0 };
      const write = describers[index] ?? (said ? () => "" : describe(step, index));
      describers[index] = write;
      const shown = withAlias(write(size, name), folder);
      rows.push({ step, count: group.length, text: shown, weight });
      text += said
        ? renderTyped(said, recall ? step.id : undefined)
        : line(recall && isWorthRecalling(step, shown) ? `${shown} #${step.id}` : shown);
      if (text.length > budgetTokens * 4) return undefined;
    }
    if (scale > 0) text += markGap(gap, true, Math.max(3, gapTokens), recall);
    return countTokens(text) <= budgetTokens ? { text, rows } : undefined;
  };

  return {
    fit(budgetTokens: number, recall: boolean): { text: string; rows: Row[] } {
      // Notches of 1%, from a scale that shows nothing to one that shows everything.
      const scale = (notch: number) => (notch === 0 ? 0 : 0.02 * 1.01 ** notch);
      const notch = largestFitting(1400, (one) => render(scale(one), budgetTokens, recall) !== undefined);
      return render(scale(notch), budgetTokens, recall) ?? { text: "", rows: [] };
    },
  };
}

function isWorthRecalling(step: Step, shown: string): boolean {
  if (step.kind === "carried") return shown.includes("…");
  if (step.kind === "call" && (step.purpose === "look" || step.purpose === "change")) return false;
  const isRoutine = step.kind === "call" && step.purpose === "run" && step.outcome === "ok" && !showsError(step.text);
  return step.text.length > shown.length + (isRoutine ? 2000 : 500) && shown.includes("…");
}
