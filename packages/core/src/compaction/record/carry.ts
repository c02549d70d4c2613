import type { CarriedRecord, CarryOptions } from "./carried.ts";
import { collectHistory } from "./collect/collect.ts";
import { briefingLines } from "./collect/opening.ts";
import { maskerFor } from "./collect/secrets.ts";
import { prepareLog } from "./log/prepare.ts";
import { fitTyped } from "./log/typed.ts";

/** More than a record shows, so that the new session's own budget decides what is left out. */
const LIMITS = { typedTokens: 20_000, otherTokens: 8000, files: 300, names: 20, commits: 30, skills: 30 };

export async function carry({ branch, cwd, opening }: CarryOptions): Promise<CarriedRecord> {
  const history = collectHistory({ branch, cwd });
  const mask = await maskerFor(history);
  const steps = history.steps.filter((step) => !(opening && step.kind === "notice" && step.source === "briefing"));
  const typed = fitTyped(steps, LIMITS.typedTokens, mask);
  const { rows } = prepareLog({ ...history, steps }, typed, mask).fit(typed.tokens + LIMITS.otherTokens, false);

  const carried: CarriedRecord = {
    steps: rows.map(({ step, text, weight }) => {
      const id = step.id.replace(/^(?:p(\d+):)?/, (_prefix, generation = 0) => `p${Number(generation) + 1}:`);
      if (step.kind === "user") return { kind: "user", id, ...(typed.shown.get(step) ?? { text: step.text }) };
      if (step.kind === "notice" && step.source === "briefing")
        return { ...step, id, text: text.replace(/^.*?: /, "") };
      return { kind: "carried", id, text, weight };
    }),
    files: history.files.slice(-LIMITS.files).map((file) => ({ ...file, names: file.names.slice(0, LIMITS.names) })),
    skills: history.skills.slice(-LIMITS.skills),
    branch: history.branch,
    commits: history.commits.slice(-LIMITS.commits),
    briefingLines: opening ? briefingLines(opening) : [],
  };
  return JSON.parse(JSON.stringify(carried, (_key, value) => (typeof value === "string" ? mask(value) : value)));
}
