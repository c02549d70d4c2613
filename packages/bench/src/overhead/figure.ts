import { median } from "../statistics.ts";
import { formatTable } from "../table.ts";

export const MODES = ["terminal", "RPC", "print"] as const;
export type Mode = (typeof MODES)[number];

/** What the parts are run on. */
export interface Plan {
  /** The kit's entry files. */
  extensions: string[];
  modes: Mode[];
  rounds: number;
  entries: number[];
  megabytes: number[];
  tokens: number;
  turns: number;
}

export interface Figure {
  measure: string;
  unit: "ms" | "MB";
  /** Absent where Pi has nothing to compare with. */
  pi?: number;
  kit: number;
  /** The most that the kit may add. */
  target?: number;
}

export async function elapsed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * Takes a sample from each subject in turn, so that a change in the machine's load falls on all alike.
 *
 * @returns For each subject, the median of each field.
 */
export async function medians<const Subjects extends readonly unknown[], Field extends string>(
  subjects: Subjects,
  rounds: number,
  sample: (subject: Subjects[number]) => Promise<Record<Field, number>>,
) {
  const runs = subjects.map((subject) => ({ subject, samples: [] as Record<Field, number>[] }));
  for (let round = 0; round < rounds; round++) {
    for (const { subject, samples } of round % 2 ? runs.toReversed() : runs) samples.push(await sample(subject));
  }
  return runs.map(({ samples }) => {
    const fields = Object.keys(samples[0] ?? {}) as Field[];
    return Object.fromEntries(fields.map((field) => [field, median(samples.map((each) => each[field]))]));
  }) as { [Index in keyof Subjects]: Record<Field, number> };
}

export function figureTable(figures: Figure[]): string {
  const rows = figures.map(({ measure, unit, pi, kit, target }) => {
    const show = (value?: number) =>
      value === undefined ? "" : `${value.toFixed(Math.abs(value) < 100 ? 1 : 0)} ${unit}`;
    const added = kit - (pi ?? 0);
    const verdict = target === undefined ? "" : added <= target ? "met" : "MISSED";
    return [measure, show(pi), show(kit), pi === undefined ? "" : show(added), show(target).replace(".0", ""), verdict];
  });
  return formatTable(["Measure", "Pi", "Kit", "Added", "Target", "Result"], rows);
}
