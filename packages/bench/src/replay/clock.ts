import { setTimeout } from "node:timers/promises";
import type { Answer, RpcEvent } from "@pi-compact-kit/testkit";
import { answerCalls, type TurnCall } from "./calls.ts";
import type { Stage } from "./stage.ts";
import type { Order } from "./wire.ts";

const SHORT_TIMER_MS = 50;
const GIVE_UP_MS = 60_000;

export type Clock = ReturnType<typeof createClock>;

/**
 * Recorded time. It moves only while Pi is at rest, from one event to the next, so a replay takes the same course on
 * any machine and CPU time gives a draft no head start. The CPU time of compaction work is kept apart, at face value.
 */
export function createClock(stage: Stage) {
  const { pi, model, send } = stage;
  /** `nextTurn` is the position of the first turn after it. */
  const compactions: { nextTurn: number; tokensBefore: number; summary: string }[] = [];
  const state = {
    now: 0,
    cpuMs: 0,
    /** CPU time of compaction work that no pause has absorbed yet. */
    busyMs: 0,
    running: false,
    /** What the recording answers to the agent's next request. */
    answer: undefined as Answer | undefined,
    /** The agent's request, while it awaits its reply. */
    turn: undefined as TurnCall | undefined,
  };
  const calls = answerCalls(stage, () => state.answer);
  const read = { events: 0, turns: 0, summaries: 0 };
  const finished = new Set<object>();
  const isOpen = (call: TurnCall | (typeof calls.summaries)[number]) => !finished.has(call) && !call.request.aborted;
  const writing = () => calls.summaries.filter(isOpen).sort((a, b) => a.dueAt - b.dueAt);
  let timerAt = Infinity;
  let compacting = false;

  function observe(event: RpcEvent): void {
    if (event.type === "agent_start" || event.type === "agent_settled") state.running = event.type === "agent_start";
    const entry = event.type === "entry_appended" && event.entry.type === "compaction" && event.entry;
    const made = event.type === "compaction_end" ? event.result : entry;
    if (made) compactions.push({ nextTurn: read.turns, tokensBefore: made.tokensBefore, summary: made.summary });
    if (made || event.type === "compaction_start") compacting = true;
  }

  /** Gives an order, and resolves when all that Pi still waits for is in this process's hands. */
  async function settle(order: Omit<Order, "now"> = {}): Promise<void> {
    const deadline = Date.now() + GIVE_UP_MS;
    for (let pending = order; ; pending = {}) {
      const rest = await send({ ...pending, now: state.now });
      state.turn = calls.turns.slice(-1).find(isOpen);
      if (rest.requests === model.requests.length && rest.open === writing().length + (state.turn ? 1 : 0)) {
        // Its response follows every event that Pi has written.
        await pi.send({ type: "get_state" });
        pi.events.slice(read.events).forEach(observe);
        if (compacting || calls.summaries.length > read.summaries) state.busyMs += rest.cpuMs - state.cpuMs;
        // Only now, since a request can get here ahead of the events that led to it.
        Object.assign(read, { events: pi.events.length, turns: calls.turns.length, summaries: calls.summaries.length });
        compacting = false;
        state.cpuMs = rest.cpuMs;
        timerAt = rest.timerAt ?? Infinity;
        return;
      }
      if (Date.now() > deadline) throw new Error(`Pi did not come to rest: ${JSON.stringify(rest)}`);
      await setTimeout(1);
    }
  }

  function finish(call: { finish(): void } | undefined): Promise<void> {
    if (call) finished.add(call);
    call?.finish();
    return settle();
  }

  /** Moves to the next timer, the end of the next summary or `end`, whichever is first. False when it was `end`. */
  async function advance(end: number, absorbs: boolean): Promise<boolean> {
    const [summary] = writing();
    const now = Math.min(timerAt, summary?.dueAt ?? Infinity, end);
    if (absorbs) state.busyMs = Math.max(0, state.busyMs - (now - state.now));
    state.now = now;
    if (now === timerAt) {
      await settle();
      return true;
    }
    // Pi must know the time before it acts on what happens then.
    await send({ now });
    if (now !== summary?.dueAt) return false;
    compacting = true;
    await finish(summary);
    return true;
  }

  return {
    state,
    calls,
    compactions,
    settle,
    finishTurn: () => finish(state.turn),

    /** Lets the user, the model or a tool take their recorded time. Timers fire and summaries finish on the way. */
    async pass(ms: number): Promise<void> {
      const end = state.now + ms;
      while (await advance(end, true));
    },

    /** Moves on while a summary is being written, until `done`. False when none is left to wait for. */
    async waitUntil(done: () => unknown): Promise<boolean> {
      while (!done()) {
        // Pi also looks at rest while a short timer of its own runs, and that must not be taken for a wait.
        await setTimeout(SHORT_TIMER_MS);
        await settle();
        if (done()) break;
        if (writing().length === 0) return false;
        await advance(Infinity, false);
      }
      return true;
    },
  };
}
