import { decide } from "../src/compaction/when/decide.ts";
import { FRESH, nextState } from "../src/compaction/when/machine.ts";
import { facts, NOW } from "./facts.ts";

export const AUTO = { setting: "auto", threshold: 100_000, midRun: true };

export const failed = (kind, minutesAgo = 0) => ({
  event: "failed",
  kind,
  cause: "why",
  model: "a/main",
  at: NOW - minutesAgo * 60_000,
});

/** The state of a session that has been prompted, and in which these things have happened since. */
export const stateAfter = (events = []) => [{ event: "prompted" }, ...events].reduce(nextState, FRESH);

/** The decision in two words, such as "wait below". */
export function decided(session, moment, policy = undefined, events = []) {
  const { action, reason } = decide(facts(session), policy, stateAfter(events), moment);
  return `${action} ${reason}`;
}
