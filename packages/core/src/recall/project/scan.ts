import { isWordOnly } from "../locate.ts";
import type { Query } from "../query.ts";
import { brevity, type Frequencies, rarity } from "../rank.ts";
import { createMatcher, type OnMatch } from "./matcher.ts";
import type { ProjectSession } from "./sessions.ts";

/** A line of a session file. */
export interface Place {
  session: ProjectSession;
  line: number;
  offset: number;
  length: number;
}

/** Lines whose bytes hold some of the query, in the same words. The match may lie in a part that is withheld. */
export interface Lead {
  /** Newest first. */
  places: [Place, ...Place[]];
  /** A bit for each of the query's terms that the line holds, and for each that its best passage holds. */
  terms: number;
  close: number;
  /** 3 for the whole query, 2 for that inside a longer word, 1 for all that was quoted. */
  tier: number;
  score: number;
}

/** How many leads are kept, so that memory does not grow with the project. */
export const KEPT = 500;
const MAX_QUOTED = 8;
/** Matches within this many bytes count as one passage, which is also what tells one lead from another. */
const PASSAGE = 300;
/** A line is mostly bookkeeping up to this size, so that among shorter ones the newest wins. */
const SHORT_LINE = 2000;
const NEWLINE = 10;
const TEXT_END = /(?<!\\)"/;

/** Collects the lines that best match a query from blocks of session files, by their bytes alone. */
export function createScan(query: Query) {
  const count = query.terms.length;
  const quoted = query.required.slice(0, MAX_QUOTED);
  const texts = [...query.terms.map(({ text }) => text), ...quoted, query.phrase];
  const match = createMatcher(texts);
  const wordOnly = texts.map(isWordOnly);
  const allQuoted = (1 << quoted.length) - 1;

  const frequencies: Frequencies = { entries: 0, holders: query.terms.map(() => 0) };
  let weights = query.terms.map(({ weight }) => weight);
  let weighedAt = 100;
  let leads = new Map<string, Lead>();
  let worst: Lead | undefined;

  // Of the line in hand.
  const lastAt = new Int32Array(count);
  let [terms, close, closeWeight, quotes, tier, center] = [0, 0, 0, 0, 0, 0];

  const onMatch: OnMatch = (text, at, whole) => {
    if (wordOnly[text] && !whole) return;
    if (text >= count) {
      if (text < texts.length - 1) quotes |= 1 << (text - count);
      const reached = text === texts.length - 1 ? (whole ? 3 : 2) : Number(quotes === allQuoted);
      if (reached > tier) [tier, center] = [reached, at];
      return;
    }
    terms |= 1 << text;
    lastAt[text] = at;
    if (terms === close) return;
    let near = 0;
    for (let term = 0; term < count; term++) {
      if (terms & (1 << term) && at - (lastAt[term] as number) <= PASSAGE) near |= 1 << term;
    }
    const weight = weightOf(near);
    if (weight <= closeWeight) return;
    close = near;
    closeWeight = weight;
    if (tier === 0) center = at;
  };

  function weightOf(bits: number): number {
    let sum = 0;
    for (let rest = bits; rest !== 0; rest &= rest - 1) sum += weights[31 - Math.clz32(rest & -rest)] as number;
    return sum;
  }

  /** As `rank` will score the entry. */
  function scoreOf(tier: number, terms: number, close: number, length: number): number {
    const relevance = tier > 1 ? 1 : (weightOf(terms) * weightOf(close)) ** 2;
    return relevance * brevity(Math.max(SHORT_LINE, length));
  }

  /** Which terms are rare shows only as the scan goes on. */
  function reweigh(): [string, Lead][] {
    const { entries, holders } = frequencies;
    weighedAt = entries;
    weights = query.terms.map(({ weight }, term) => weight * rarity(holders[term] || 1, entries));
    for (const lead of leads.values()) {
      lead.score = scoreOf(lead.tier, lead.terms, lead.close, lead.places[0].length);
    }
    const best = [...leads].sort(([, a], [, b]) => bestFirst(a, b)).slice(0, KEPT);
    leads = new Map(best);
    worst = best[KEPT - 1]?.[1];
    return best;
  }

  function keep(block: Buffer, start: number, place: Place): void {
    const lead: Lead = { places: [place], terms, close, tier, score: scoreOf(tier, terms, close, place.length) };
    if (worst && bestFirst(lead, worst) > 0) return;
    // Without the ids and times around the text, which differ from copy to copy.
    const before = block.toString("latin1", Math.max(start, center - PASSAGE), center);
    const after = block.toString("latin1", center, Math.min(start + place.length, center + PASSAGE));
    const key = `${terms} ${place.length >> 4} ${before.slice(before.lastIndexOf('":"') + 1)}${after.split(TEXT_END, 1)}`;
    const same = leads.get(key);
    if (same) same.places.push(place);
    else leads.set(key, lead);
  }

  return {
    frequencies,
    /** Every lead is as good as one can be, so an older session has nothing to add. */
    isFull: () => worst?.tier === 3 && worst.score >= brevity(SHORT_LINE),
    /** Best first. */
    leads(): Lead[] {
      for (const { places } of leads.values()) places.sort(newestFirst);
      return reweigh().map(([, lead]) => lead);
    },

    /** @param position Where in the file the block starts. It is moved on to the block's end. */
    read(session: ProjectSession, block: Buffer, position: { line: number; offset: number }): void {
      for (let start = 0, end = 0; start < block.length; start = end) {
        end = block.indexOf(NEWLINE, start) + 1 || block.length;
        position.line++;
        frequencies.entries++;
        terms = close = closeWeight = quotes = tier = 0;
        match(block, start, end, onMatch);
        if (terms === 0 && tier === 0) continue;
        for (let term = 0; term < count; term++) (frequencies.holders[term] as number) += (terms >> term) & 1;
        keep(block, start, { session, line: position.line, offset: position.offset + start, length: end - start });
      }
      position.offset += block.length;
      if (leads.size >= 2 * KEPT || frequencies.entries >= 2 * weighedAt) reweigh();
    },
  };
}

function bestFirst(a: Lead, b: Lead): number {
  return b.tier - a.tier || b.score - a.score || newestFirst(a.places[0], b.places[0]);
}

function newestFirst(a: Place, b: Place): number {
  return a.session === b.session ? b.line - a.line : b.session.modified.getTime() - a.session.modified.getTime();
}
