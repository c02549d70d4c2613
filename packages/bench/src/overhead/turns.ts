import { EventEmitter, once } from "node:events";
import { createSandbox, gate, type Reply, type Sandbox, type SessionBuilder } from "@pi-compact-kit/testkit";
import { elapsed, type Figure, type Mode, medians, type Plan } from "./figure.ts";
import { count, longSession, PATIENT, timeCommand } from "./setup.ts";

const READ_NOTE = { toolCalls: [{ name: "read", arguments: { path: "note.txt" } }] };
const WARM_UP_TURNS = 3;

/** Against the 100K threshold of a 200K window. */
const CONTEXTS = { "far from": 40_000, near: 88_000, past: 104_000 };

/** Starts Pi on a session and gives the function that takes it one turn further. */
type Stepper = (box: Sandbox, session: SessionBuilder) => Promise<() => Promise<unknown>>;

export async function measureTurns({ extensions, modes, entries, rounds }: Plan): Promise<Figure[]> {
  const kinds = [
    ...modes.map((mode) => [`Tool turn, ${mode}`, toolLoop(mode)] as const),
    ["Prompt, RPC", prompts] as const,
  ];
  const figures: Figure[] = [];
  for (const size of entries) {
    for (const [position, context] of Object.entries(CONTEXTS)) {
      const session = longSession(size, { context });
      for (const [kind, stepper] of kinds) {
        const { state, ...times } = await compareTurns(session, stepper, extensions, rounds * 6);
        const measure = `${kind}, ${count(size)}, ${position} the threshold${state}`;
        figures.push({ measure, unit: "ms", ...times });
      }
    }
  }
  return figures;
}

/** Whole turns, with all that Pi does on the kit's account. Both processes are up at once and take turns alternately. */
async function compareTurns(session: SessionBuilder, stepper: Stepper, extensions: string[], turns: number) {
  const options = { ...PATIENT, projectFiles: { "note.txt": "A short note.\n" } };
  await using plain = await createSandbox(options);
  await using ours = await createSandbox({ ...options, extensions });
  ours.model.onSummary({ text: "A draft that is never finished", holdUntil: gate().opened });
  const steps = await Promise.all([stepper(plain, session), stepper(ours, session)]);
  const sample = async (step: () => Promise<unknown>) => ({ ms: await elapsed(step) });
  await medians(steps, WARM_UP_TURNS, sample);
  const [pi, kit] = await medians(steps, turns, sample);

  // Seen rather than assumed: a kit that has compacted sends less, and would only seem quick.
  const [whole = 0, sent = 0] = [plain, ours].map(({ model }) => model.turns.at(-1)?.inputTokens);
  const drafting = ours.model.summaries.some(({ endedAt }) => !endedAt);
  return { pi: pi.ms, kit: kit.ms, state: (sent < whole ? ", compacted" : "") + (drafting ? ", draft in flight" : "") };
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
