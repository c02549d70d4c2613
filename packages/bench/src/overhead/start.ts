import { createSandbox, type Sandbox } from "@pi-compact-kit/testkit";
import { elapsed, type Figure, type Mode, medians, type Plan } from "./figure.ts";
import { PATIENT, readGauge, WITH_GAUGE } from "./setup.ts";

const UNTIL = { terminal: "ready for input", RPC: "first response", print: "exit with no prompt" };

/** A warm start on an empty session, with no extension and with the kit. */
export async function measureStart({ extensions: kitExtensions, modes, rounds }: Plan): Promise<Figure[]> {
  await using box = await createSandbox(PATIENT);
  const sides = [[], kitExtensions] as const;
  // Fills Node's compile cache and Pi's cache of extensions.
  for (const extensions of sides) await printOnce(box, ["hello"], extensions);

  const figures: Figure[] = [];
  const compare = async (measure: string, run: (extensions: readonly string[]) => Promise<number>, target?: number) => {
    const [pi, kit] = await medians(sides, rounds * 5, async (extensions) => ({ ms: await run(extensions) }));
    figures.push({ measure, unit: "ms", pi: pi.ms, kit: kit.ms, target });
  };
  for (const mode of modes)
    await compare(`Start, ${mode}, to ${UNTIL[mode]}`, (side) => startOnce(box, mode, side), 50);
  // The other modes load the scheduler once Pi is up. Here the first prompt waits for it.
  if (modes.includes("print")) await compare("Start and one prompt, print", (side) => printOnce(box, ["hello"], side));
  return figures;
}

function printOnce(box: Sandbox, prompts: string[], extensions: readonly string[]): Promise<number> {
  return elapsed(async () => {
    const { code, stderr } = await box.print(prompts, { extensions });
    if (code !== 0) throw new Error(`Pi exited with code ${code}: ${stderr}`);
  });
}

async function startOnce(box: Sandbox, mode: Mode, extensions: readonly string[]): Promise<number> {
  if (mode === "print") return printOnce(box, [], extensions);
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
