import { errorText } from "@pi-compact-kit/core/host";
import { countTokens } from "@pi-compact-kit/testkit";
import type { Clock } from "./clock.ts";
import { findRereads } from "./edits.ts";
import { CONTINUE, type Script, type Step } from "./script.ts";
import type { Stage } from "./stage.ts";

/** Pi's own tools cut their output at 50 KB, which with their notice stays under this. */
export const HUGE_RESULT_TOKENS = 13_000;

/** One request of the agent. */
export interface Turn {
  /** On the recording's clock, without waits, so the same on every side. */
  at: number;
  tokens: number;
  /** The part of `tokens` that is in huge tool results. */
  hugeTokens: number;
  /** For each blind edit in its reply, the size of what must be read again. */
  rereads: number[];
  /** How long it was held up by a summary being written, in recorded time. */
  waitedMs: number;
  /** And by compaction work in Pi's process, in real CPU time. */
  busyMs: number;
}

export interface Performance {
  turns: Turn[];
  refusals: string[];
  /** Runs that ended before their recorded reply, and had to be prompted again. */
  brokenRuns: number;
  /** The share of the steps that were played. Under 1 when Pi could not go on. */
  played: number;
}

/** Plays the user, the model and the tools, and notes how long Pi keeps each request waiting. */
export async function play({ steps, edits }: Script, { pi }: Stage, clock: Clock): Promise<Performance> {
  const { state } = clock;
  const outcome: Performance = { turns: [], refusals: [], brokenRuns: 0, played: 0 };
  let recordedMs = 0;

  /** The response to a command can wait for a summary. That of a later one shows that Pi has read it. */
  async function command(order: Parameters<typeof pi.send>[0]): Promise<void> {
    pi.send(order, { timeoutMs: Infinity }).catch((error) => outcome.refusals.push(errorText(error)));
    await pi.send({ type: "get_state" });
    await clock.settle();
  }

  /** As in the terminal UI, a prompt that is typed before the run has settled waits for that. */
  async function prompt(message: string): Promise<void> {
    await clock.waitUntil(() => !state.running);
    const refused = outcome.refusals.length;
    await command({ type: "prompt", message });
    if (outcome.refusals.length === refused) return;
    await clock.waitUntil(() => false);
    await command({ type: "prompt", message });
  }

  /** False when Pi makes no request, even after the user has asked again. */
  async function nextTurn(dueAt: number, replyStep: number): Promise<boolean> {
    if (!(await clock.waitUntil(() => state.turn))) {
      outcome.brokenRuns++;
      await prompt(CONTINUE);
      await clock.waitUntil(() => state.turn);
    }
    if (!state.turn) return false;
    const { messages, inputTokens: tokens } = state.turn.request;
    const results = messages.filter(({ role }) => role === "tool").map(({ text }) => countTokens(text));
    const hugeTokens = results.reduce((sum, size) => sum + (size > HUGE_RESULT_TOKENS ? size : 0), 0);
    const rereads = findRereads(
      edits.filter(({ step }) => step === replyStep),
      messages,
    );
    outcome.turns.push({
      at: recordedMs,
      tokens,
      hugeTokens,
      rereads,
      waitedMs: state.now - dueAt,
      busyMs: state.busyMs,
    });
    state.busyMs = 0;
    return true;
  }

  async function act(step: Step): Promise<void> {
    switch (step.kind) {
      case "prompt":
        return prompt(step.text);
      case "steer":
        return command({ type: "steer", message: step.text });
      case "abort":
        return command({ type: "abort" });
      case "note":
        return clock.settle({ note: step.text });
      case "results":
        return clock.settle({ results: step.results });
      case "reply":
        return clock.finishTurn();
    }
  }

  await clock.settle();
  for (const [index, step] of steps.entries()) {
    await clock.pass(step.waitMs);
    recordedMs += step.waitMs;
    const dueAt = state.now;
    const replyStep = steps.findIndex((later, at) => at > index && (later.kind === "reply" || later.kind === "abort"));
    const reply = steps[replyStep];
    state.answer = reply && "answer" in reply ? reply.answer : undefined;
    await act(step);
    if ((step.kind === "prompt" || step.kind === "results") && !(await nextTurn(dueAt, replyStep))) break;
    outcome.played = (index + 1) / steps.length;
  }
  // A draft that the recording ends on is paid for all the same.
  await clock.waitUntil(() => false);
  return outcome;
}
