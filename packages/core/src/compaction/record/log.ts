import { setImmediate } from "node:timers/promises";
import { countTokens } from "../../transcript/text.ts";
import { cut, GAP, idOf, largestFitting, line, type Mask, unmasked, withoutSeenLines } from "./format.ts";
import type { Step } from "./history.ts";
import { type Entry, logEntries, UNITS } from "./log-entries.ts";

/** In characters: a short command and one line of its output. A call that is cut to less says nothing. */
const SMALLEST = 120;
/** A call can be repeated, so it is not copied at length however much room there is. */
const LARGEST_CALL = 1500;
/** What a line costs at the least, in tokens. */
const SHORTEST_LINE = 10;
/** Read beyond the part of a text that is shown, since half a key is not recognized. */
const MASK_MARGIN = 8000;

interface Options {
  cwd: string;
  budgetTokens: number;
  recall: boolean;
  mask: Mask;
}

interface LogLine {
  /** Masked, and without its id. */
  text: string;
  units: number;
  /** As it stands in the record. */
  line: string;
}

/** One line for each step that there is room for, other than the user's words. */
export async function fitLog(steps: readonly Step[], options: Options): Promise<Map<Step, LogLine>> {
  const { cwd, budgetTokens, recall, mask } = options;
  const entries = logEntries(steps, cwd, budgetTokens / SHORTEST_LINE);
  const shorten = (entry: Entry, length: number, screen: Mask): Entry => {
    const [text, output] = [screen(cut(entry.text, length)), screen(cut(entry.output, length))];
    return { ...entry, label: screen(entry.label), text, output };
  };
  const candidates = flatten(entries.map((entry) => shorten(entry, sizeOf(entry, budgetTokens * 4) * 2, unmasked)));
  const originals = new Map(entries.map((entry) => [entry.step, entry]));
  const cost = (entry: Entry, size: number) => countTokens(write(entry, size, recall).line);

  // Masking is slow and changes little, so it is done once the sizes are known.
  const masked = new Map<Step, Entry>();
  for (let room = budgetTokens; ; ) {
    await setImmediate();
    const sizes = new Map(shareOut(candidates, room, cost).map(([{ step }, size]) => [step, size]));
    for (const [step, size] of sizes)
      if (!masked.has(step)) masked.set(step, shorten(originals.get(step) as Entry, size * 2 + MASK_MARGIN, mask));
    const shown = flatten(entries.flatMap(({ step }) => (sizes.has(step) && masked.get(step)) || []));
    const lines = new Map(shown.map((entry) => [entry.step, write(entry, sizes.get(entry.step) ?? 0, recall)]));
    const excess = [...lines.values()].reduce((sum, { line }) => sum + countTokens(line), -budgetTokens);
    if (excess <= 0 || lines.size === 0) return lines;
    room -= excess + SHORTEST_LINE;
  }
}

/** Puts each text on one line. Long output and edits lose the lines that a later one repeats. */
function flatten(entries: Entry[]): Entry[] {
  const seen = new Set<string>();
  const fresh = (text: string) => (text.length > SMALLEST * 2 ? withoutSeenLines(text, seen) : text);
  const flat = entries.toReversed().map((entry) => {
    const { text, output, replaced } = entry;
    const unchanged = new Set(replaced?.split("\n").map((one) => one.trim()));
    const changed = replaced === undefined ? text : fresh(withoutSeenLines(text, unchanged));
    return { ...entry, text: oneLine(changed), output: oneLine(fresh(output)) };
  });
  return flat.reverse();
}

/**
 * Finds the largest unit at which all fit. If that is too small to say anything, the unit stays at the smallest and the
 * oldest calls go, then the oldest remarks. Each kind leaves the lesser ones a third of its room, so that the newest
 * steps of every kind are always there.
 *
 * @returns Each entry that stays, with its size in characters.
 */
function shareOut(entries: Entry[], room: number, cost: (entry: Entry, size: number) => number): [Entry, number][] {
  const sized = (some: Entry[], unit: number) => some.map((one): [Entry, number] => [one, sizeOf(one, unit)]);
  const total = (some: Entry[], unit: number) => some.reduce((sum, one) => sum + cost(one, sizeOf(one, unit)), 0);
  if (total(entries, SMALLEST) <= room) {
    const more = largestFitting(room * 4, (size) => total(entries, SMALLEST + size) <= room);
    return sized(entries, SMALLEST + more);
  }

  const kinds = [
    entries.filter(({ units }) => units >= UNITS.report),
    entries.filter(({ units }) => units === UNITS.remark),
    entries.filter(({ units }) => units === UNITS.call),
  ];
  let left = room;
  return kinds.flatMap((kind, index) => {
    const share = Math.max((left * 2) / 3, left - total(kinds.slice(index + 1).flat(), SMALLEST));
    const count = largestFitting(kind.length, (size) => total(kind.slice(-size), 0) <= share);
    const newest = kind.slice(kind.length - count);
    const unit = largestFitting(SMALLEST, (size) => total(newest, size) <= share);
    left -= total(newest, unit);
    return sized(newest, unit);
  });
}

function sizeOf({ units }: Entry, unit: number): number {
  return units === UNITS.call
    ? Math.min(LARGEST_CALL, Math.max(SMALLEST, unit))
    : Math.max(SMALLEST * UNITS.remark, units * unit);
}

/** A call and its output have half of the size each, and what one leaves goes to the other. */
function write({ step, units, label, text, outcome, output }: Entry, size: number, recall: boolean): LogLine {
  const start = cut(text, Math.max(size / 2, size - output.length));
  const end = cut(output, size - start.length);
  const whole = ((label + start).trimEnd() + outcome + end).trimEnd();
  const isCut = whole.includes(GAP) || (step.kind === "carried" && text.includes("…"));
  return { text: whole, units, line: line(recall && isCut ? `${whole} ${idOf(step)}` : whole) };
}

function oneLine(text: string): string {
  return text.trim().replace(/\s+/g, (space) => (space.includes("\n") ? "¶" : " "));
}
