import { join } from "node:path";
import { createSandbox, type Sandbox, type SessionBuilder } from "@pi-compact-kit/testkit";
import { type Figure, medians, type Plan } from "./figure.ts";
import { count, longSession, PATIENT, readGauge, timeCommand, WITH_GAUGE } from "./setup.ts";

const LAST_REPLY = "That is all for now";
const LEGEND = "System prompt";

/** Each round is a new process, so the time includes loading the screen's code. An older kit has no `/context`. */
export async function measureContext({ extensions, modes, entries, rounds }: Plan): Promise<Figure[]> {
  if (!extensions.some((entry) => entry.includes(join("examples", "context", "src")))) return [];
  await using box = await createSandbox({ ...PATIENT, extensions });
  const figures: Figure[] = [];
  for (const size of entries) {
    const session = longSession(size).user("Anything else?").assistant(LAST_REPLY);
    for (const mode of modes.filter((mode) => mode !== "print")) {
      const [{ ms }] = await medians([mode], rounds, async () => ({
        ms: await (mode === "RPC" ? untilAnswer : untilFrame)(box, session),
      }));
      const measure = `/context to its ${mode === "RPC" ? "answer" : "first frame"}, ${mode}, ${count(size)}`;
      figures.push({ measure, unit: "ms", kit: ms, target: 200 });
    }
  }
  return figures;
}

async function untilAnswer(box: Sandbox, session: SessionBuilder): Promise<number> {
  await using pi = await box.rpc({ session });
  return await timeCommand(pi, "/context");
}

/** Pi itself notes when it drew the frame, since watching the screen would add the delay of polling. */
async function untilFrame(box: Sandbox, session: SessionBuilder): Promise<number> {
  await using terminal = await box.terminal({ session, env: { ...WITH_GAUGE, GAUGE_TEXT: LEGEND } });
  await terminal.waitFor(LAST_REPLY);
  const typedAt = Date.now();
  terminal.submit("/context");
  await terminal.waitFor(LEGEND);
  terminal.press("Escape", "C-d");
  await terminal.waitForExit();
  return readGauge(box).drawnAt - typedAt;
}
