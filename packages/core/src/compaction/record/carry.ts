import type { CarriedRecord } from "./carried.ts";
import { collect } from "./collect.ts";
import { fitLog } from "./log.ts";
import type { CarryOptions } from "./types.ts";
import { fitWords, isRelayed, isTyped } from "./words.ts";

/** More than a record shows, so that the new session's own budget decides what is left out. */
const LIMITS = { wordTokens: 20_000, logTokens: 8000, files: 300, skills: 30 };

export async function carry({ maxTokens = 0, ...range }: CarryOptions): Promise<CarriedRecord> {
  const { history, called, mask } = await collect({ ...range, handedOff: true });
  const { steps } = history;
  const room = Math.max(LIMITS.wordTokens, maxTokens);
  const typed = fitWords(steps.filter(isTyped), room, { mask });
  const relayed = fitWords(steps.filter(isRelayed), room - typed.tokens, { mask });
  const lines = await fitLog(steps, { cwd: range.cwd, budgetTokens: LIMITS.logTokens, recall: false, mask });

  return {
    steps: steps.flatMap((step): CarriedRecord["steps"] => {
      const text = (typed.kept.get(step) ?? relayed.kept.get(step))?.text;
      if (text !== undefined && isTyped(step))
        return [{ ...step, text, question: step.question && mask(step.question) }];
      if (text !== undefined && isRelayed(step)) return [{ ...step, text }];
      const line = lines.get(step);
      return line ? [{ kind: "carried", id: step.id, at: step.at, text: line.text, units: line.units }] : [];
    }),
    files: called.files.slice(-LIMITS.files).map((file) => ({ ...file, path: mask(file.path) })),
    skills: called.skills.slice(-LIMITS.skills),
  };
}
