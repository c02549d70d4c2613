import { setImmediate } from "node:timers/promises";
import { learnFrom } from "../../secrets/learn.ts";
import { readHistory } from "../../transcript/read.ts";
import { readNotes } from "../../transcript/stored.ts";
import { filesOfCalls } from "./files.ts";
import { askGit } from "./git.ts";
import type { History, Step } from "./history.ts";
import { beyondGit } from "./standing.ts";
import { coveredBy, type Range, readSteps } from "./steps.ts";
import type { RecordOptions } from "./types.ts";

/** Reads all that a record is made from. `called` is what the calls alone say about files. */
export async function collect(range: Range & Pick<RecordOptions, "cwd" | "handedOff" | "mask">) {
  const { branch, cwd } = range;
  const entries = coveredBy(range);
  const items = readHistory(branch);
  // Each stage of a long session takes about as long as the terminal can pause unnoticed.
  await setImmediate();
  const own = readSteps(entries, items);
  const steps = range.handedOff ? handOver(own) : own;
  const asked = askGit(cwd, steps.find(({ at }) => at)?.at);
  await setImmediate();
  const called = filesOfCalls({ entries, items, steps: own }, cwd);
  await setImmediate();
  const [mask, repository] = await Promise.all([range.mask ?? learnFrom(branch, [], items), asked]);
  const reported = [...(repository?.committed ?? []).toReversed(), ...(repository?.uncommitted ?? [])];
  const byPath = new Map([...beyondGit(called.files, repository), ...reported].map((file) => [file.path, file]));
  const history: History = {
    cwd,
    notes: readNotes(branch),
    steps,
    files: [...byPath.values()],
    skills: called.skills,
    branch: repository?.branch,
    commits: repository?.commits.toReversed() ?? [],
  };
  return { history, called, repository, mask };
}

/** Steps as the next session has them. That gets a briefing of its own. */
function handOver(steps: Step[]): Step[] {
  return steps.flatMap((step) => {
    const id = String(step.id).replace(/^(?:p(\d+):)?/, (_prefix, generation = 0) => `p${Number(generation) + 1}:`);
    return step.kind === "notice" && step.source === "briefing" ? [] : { ...step, id, earlier: true };
  });
}
