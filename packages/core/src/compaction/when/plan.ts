import { PI_MARGIN } from "../../host/models.ts";
import { type Cut, keepNewestTurns } from "../context/cut.ts";
import type { Snapshot } from "../context/snapshot.ts";
import type { WordCount } from "../context/tally.ts";
import { imageBytes, tokensOf } from "../context/turns.ts";
import { FRAME_TOKENS, grownBudget, recordBudget, recordLimit } from "../record/budget.ts";

/** The most that each part of a summary may take. */
export interface Budget {
  narrative: number;
  /** The record's usual size. */
  record: number;
  /** What it may grow to, to hold the user's words. */
  recordMax: number;
}

/** What a compaction now would do. */
export interface Plan {
  /** The index of the first kept turn. It is past the end when even the last turn is too large. */
  cut: number;
  budget: Budget;
  /** False when there is no room to carry the work in hand. */
  keepsTask: boolean;
  /** False when some of what the user typed would be shortened or left out. */
  keepsWords: boolean;
  /** The size of the context afterwards. */
  landing: number;
  frees: number;
}

export interface Aim {
  /** The size at which the next compaction will be due. */
  trigger: number;
  tailTokens: number;
  budget: Budget;
  cut?: Cut;
  /** The provider has refused this context, whatever our figures say. */
  overflow?: boolean;
}

const NARRATIVE_TOKENS = 4000;
/** The narrative and the record together, unless the user sets a size or types a lot. Every request pays for it. */
const SUMMARY_TOKENS = 9600;
/** Room for the words of a usual session, where things stood and the latest steps. */
const ECONOMY_RECORD_TOKENS = 2500;
/** A compaction aims to leave the context at this share of its trigger, or less. */
export const LANDING = 0.6;
/** The least that says what the work is and how to recall the rest. */
const SMALLEST_SUMMARY = 300;
/** A reply that calls a tool. */
const SMALLEST_REPLY = 300;
/** The share of a refused context that is tried next. */
export const AFTER_OVERFLOW = 0.8;
/** About what Pi's own summaries take. */
export const PI_SUMMARY_TOKENS = 2000;
const MOST_BYTES_AFTER_OVERFLOW = 1_000_000;
/** A short message of the work in hand stays in the log too, and a long one leaves its start there. */
const POINTER_TOKENS = 110;
/** About as many turns as the agent takes while one narrative is written. */
export const RECENT_TURNS = 6;

/** A summary takes a bounded share of the window, and of the room that the system prompt leaves in it. */
export function summaryBudget({ window, full, fixedTokens }: Snapshot, recordTokens: number | "auto"): Budget {
  const fifth = Math.max(SMALLEST_SUMMARY / 2, (full - fixedTokens) / 5);
  const narrative = Math.floor(Math.min(NARRATIVE_TOKENS, (window || Infinity) / 12, fifth));
  const rest = recordTokens === "auto" ? SUMMARY_TOKENS - narrative : Infinity;
  const record = Math.floor(Math.min(recordBudget(recordTokens, window), rest, fifth));
  return { narrative, record, recordMax: recordLimit(recordTokens, window) };
}

/** Every request pays for the summary. "economy" saves on the log, which holds fewer facts a token than the narrative. */
export function economyBudget(budget: Budget): Budget {
  return { ...budget, record: Math.min(budget.record, ECONOMY_RECORD_TOKENS) };
}

/** Chooses the cut. Short of room, it gives up the tail first, then the summary, the work in hand and the last turn. */
export function planCompaction(snapshot: Snapshot, aim: Aim): Plan {
  const { turns, fixedTokens, limit } = snapshot;
  const words = wordsBefore(snapshot, keepNewestTurns(turns, aim.tailTokens), true);
  const summary = aim.budget.narrative + recordSize(aim.budget, words);
  const overhead = fixedTokens + summary + tokensOf(snapshot.task);
  const target = isOutOfReach(snapshot, aim.trigger) ? limit : aim.trigger;
  // Where the overhead alone is too large to land, giving up the whole tail would gain little.
  const room = Math.max(target * LANDING - overhead, Math.min(target / 10, limit * 0.9 - overhead));
  let cut = keepNewestTurns(turns, Math.min(aim.tailTokens, room));

  const chosen = tryCut(aim.cut, turns, Math.max(0, Math.min(aim.tailTokens, room)));
  if (chosen !== undefined && turns[chosen] && overhead + tokensOf(turns.slice(chosen)) <= limit * 0.9) cut = chosen;
  // A request can also be too large in bytes.
  const lastWithImages = aim.overflow ? turns.slice(0, -1).findLastIndex((turn) => imageBytes(turn) > 0) : -1;
  if (aim.overflow) cut = Math.max(cut, lastWithImages + 1, keepNewestTurns(turns, tokensOf(turns) / 2));

  // Steering or a report may have followed tool results that the model has not read yet.
  const lastReply = turns.findLastIndex(({ role }) => role === "assistant");
  const hasResults = (turns[lastReply]?.entries.length ?? 0) > 1;
  if (hasResults && fitsFrom(snapshot, lastReply, aim)) cut = Math.min(cut, lastReply);
  else if (!fitsFrom(snapshot, turns.length - 1, aim)) cut = turns.length;
  return (aim.overflow ? planAfterOverflow : planAt)(snapshot, cut, aim.budget);
}

/** Nobody knows how much the provider takes, so this is a guess. */
function planAfterOverflow(snapshot: Snapshot, cut: number, budget: Budget): Plan {
  const { turns, tokens, fixedTokens, summaryTokens } = snapshot;
  const bytes = snapshot.task.reduce((sum, part) => sum + part.imageBytes, 0);
  const task = bytes > MOST_BYTES_AFTER_OVERFLOW ? [] : snapshot.task;
  const kept = fixedTokens + tokensOf(turns.slice(cut));
  // Where most of what was refused has to stay, the summary is no larger than Pi's.
  const lean = kept > tokens / 2 ? kept + tokensOf(task) + PI_SUMMARY_TOKENS : Infinity;
  const full = Math.min(snapshot.full, tokens * AFTER_OVERFLOW, lean);
  const plan = planAt({ ...snapshot, task, full }, cut, budget);
  // With no turn left to cut, a smaller summary still frees something.
  const frees = summaryTokens > 0 ? tokens - plan.landing : plan.frees;
  return { ...plan, frees, keepsTask: plan.keepsTask && task === snapshot.task };
}

/** An author's mistake must not stop the session from being compacted. */
function tryCut(cut: Cut | undefined, ...args: Parameters<Cut>): number | undefined {
  try {
    return cut?.(...args);
  } catch {
    return undefined;
  }
}

/** The model has not read the last turn yet, so it is set aside only if no request could carry it. */
function fitsFrom(snapshot: Snapshot, index: number, { overflow }: Aim): boolean {
  const { turns, fixedTokens, summaryTokens, task, tokens, window, full } = snapshot;
  const last = turns[index];
  // Print mode reads its answer from the context, so a final answer is always kept.
  if (!last || !window || (last.role === "assistant" && last.entries.length === 1 && !overflow)) return true;
  // Output can be read in pages. A prompt is worth eating into Pi's margin for.
  const most = last.role === "user" ? window - SMALLEST_REPLY : Math.max(full, window - PI_MARGIN - SMALLEST_REPLY);
  // A refusal that the window explains needs no guess at a smaller one. Where only the summary can still give way, it goes first.
  const summaryFirst = index === 0 && summaryTokens + tokensOf(task) > PI_SUMMARY_TOKENS / 2;
  const guesses = overflow && last.role !== "user" && tokens <= full && !summaryFirst;
  const room = Math.min(most, guesses ? tokens * AFTER_OVERFLOW : Infinity);
  return tokensOf(turns.slice(index)) <= Math.max(room - fixedTokens - SMALLEST_SUMMARY, window / 10);
}

/** What cutting at this turn would do. */
export function planAt(snapshot: Snapshot, cut: number, wanted: Budget): Plan {
  const { turns, fixedTokens, full, tokens } = snapshot;
  const tail = tokensOf(turns.slice(cut));
  const task = tokensOf(snapshot.task.filter(({ turn }) => turn < cut));
  // A size that no reply has confirmed may be a third too low.
  const most = snapshot.source === "guessed" ? full * 0.75 : full;
  const replacesSummary = task <= wanted.narrative + wanted.record;
  const keepsTask = task === 0 || fixedTokens + task + tail + SMALLEST_SUMMARY <= (replacesSummary ? full : most);
  const kept = fixedTokens + tail + (keepsTask ? task : 0);

  // The work in hand takes some of the log's room, so that a short one does not make the whole any larger.
  const usual = { ...wanted, record: wanted.record - Math.min(keepsTask ? task : 0, wanted.record / 4) };
  const words = wordsBefore(snapshot, cut, keepsTask);
  const room = Math.max(SMALLEST_SUMMARY, full - kept);
  const total = usual.narrative + recordSize(usual, words);
  const share = Math.min(1, room / total);
  const narrative = Math.floor(usual.narrative * share);
  const recordMax = Math.floor(Math.min(usual.recordMax, room - narrative));
  const budget = { narrative, record: Math.floor(usual.record * share), recordMax };
  const keepsWords = words.typed + FRAME_TOKENS <= recordMax;
  // A short history does not fill the budget.
  const history = Math.max(words.typed, snapshot.summaryTokens + tokensOf(turns.slice(0, cut)) / 2);
  const landing = Math.round(kept + Math.min(total * share, history + SMALLEST_SUMMARY));
  return { cut, budget, keepsTask, keepsWords, landing, frees: cut > 0 || !keepsTask ? tokens - landing : 0 };
}

/** The words that the record has to hold: those that are neither in the tail nor, but for a pointer, in the work in hand. */
function wordsBefore({ words, turns, task }: Snapshot, cut: number, keepsTask: boolean): WordCount {
  const tail = turns.slice(cut).flatMap(({ entries }) => entries.map(({ sourceEntry }) => sourceEntry.id));
  const carried = keepsTask ? task.flatMap(({ ids, turn }) => (turn < cut ? ids : [])) : [];
  const without = (key: keyof WordCount, ids: string[], least: number) =>
    ids.reduce((sum, id) => sum + Math.max(0, (words.byEntry.get(id)?.[key] ?? 0) - least), 0);
  const left = (key: keyof WordCount) => words[key] - without(key, tail, 0) - without(key, carried, POINTER_TOKENS);
  return { typed: left("typed"), relayed: left("relayed") };
}

function recordSize({ record, recordMax }: Budget, { typed, relayed }: WordCount): number {
  return Math.min(recordMax, grownBudget(record, typed + relayed));
}

/** The plan for a draft, which also covers what will have left the tail once the context has grown by `growth`. */
export function planAhead(snapshot: Snapshot, plan: Plan, growth: number): Plan {
  const { turns } = snapshot;
  const tail = tokensOf(turns.slice(plan.cut));
  const cut = growth > 0 ? keepNewestTurns(turns, Math.max(tail / 3, tail - growth)) : plan.cut;
  return { ...plan, cut: Math.max(0, Math.min(cut, turns.length - 1)) };
}

/** The plan that uses a draft of the first turns. Undefined when the work has left the draft too far behind. */
export function planWithDraft(snapshot: Snapshot, plan: Plan, aim: Aim, drafted: number): Plan | undefined {
  if (drafted === 0) return undefined;
  // The model has not read a last turn that is set aside, so there is nothing to tell of it.
  if (drafted >= Math.min(plan.cut, snapshot.turns.length - 1)) return plan;
  // Keeping what the draft does not cover is cheaper than writing again.
  const longer = planAt(snapshot, drafted, aim.budget);
  const roomy = longer.landing <= aim.trigger * 0.8 && longer.frees >= plan.frees / 2;
  return !aim.overflow && longer.keepsTask && roomy ? longer : undefined;
}

/** Whether freeing this much is worth a summary and the loss of the provider's prompt cache. */
export function freesEnough(snapshot: Snapshot, { frees }: Plan, trigger: number): boolean {
  // The next compaction would be due at once, so it takes more.
  if (trigger < snapshot.limit && isOutOfReach(snapshot, trigger)) return frees >= Math.min(15_000, trigger / 2);
  return frees >= Math.min(10_000, Math.max(trigger / 10, Math.min(2000, trigger / 4)));
}

/** The system prompt, the tools and the work in hand leave no room to land well under the trigger. */
function isOutOfReach({ fixedTokens, task }: Snapshot, trigger: number): boolean {
  return fixedTokens + tokensOf(task) > trigger * 0.7;
}

/** How much the context is likely to grow while one narrative is written. */
export function recentGrowth({ turns }: Snapshot): number {
  return tokensOf(turns.slice(-RECENT_TURNS));
}

/**
 * The size at which a draft starts. An early draft is wasted if the session ends first. Work goes on past the
 * threshold at little cost, but not past the `ceiling`, which is the limit or a price tier. So that gets the longer lead.
 */
export function draftPoint(snapshot: Snapshot, threshold: number, ceiling = snapshot.limit): number {
  const growth = recentGrowth(snapshot);
  const ahead = (trigger: number, lead: number, least: number, most: number) =>
    trigger * (1 - Math.min(most, Math.max(least, lead / trigger)));
  return Math.min(ahead(threshold, growth, 0.05, 0.15), ahead(ceiling, growth * 2, 0.1, 0.25));
}
