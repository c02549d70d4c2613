import { setTimeout } from "node:timers/promises";
import { gate, type ModelRequest, type Reply, type RpcEvent } from "@pi-compact-kit/testkit";
import type { Stage } from "./stage.ts";
import { SUMMARY_MS, standIn, summariesIn } from "./stand-in.ts";
import type { Order } from "./wire.ts";

const SHORT_TIMER_MS = 50;
const GIVE_UP_MS = 60_000;

export interface SummaryCall {
  request: ModelRequest;
  startedAt: number;
  /** The earlier summaries that it was written from. */
  sources: number[];
}

export type Clock = ReturnType<typeof createClock>;

/**
 * Recorded time. It moves only while Pi is at rest, from one event to the next, so a replay takes the same course on
 * any machine and CPU time gives a draft no head start. The CPU time of compaction work is kept apart, at face value.
 */
export function createClock({ pi, model, send }: Stage) {
  const summaries: SummaryCall[] = [];
  /** `nextTurn` is the position of the first turn after it. */
  const compactions: { nextTurn: number; tokensBefore: number; summary: string }[] = [];
  let writing: { request: ModelRequest; dueAt: number; finish(): void }[] = [];
  const state = {
    now: 0,
    cpuMs: 0,
    /** CPU time of compaction work that no pause has absorbed yet. */
    busyMs: 0,
    running: false,
    threshold: undefined as number | undefined,
    /** The agent's request, while it awaits its reply. */
    turn: undefined as { request: ModelRequest; answer(reply: Reply): void } | undefined,
  };
  let eventsRead = 0;
  let turnsStarted = 0;
  let compacting = false;

  model.onTurn(
    (request) =>
      new Promise<Reply>((answer) => {
        state.turn = { request, answer };
      }),
  );
  // The stream starts at once, so that a summary that is aborted has its input billed.
  model.onSummary((request) => {
    const { opened, open } = gate();
    writing.push({ request, dueAt: state.now + SUMMARY_MS, finish: open });
    summaries.push({ request, startedAt: state.now, sources: summariesIn(request.text) });
    compacting = true;
    return { text: standIn(summaries.length - 1), holdUntil: opened };
  });

  function observe(event: RpcEvent): void {
    if (event.type === "agent_start" || event.type === "agent_settled") state.running = event.type === "agent_start";
    const entry = event.type === "entry_appended" && event.entry.type === "compaction" && event.entry;
    const made = event.type === "compaction_end" ? event.result : entry;
    if (made) compactions.push({ nextTurn: turnsStarted, tokensBefore: made.tokensBefore, summary: made.summary });
    if (made || event.type === "compaction_start") compacting = true;
  }

  /** Gives an order, and resolves when all that Pi still waits for is in this process's hands. */
  async function settle(order: Omit<Order, "now"> = {}): Promise<void> {
    const deadline = Date.now() + GIVE_UP_MS;
    for (let pending = order; ; pending = {}) {
      const rest = await send({ ...pending, now: state.now });
      writing = writing.filter(({ request }) => !request.aborted);
      if (state.turn?.request.aborted) state.turn = undefined;
      if (rest.requests === model.requests.length && rest.open === writing.length + (state.turn ? 1 : 0)) {
        // Its response follows every event that Pi has written.
        await pi.send({ type: "get_state" });
        pi.events.slice(eventsRead).forEach(observe);
        eventsRead = pi.events.length;
        // Only now, since a request can get here ahead of the events that led to it.
        turnsStarted = model.turns.filter(({ refused }) => !refused).length;
        if (compacting) state.busyMs += rest.cpuMs - state.cpuMs;
        compacting = false;
        Object.assign(state, { cpuMs: rest.cpuMs, threshold: rest.threshold });
        return;
      }
      if (Date.now() > deadline) throw new Error(`Pi did not come to rest: ${JSON.stringify(rest)}`);
      await setTimeout(1);
    }
  }

  /** Pi must know the time before it acts on what happens then. */
  async function moveTo(now: number, absorbs: boolean): Promise<void> {
    if (absorbs) state.busyMs = Math.max(0, state.busyMs - (now - state.now));
    state.now = now;
    await send({ now });
  }

  async function finishSummary(absorbs: boolean): Promise<boolean> {
    const next = writing.shift();
    if (!next) return false;
    await moveTo(next.dueAt, absorbs);
    next.finish();
    compacting = true;
    await settle();
    return true;
  }

  return {
    state,
    summaries,
    compactions,
    settle,

    /** Lets the user, the model or a tool take their recorded time. Summaries finish on the way. */
    async pass(ms: number): Promise<void> {
      const end = state.now + ms;
      while (writing[0] && writing[0].dueAt <= end) await finishSummary(true);
      await moveTo(end, true);
    },

    /** Moves on from summary to summary until `done`. False when none is left to wait for. */
    async waitUntil(done: () => unknown): Promise<boolean> {
      while (!done()) {
        // Pi also looks at rest while a short timer of its own runs, and that must not be taken for a wait.
        await setTimeout(SHORT_TIMER_MS);
        await settle();
        if (!done() && !(await finishSummary(false))) return false;
      }
      return true;
    },
  };
}
