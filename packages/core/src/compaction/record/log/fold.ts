import { posix } from "node:path";
import { isDocument } from "../collect/definitions.ts";
import type { CallStep, Step } from "../history.ts";
import { substanceOf } from "./prose.ts";

const PLAN_FILE = /(?:^|[/._-])(?:plans?|todos?|specs?|tasks?|issues?|requirements|prd|roadmap)[/._-]/i;

/** Tells whether a call reads or writes a document that sets out the work: a plan, or one that the user named. */
export function briefFinder(steps: readonly Step[]): (call: CallStep) => boolean {
  const said = steps.flatMap(({ kind, text }) => (kind === "user" ? text.slice(0, 2000).split(/[^\w.-]+/) : []));
  const named = new Set(said.map((word) => word.replace(/\.$/, "")));
  return ({ files }) =>
    files.some(({ path }) => isDocument(path) && (PLAN_FILE.test(path) || named.has(posix.basename(path))));
}

/** Reads in a row, edits of one file in a row, and a command repeated with the same result each become one line. */
export function fold(steps: readonly Step[], isBrief: (call: CallStep) => boolean): Step[][] {
  const groups: Step[][] = [];
  const continues = (group: Step[] | undefined, call: CallStep) => {
    const first = group?.[0];
    if (first?.kind !== "call" || first.tool !== call.tool || first.outcome !== call.outcome) return false;
    if (first.command || call.command) return first.command === call.command && first.text === call.text;
    if (first.files.length !== 1 || call.files.length !== 1 || isBrief(first) !== isBrief(call)) return false;
    if (call.purpose === "look") return call.outcome === "ok" && !isBrief(call);
    return first.files[0]?.path === call.files[0]?.path && !("content" in call.args);
  };

  for (const step of steps) {
    if (step.kind === "call") {
      const between = groups.at(-1)?.[0];
      // "Now the next one:" does not end a run.
      if (between?.kind === "reply" && continues(groups.at(-2), step) && !substanceOf(between.text)) groups.pop();
      if (continues(groups.at(-1), step)) {
        groups.at(-1)?.push(step);
        continue;
      }
    }
    groups.push([step]);
  }
  return groups;
}
