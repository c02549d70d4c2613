import { createSandbox, type Sandbox } from "@pi-compact-kit/testkit";
import { elapsed, type Figure, type Mode, medians, type Plan } from "./figure.ts";
import { PATIENT, readGauge, WITH_GAUGE } from "./setup.ts";

const UNTIL = { terminal: "ready for input", RPC: "first response", print: "exit after one prompt" };

/** A warm start on an empty session, with no extension and with the kit. */
export async function measureStart({ extensions: kitExtensions, modes, rounds }: Plan): Promise<Figure[]> {
  await using box = await createSandbox(PATIENT);
  const sides = [[], kitExtensions] as const;
  // Fills Node's compile cache and Pi's cache of extensions.
  for (const extensions of sides) await startOnce(box, "print", extensions);

  const figures: Figure[] = [];
  for (const mode of modes) {
    const sample = async (extensions: readonly string[]) => ({ ms: await startOnce(box, mode, extensions) });
    const [pi, kit] = await medians(sides, rounds * 3 - 2, sample);
    figures.push({ measure: `Start, ${mode}, to ${UNTIL[mode]}`, unit: "ms", pi: pi.ms, kit: kit.ms, target: 50 });
  }
  return figures;
}

async function startOnce(box: Sandbox, mode: Mode, extensions: readonly string[]): Promise<number> {
  if (mode === "print") {
    return elapsed(async () => {
      const { code, stderr } = await box.print("hello", { extensions });
      if (code !== 0) throw new Error(`Pi exited with code ${code}: ${stderr}`);
    });
  }
  if (mode === "RPC") {
    const start = performance.now();
    await using _pi = await box.rpc({ extensions });
    return performance.now() - start;
  }
  await using terminal = await box.terminal({ extensions, env: WITH_GAUGE });
  terminal.press("C-d");
  await terminal.waitForExit();
  return readGauge(box).titleMs;
}
