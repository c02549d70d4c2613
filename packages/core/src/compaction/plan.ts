import { chooseCut } from "../context/cut.ts";
import { estimateEntries } from "../context/size.ts";
import { isOutOfReach, worthFreeing } from "../context/worth.ts";
import { draftPoint } from "./lead.ts";
import type { Situation } from "./situation.ts";

/** A compaction aims to leave the context at this share of its trigger, or less. */
const LANDING = 0.6;
/** A draft that would leave more than this share is extended first. */
const WORST_LANDING = 0.8;
/** At this share of the limit, there is room for another turn. */
const CLEAR_OF_LIMIT = 0.9;
/** About as many entries as the agent adds while one narrative is written. */
const RECENT_ENTRIES = 12;

/** Whether a compaction is close enough to draft for. */
export function isDraftDue(situation: Situation): boolean {
  const { tokens, entries, scale } = situation;
  if (!situation.drafting || !situation.enabled) return false;
  if (!situation.interactive) return tokens > situation.ceiling;
  return tokens > draftPoint(situation, estimateEntries(entries.slice(-RECENT_ENTRIES)) * scale);
}

/**
 * Where to cut. The tail is Pi's, shrunk where that would not land well under the trigger.
 *
 * @param when "ahead" leaves room for the tail to grow until the trigger is reached.
 */
export function planCut(situation: Situation, when: "now" | "ahead" | "overflow") {
  const { entries, scale, tokens, keepTokens } = situation;
  const trigger = triggerOf(situation);
  const room = (size: number) => (size - overheadOf(situation)) / scale;
  const target = targetOf(situation);
  // When the summary alone is too large to land, giving up the whole tail would gain little.
  const floor = Math.min(target / 10 / scale, room(situation.limit * CLEAR_OF_LIMIT));
  let fit = Math.max(room(target * LANDING), floor);
  if (when === "overflow") fit = Math.min(fit, overflowTail(situation));
  const growth = when === "ahead" ? Math.max(0, trigger - tokens) / scale : 0;
  // Print mode reads its answer from the context, so a final answer is always kept.
  const answered = entries.findLast(({ messages }) => messages.length > 0)?.messages[0]?.role === "assistant";
  const max = answered && when !== "overflow" ? Infinity : Math.max(room(situation.limit), situation.window / 10);
  return chooseCut(entries, { keep: keepTokens - growth, fit: fit - growth, max });
}

export function isWorthIt(situation: Situation, freedTokens: number): boolean {
  return worthFreeing(freedTokens * situation.gainScale, triggerOf(situation));
}

/** A ceiling that is out of reach counts only once there is much to free. */
export function withUsefulCeiling(situation: Situation): Situation {
  const { ceiling, gainScale } = situation;
  if (!isOutOfReach(ceiling, situation)) return situation;
  const useful = worthFreeing(planCut(situation, "now").freedTokens * gainScale, ceiling, situation);
  return useful ? situation : { ...situation, ceiling: Infinity };
}

/**
 * Whether a draft that covers the entries before `cutIndex` leaves so much behind that it must be extended first.
 *
 * @param waiting The session is held up at the limit. Any draft that lets it go on is then good enough, and the next
 * one catches up in the background.
 */
export function isBehind(situation: Situation, cutIndex: number, waiting = false): boolean {
  const tail = estimateEntries(situation.entries.slice(cutIndex));
  const worst = waiting ? situation.limit * CLEAR_OF_LIMIT : targetOf(situation) * WORST_LANDING;
  if (overheadOf(situation) + tail * situation.scale <= worst) return false;
  return isWorthIt(situation, tail - planCut(situation, "now").tailTokens);
}

/** Whether a cut frees as much as an overflow calls for. */
export function answersOverflow(situation: Situation, cutIndex: number): boolean {
  return estimateEntries(situation.entries.slice(cutIndex)) <= overflowTail(situation);
}

/** The provider has refused this context, whatever our figures say, so at most half of it is kept. */
function overflowTail({ entries }: Situation): number {
  return estimateEntries(entries) / 2;
}

function triggerOf({ ceiling, limit }: Situation): number {
  return Math.min(ceiling, limit);
}

/** What the tail is sized to land under. */
function targetOf(situation: Situation): number {
  return isOutOfReach(situation.ceiling, situation) ? situation.limit : triggerOf(situation);
}

function overheadOf({ fixedTokens, recordTokens, narrativeTokens }: Situation): number {
  return fixedTokens + recordTokens + narrativeTokens;
}
