import type { CallStep, Step } from "../history.ts";
import { likeness } from "./gist.ts";
import { failuresAndFixes } from "./output.ts";
import { type Focus, substanceOf } from "./prose.ts";

/** The newest plan is shown whole before anything else that the user did not type. */
const ESSENTIAL = 1000;
const FAILURE = 2.4;
/** An agent that works in the background is started and polled before it reports. */
const UNDER_WAY = /^(?:started|launched|spawned)\b|\b(?:running|queued|pending)$/im;
/** A call this many steps back would find no room in any budget. */
const HORIZON = 3000;

/**
 * How much room each step deserves beside the others. What cannot be had again by repeating a call weighs most.
 *
 * @param groups Runs of like steps, each of which becomes one line.
 */
export function weigh(groups: readonly Step[][], isBrief: (call: CallStep) => boolean): number[] {
  const steps = groups.map((group) => group.at(-1) as Step);
  // One tool may hold the plan and another the todo list.
  const lists = new Map(
    steps.flatMap((step, index) => (step.kind === "call" && holdsList(step) ? [[step.tool, index]] : [])),
  );
  const plan = Math.max(-1, ...lists.values());
  const order = steps.findLastIndex(isUser);
  const response = steps.findIndex(
    (step, index) => order >= 0 && index > order && step.kind === "reply" && substanceOf(step.text),
  );
  const troubled = failuresAndFixes(steps);
  const seen = new Map<string, number>();
  const weights = steps.map(() => 0);

  for (let index = steps.length - 1; index >= 0; index--) {
    const step = steps[index] as Step;
    const age = steps.length - 1 - index;
    const lasts = step.kind !== "call" || step.purpose === "report" || step.purpose === "plan";
    if (age > HORIZON && !lasts) continue;
    const key = repeatKey(step);
    // Of steps that are much alike, the newest says the most.
    const later = key ? (seen.get(key) ?? 0) : 0;
    if (key) seen.set(key, later + 1);
    const fading = step.kind === "call" && lasts ? -0.15 : -0.35;
    const recency = (1 + age / 60) ** fading * (1 + 1.5 / (1 + age / 3));

    let weight: number;
    if (step.kind === "reply") weight = replyWeight(step.text, steps, index);
    else if (step.kind === "notice")
      weight = (step.source === "briefing" ? 12 : 3 * bulk(step.text.length)) / (1 + later) ** 2;
    else if (step.kind === "carried") weight = step.weight * 0.7;
    else if (step.kind === "user") weight = 2;
    else {
      const isWhole = step.purpose === "look" ? !step.command && !step.args.offset : "content" in step.args;
      if (isWhole && step.outcome === "ok" && isBrief(step)) weight = briefWeight(step) / (1 + later) ** 2;
      else weight = callWeight(step, groups[index] as CallStep[]) / (1 + Math.min(later, 6) / 2);
      // Without its later updates, the newest list would be out of date.
      if (step.purpose === "plan" && (index > plan || lists.get(step.tool) === index)) weight = 6;
      // A failure must not be shown without the success that followed it.
      if (troubled.has(step)) weight = Math.max(weight, FAILURE);
      // What was done first about an order shows that it was taken up.
      if (step.purpose === "run" && steps.slice(Math.max(0, index - 2), index).some(isUser)) weight *= 1.3;
    }
    // The newest order must not seem to be still waiting.
    if (index === response) weight = Math.max(weight, 5);
    weights[index] = index === plan ? ESSENTIAL : weight * recency;
  }
  return weights;
}

/** A short message such as "2" or "yes" means nothing without the reply before it. */
export function focusOf(steps: readonly Step[], index: number): Focus {
  const next = steps[index + 1];
  if (next?.kind !== "user" || next.text.length > 60 || next.question !== undefined) return "findings";
  if (/(?:^|\s|#)(?:\d|[B-Db-d]|^[Aa]|first|second|third|last)(?:\W|$)/.test(next.text)) return "options";
  return /[?？]/.test(steps[index]?.text.slice(-600) ?? "") ? "question" : "findings";
}

function replyWeight(text: string, steps: readonly Step[], index: number): number {
  const next = steps[index + 1];
  const focus = focusOf(steps, index);
  if (focus !== "findings" && (next?.text.length ?? 0) <= 12) return focus === "options" ? 14 : 7;
  if (next?.kind !== "call") return 5.5 * bulk(text.length);
  const { length } = substanceOf(text);
  // It says what the agent made of the user's message, or that an order has been carried out.
  const early = steps.slice(Math.max(0, index - 4), index).some(isUser) ? 1.6 : 1;
  return length === 0 ? 0.25 : (length < 70 ? 0.95 : 1.9 * bulk(length)) * early;
}

function briefWeight({ purpose, text, args }: CallStep): number {
  return (purpose === "look" ? 2.5 : 4) * bulk(text.length + sizeOf(args));
}

function callWeight(call: CallStep, group: readonly CallStep[]): number {
  const { purpose, outcome, text, command = "" } = call;
  if (call.byUser) return 2.5;
  if (purpose === "look") return outcome === "ok" && command && text.length < 250 ? 0.55 : 0.3;
  if (purpose === "change") {
    if (outcome !== "ok") return 0.3;
    const length = group.reduce((sum, { args }) => sum + sizeOf(args), 0);
    return ("content" in call.args ? 1.9 : 1.2) * bulk(length / 2);
  }
  if (purpose === "report" && UNDER_WAY.test(text.slice(0, 100))) return 0.8;
  if (purpose === "report") return text.length < 300 ? 2 : 8 * bulk(text.length) ** 1.5;
  if (purpose === "plan") return holdsList(call) ? 0 : 2.5;
  if (outcome === "failed" && purpose === "other") return FAILURE;
  if (purpose === "other") return 1.1 * bulk(sizeOf(call.args)) ** 1.5 * bulk(Math.min(text.length, 600));
  return /\b(?:commit|push|merge|publish|deploy|create)\b/.test(command.slice(0, 500))
    ? 2 * bulk(command.length)
    : 1.4 * bulk(command.length / 2 + Math.min(text.length, 600));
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
      (Array.isArray(value) && typeof value[0] !== "string" && typeof value[0] !== "number"),
  );
}

function repeatKey(step: Step): string | undefined {
  if (step.kind === "notice") return likeness(step.text);
  if (step.kind !== "call" || step.purpose === "plan") return undefined;
  if (step.command) return step.command.slice(0, 300) + step.text.slice(-200);
  if (step.purpose === "look") return step.files[0]?.path;
  return step.purpose === "other" ? step.tool + step.text.slice(0, 60) : undefined;
}

function isUser({ kind }: Step): boolean {
  return kind === "user";
}
