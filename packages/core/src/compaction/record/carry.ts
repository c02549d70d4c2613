import type { CarriedRecord } from "./carried.ts";
import { collect } from "./collect.ts";
import { fitLog } from "./log.ts";
import type { CarryOptions } from "./types.ts";
import { fitWords, isRelayed, isTyped } from "./words.ts";

/** More than a record shows, so that the new session's own budget decides what is left out. */
const LIMITS = { wordTokens: 20_000, logTokens: 8000, files: 300, skills: 30 };

export async function carry({ maxTokens = 0, ...range }: CarryOptions): Promise<CarriedRecord> {
  const { history, called, mask } = await collect(range);
  // The new session gets a briefing of its own.
  const steps = history.steps.filter((step) => step.kind !== "notice" || step.source !== "briefing");
  const room = Math.max(LIMITS.wordTokens, maxTokens);
  const typed = fitWords(steps.filter(isTyped), room, { mask });
  const relayed = fitWords(steps.filter(isRelayed), room - typed.tokens, { mask });
  const lines = await fitLog(steps, { cwd: range.cwd, budgetTokens: LIMITS.logTokens, recall: false, mask });

  return {
    steps: steps.flatMap((step): CarriedRecord["steps"] => {
      const id = step.id.replace(/^(?:p(\d+):)?/, (_prefix, generation = 0) => `p${Number(generation) + 1}:`);
      const text = (typed.kept.get(step) ?? relayed.kept.get(step))?.text;
      if (text !== undefined && isTyped(step))
        return [{ ...step, id, text, question: step.question && mask(step.question) }];
      if (text !== undefined && isRelayed(step)) return [{ ...step, id, text }];
      const line = lines.get(step);
      return line ? [{ kind: "carried", id, at: step.at, text: line.text, units: line.units }] : [];
    }),
    files: called.files.slice(-LIMITS.files).map((file) => ({ ...file, path: mask(file.path) })),
    skills: called.skills.slice(-LIMITS.skills),
  };
}
