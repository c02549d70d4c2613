import { EventEmitter, once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createSandbox, type Reply, type Sandbox, type SessionBuilder } from "@pi-compact-kit/testkit";
import { median } from "../statistics.ts";
import { elapsed, type Figure, type Mode, medians, type Plan } from "./figure.ts";
import { count, longSession, PATIENT, timeCommand } from "./setup.ts";

const TIMED_KIT = fileURLToPath(new URL("./timed-kit.ts", import.meta.url));
const READ_NOTE = { toolCalls: [{ name: "read", arguments: { path: "note.txt" } }] };
const WARM_UP_TURNS = 3;

/** Against the 100K threshold of a 200K window. Near it the kit listens to `turn_end`, where Pi builds previews. */
const CONTEXTS = { "far from": 40_000, near: 88_000 };

/** Starts Pi on a session and gives the function that takes it one turn further. */
type Stepper = (box: Sandbox, session: SessionBuilder) => Promise<() => Promise<unknown>>;

export async function measureTurns({ modes, entries, rounds }: Plan): Promise<Figure[]> {
  const kinds = [
    ...modes.map((mode) => [`Tool turn, ${mode}`, toolLoop(mode)] as const),
    ["Prompt, RPC", prompts] as const,
  ];
  const figures: Figure[] = [];
  for (const size of entries) {
    for (const [position, context] of Object.entries(CONTEXTS)) {
      const session = longSession(size, { context });
      for (const [kind, stepper] of kinds) {
        const { pi, kit, own } = await compareTurns(session, stepper, rounds * 6);
        figures.push(
          { measure: `${kind}, ${count(size)}, ${position} the threshold`, unit: "ms", pi, kit },
          { measure: "… of which in the kit's handlers", unit: "ms", kit: own, target: size <= 2000 ? 5 : 15 },
        );
      }
    }
  }
  return figures;
}

/** Both processes are up at once and take turns alternately. */
async function compareTurns(session: SessionBuilder, stepper: Stepper, turns: number) {
  const options = { ...PATIENT, projectFiles: { "note.txt": "A short note.\n" } };
  await using plain = await createSandbox(options);
  await using ours = await createSandbox({ ...options, extensions: [TIMED_KIT] });
  const steps = await Promise.all([stepper(plain, session), stepper(ours, session)]);
  const sample = async (step: () => Promise<unknown>) => ({ ms: await elapsed(step) });
  await medians(steps, WARM_UP_TURNS, sample);
  const [pi, kit] = await medians(steps, turns, sample);
  const own = readFileSync(join(ours.cwd, "own-time.log"), "utf8").trim().split("\n").slice(-turns);
  return { pi: pi.ms, kit: kit.ms, own: median(own.map(Number)) };
}

/** From the model's reply, through a `read` of a small file, to the next request. */
function toolLoop(mode: Mode): Stepper {
  return async (box, session) => {
    const arrivals = new EventEmitter();
    const nextRequest = () => once(arrivals, "request", { signal: AbortSignal.timeout(PATIENT.timeoutMs) });
    box.model.onTurn(() => new Promise<Reply>((answer) => arrivals.emit("request", answer)));
    const first = nextRequest();
    if (mode === "terminal") (await box.terminal({ session })).submit("go");
    else if (mode === "RPC") await (await box.rpc({ session })).send({ type: "prompt", message: "go" });
    // The loop never ends: the sandbox stops Pi.
    else box.print("go", { session }).catch(() => {});

    let [answer] = await first;
    return async () => {
      const next = nextRequest();
      answer(READ_NOTE);
      [answer] = await next;
    };
  };
}

/** From a prompt, through a one-word answer, until the run has settled. */
const prompts: Stepper = async (box, session) => {
  const pi = await box.rpc({ session });
  return () => timeCommand(pi, "go");
};
