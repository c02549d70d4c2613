import { buildSession, createSandbox } from "@pi-compact-kit/testkit";
import { UserError } from "../user-error.ts";
import { type Figure, medians, type Plan } from "./figure.ts";
import { PATIENT, READ_NOTE, readGauge, WITH_GAUGE, WITH_NOTE } from "./setup.ts";

const FEW = 30;
const WARM_UP_TURNS = 20;

/** The CPU time of a turn, in a context of a few very small turns and in one of many. Nothing is compacted. */
export async function measureGrowth({ extensions: kit, turns: many, rounds }: Plan): Promise<Figure[]> {
  const timed = rounds * 12;
  await using box = await createSandbox({ ...PATIENT, ...WITH_NOTE, env: WITH_GAUGE });
  const figures: Figure[] = [];
  let target: number | undefined;
  for (const turns of [FEW, many]) {
    const session = buildSession().user("Keep reading the note");
    for (let turn = 0; turn < turns; turn++) session.tool("read", { path: "note.txt" }, "A short note.");
    session.assistant("Done");
    const [pi, ours] = await medians([[], kit], rounds, async (extensions) => {
      let left = WARM_UP_TURNS + timed;
      box.model.onTurn(() => (left-- > 0 ? READ_NOTE : "Done"));
      await box.print("go", { session, extensions });
      // A kit that has compacted sends less, and would only seem quick.
      if (Number(box.model.turns.at(-1)?.inputTokens) < session.tokens)
        throw new UserError("The session was compacted. Use fewer --turns.");
      const cpu = readGauge(box).cpuAtRequests;
      // A mean, since the kit does some of its work only every few turns.
      return { ms: (Number(cpu.at(-1)) - Number(cpu[WARM_UP_TURNS])) / timed };
    });
    const measure = `CPU time of a turn after ${turns.toLocaleString("en-US")} turns`;
    figures.push({ measure, unit: "ms", pi: pi.ms, kit: ours.ms, target });
    target = ours.ms - pi.ms;
  }
  return figures;
}
