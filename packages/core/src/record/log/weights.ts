import { isDocument } from "../collect/definitions.ts";
import type { CallStep, Step } from "../history.ts";
import { likeness } from "./gist.ts";
import { ERROR, isFiller, sentencesOf } from "./pieces.ts";

/** Shown whole, as far as a third of the log allows, before anything else that the user did not type. */
export const ESSENTIAL = 1000;

/**
 * How much room each step deserves beside the others. What cannot be had again by repeating a call weighs most.
 *
 * @param groups Runs of like steps, each of which becomes one line.
 */
export function weigh(groups: readonly Step[][]): number[] {
  const steps = groups.map((group) => group.at(-1) as Step);
  const plan = steps.findLast((step) => step.kind === "call" && holdsList(step));
  const settling = settlingCalls(steps);
  const seen = new Map<string, number>();
  const weights: number[] = [];

  for (let index = steps.length - 1; index >= 0; index--) {
    const step = steps[index] as Step;
    const key = repeatKey(step);
    const later = key ? (seen.get(key) ?? 0) : 0;
    if (key) seen.set(key, later + 1);
    const age = steps.length - 1 - index;
    const recency = (1 + age / 60) ** -0.35 * (1 + 1.5 / (1 + age / 3));

    let weight: number;
    if (step.kind === "reply") weight = replyWeight(step.text, steps, index);
    else if (step.kind === "notice")
      weight = (step.source === "briefing" ? 12 : 3 * bulk(step.text.length)) / (1 + later) ** 2;
    else if (step.kind === "carried") weight = step.weight * 0.7;
    else if (step.kind === "user") weight = 2;
    else {
      weight = callWeight(step, groups[index] as CallStep[]) / (1 + Math.min(later, 8) / 4);
      // A failure must not be shown without the success that followed it.
      if (settling.has(step)) weight = Math.max(weight, 2.2);
      // What was done first about an order shows that it was taken up.
      if (step.purpose === "run" && steps.slice(Math.max(0, index - 2), index).some(isUser)) weight *= 1.3;
    }
    weights[index] = step === plan ? ESSENTIAL : weight * recency;
  }
  return weights;
}

/** Whether the reply at `index` is what a short message of the user's, such as "2" or "yes", responds to. */
export function isAnswered(steps: readonly Step[], index: number): boolean {
  const next = steps[index + 1];
  return (
    next?.kind === "user" &&
    next.text.length <= 60 &&
    /[?？]|^\W{0,4}[1Aa][.)]/m.test(steps[index]?.text.slice(-1500) ?? "")
  );
}

function replyWeight(text: string, steps: readonly Step[], index: number): number {
  const next = steps[index + 1];
  if (isAnswered(steps, index)) return (next?.text.length ?? 0) <= 12 ? 9 : 4 * bulk(text.length);
  if (next?.kind !== "call") return 3 * bulk(text.length);
  const said =
    text.length > 400
      ? text
      : sentencesOf(text.trim())
          .filter((sentence) => !isFiller(sentence))
          .join(" ");
  const early = steps.slice(Math.max(0, index - 3), index).some(isUser) ? 1.3 : 1;
  if (said.length < 12 || (said.length < 70 && said.endsWith(":"))) return 0.3;
  return (said.length < 70 ? 0.9 : 1.8 * bulk(said.length)) * early;
}

function callWeight(call: CallStep, group: readonly CallStep[]): number {
  const { purpose, outcome, text, command = "" } = call;
  if (call.byUser) return 2.5;
  if (purpose === "look") return outcome === "failed" ? 0.25 : command && text.length < 300 ? 0.6 : 0.45;
  if (purpose === "change") {
    if (outcome !== "ok") return 0.3;
    const length = group.reduce((sum, { args }) => sum + sizeOf(args), 0);
    return (
      ("content" in call.args ? 1.8 : 1.1) *
      bulk(length / 2) *
      (call.files.some(({ path }) => isDocument(path)) ? 0.9 : 1)
    );
  }
  if (purpose === "report") return 3 * bulk(text.length) ** 1.5;
  if (purpose === "plan") return holdsList(call) ? 0.3 : 2.5;
  if (outcome === "failed" || (purpose === "run" && ERROR.test(text.slice(-1500)))) return 2.2;
  if (purpose === "other") return 1.1 * bulk(sizeOf(call.args) + Math.min(text.length, 3000) / 4);
  return /\b(?:commit|push|merge|publish|deploy|create)\b/.test(command.slice(0, 500))
    ? 2.2
    : 1.3 * bulk(command.length);
}

/** Longer texts get more room, though far from in proportion. */
function bulk(length: number): number {
  return Math.min(3, Math.max(1, (length / 300) ** 0.45));
}

function sizeOf(value: unknown): number {
  if (typeof value === "string") return value.length;
  return typeof value === "object" ? Object.values(value ?? {}).reduce((sum: number, one) => sum + sizeOf(one), 0) : 0;
}

function holdsList({ purpose, outcome, args, text }: CallStep): boolean {
  if (purpose !== "plan" || outcome === "failed") return false;
  return [text, ...Object.values(args)].some(
    (value) =>
      (Array.isArray(value) ? value : String(value).split("\n")).length > 2 ||
      (Array.isArray(value) && typeof value[0] === "object"),
  );
}

function repeatKey(step: Step): string | undefined {
  if (step.kind === "notice") return likeness(step.text);
  if (step.kind !== "call" || step.purpose === "plan") return undefined;
  return step.command?.slice(0, 300) ?? (step.purpose === "other" ? step.tool + likeness(step.text) : undefined);
}

/** The first commands to succeed after a failure: the next one, and the next with the same line. */
function settlingCalls(steps: readonly Step[]): Set<Step> {
  const settling = new Set<Step>();
  const failing = new Set<string | undefined>();
  let afterFailure = false;
  for (const step of steps) {
    if (step.kind !== "call" || step.purpose !== "run") continue;
    const failed = step.outcome !== "ok" || ERROR.test(step.text.slice(-1500));
    if (failed) failing.add(step.command);
    else if (failing.delete(step.command) || afterFailure) settling.add(step);
    afterFailure = failed;
  }
  return settling;
}

function isUser({ kind }: Step): boolean {
  return kind === "user";
}
