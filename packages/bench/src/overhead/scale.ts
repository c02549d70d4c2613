import { rmSync, statSync } from "node:fs";
import { createSandbox } from "@pi-compact-kit/testkit";
import { elapsed, type Figure, medians, type Plan } from "./figure.ts";
import { longSession, PATIENT, readGauge, recallQueries, timeCommand, WITH_GAUGE } from "./setup.ts";

/** Time and memory over RPC on session files of growing size. */
export async function measureScale({ extensions, megabytes, rounds }: Plan): Promise<Figure[]> {
  const sides = [
    { extensions: [], recall: false },
    { extensions, recall: false },
    { extensions, recall: true },
  ] as const;
  await using box = await createSandbox({ ...PATIENT, env: WITH_GAUGE });
  const bySize: Figure[][] = [];
  for (const wanted of megabytes) {
    const session = longSession(wanted * 200, { tokensPerEntry: 1150 });
    const file = box.addSession(session);
    const [query] = recallQueries(session, 1);

    const [pi, kit, searching] = await medians(sides, Math.ceil(rounds / 2), async ({ extensions, recall }) => {
      const resume = box.addSession(file);
      const start = performance.now();
      const rpc = await box.rpc({ extensions, resume });
      const open = performance.now() - start;
      const prompt = await timeCommand(rpc, "go");
      const compact = await elapsed(() => rpc.send({ type: "compact" }));
      const search = recall ? await timeCommand(rpc, `/recall ${query}`) : 0;
      await rpc.close();
      rmSync(resume);
      return { open, prompt, compact, search, peak: readGauge(box).peakMb };
    });

    const size = `${(statSync(file).size / 1e6).toFixed(1)} MB session`;
    bySize.push([
      { measure: `Open, ${size}`, unit: "ms", pi: pi.open, kit: kit.open },
      { measure: `First prompt, ${size}`, unit: "ms", pi: pi.prompt, kit: kit.prompt },
      { measure: `/compact with an instant model, ${size}`, unit: "ms", pi: pi.compact, kit: kit.compact },
      { measure: `First /recall, ${size}`, unit: "ms", kit: searching.search },
      { measure: `Peak memory, ${size}`, unit: "MB", pi: pi.peak, kit: kit.peak },
      { measure: `Peak memory with /recall, ${size}`, unit: "MB", pi: pi.peak, kit: searching.peak },
    ]);
  }
  return (bySize[0] ?? []).flatMap((_, row) => bySize.flatMap((figures) => figures[row] ?? []));
}
