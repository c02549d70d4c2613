import type { ModelRequest } from "@pi-compact-kit/testkit";
import { sum } from "../statistics.ts";
import type { Calls } from "./calls.ts";
import { price, type ReplayModel } from "./model.ts";
import type { Turn } from "./play.ts";

/** Where the money goes. Each dollar is in exactly one item. */
export const ITEMS = {
  cacheReads: "Cache reads",
  newWrites: "Writes of new text",
  missWrites: "Writes after a miss",
  compactionWrites: "Writes after a compaction",
  warming: "Warming",
  output: "Output",
  summarizerInput: "Summarizer input",
  summarizerOutput: "Summarizer output",
  unusedDrafts: "Unused drafts",
  blindEdits: "Blind edits",
};

export type Bill = Record<keyof typeof ITEMS | "total", number>;

/** The call that reads a file again. */
const REREAD_CALL_TOKENS = 100;

/** A summary is used when it, or one written from it, was in the context of a turn. */
export function describeSummaries(model: ReplayModel, { turns, summaries }: Calls) {
  const used = new Set(turns.flatMap((turn) => turn.summaries));
  const byIndex = new Map(summaries.map((call) => [call.request.index, call]));
  for (const index of used) for (const source of byIndex.get(index)?.sources ?? []) used.add(source);
  return summaries.map(({ request, dueAt, tokens }) => {
    const { startedAt, endedAt = dueAt, inputTokens, aborted, usage } = request;
    // A provider bills what it wrote before the client hung up, though no usage reports it.
    const outputTokens = aborted ? Math.round((tokens * (endedAt - startedAt)) / (dueAt - startedAt)) : tokens;
    const { total, output } = price(model, { ...usage, output: outputTokens });
    return {
      startedAt,
      inputTokens,
      outputTokens,
      cost: total,
      outputCost: output,
      aborted,
      used: used.has(request.index),
    };
  });
}

export function drawUpBill(model: ReplayModel, calls: Calls, turns: readonly Turn[]): Bill {
  const items = Object.fromEntries(Object.keys(ITEMS).map((item) => [item, 0])) as Omit<Bill, "total">;

  for (const { request, newTokens, miss } of calls.turns) {
    if (!request.usage) continue;
    const { cacheRead, cacheWrite } = request.usage;
    const cost = price(model, request.usage);
    const perToken = (cost.cacheWrite + cost.input) / (cacheWrite || 1);
    const again = Math.max(0, cacheWrite - newTokens);
    // What a cold cache would have had written anyway is no fault of a compaction.
    const missed = Math.min(again, (cacheRead === 0 ? 1 : miss) * (again + cacheRead));
    items.cacheReads += cost.cacheRead;
    items.newWrites += (cacheWrite - again) * perToken;
    items.missWrites += missed * perToken;
    items.compactionWrites += (again - missed) * perToken;
    items.output += cost.output;
  }
  items.warming = billed(model, calls.warmings);

  for (const { used, cost, outputCost } of describeSummaries(model, calls)) {
    items[used ? "summarizerInput" : "unusedDrafts"] += cost - outputCost;
    items[used ? "summarizerOutput" : "unusedDrafts"] += outputCost;
  }
  for (const { tokens, rereads } of turns) {
    for (const reread of rereads)
      items.blindEdits += price(model, { cacheRead: tokens, cacheWrite: reread, output: REREAD_CALL_TOKENS }).total;
  }
  return { total: sum(Object.values(items)), ...items };
}

/** What the server reported for these requests. */
export function billed(model: ReplayModel, requests: readonly ModelRequest[]): number {
  return sum(requests.map(({ usage }) => price(model, usage).total));
}
