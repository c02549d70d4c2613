import { EventEmitter, once } from "node:events";
import { createSandbox, gate, type Reply, type Sandbox, type SessionBuilder } from "@pi-compact-kit/testkit";
import { elapsed, type Figure, type Mode, medians, type Plan } from "./figure.ts";
import { count, longSession, PATIENT, READ_NOTE, timeCommand, WITH_NOTE } from "./setup.ts";

const WARM_UP_TURNS = 3;

/** Against the 100K threshold of a 200K window. */
const CONTEXTS = { "far from": 40_000, near: 88_000, past: 104_000 };

/** Takes Pi one turn further. */
type Step = () => Promise<unknown>;

export async function measureTurns(plan: Plan): Promise<Figure[]> {
  const figures: Figure[] = [];
  const size = Math.max(...plan.entries);
  for (const [position, context] of Object.entries(CONTEXTS)) {
    const session = longSession(size, { context });
    for (const mode of plan.modes)
      figures.push(...(await compareTurns(session, mode, `${count(size)}, ${position} the threshold`, plan)));
  }
  return figures;
}

/** Whole turns, with all that Pi does on the kit's account. Both processes are up at once and take turns alternately. */
async function compareTurns(session: SessionBuilder, mode: Mode, setting: string, { extensions, rounds }: Plan) {
  const options = { ...PATIENT, ...WITH_NOTE };
  await using plain = await createSandbox(options);
  await using ours = await createSandbox({ ...options, extensions });
  ours.model.onSummary({ text: "A draft that is never finished", holdUntil: gate().opened });
  const onBoth = <Result>(work: (box: Sandbox, side: 0 | 1) => Promise<Result>) =>
    Promise.all([work(plain, 0), work(ours, 1)]);

  async function compare(kind: string, steps: [Step, Step]): Promise<Figure> {
    const sample = async (step: Step) => ({ ms: await elapsed(step) });
    await medians(steps, WARM_UP_TURNS, sample);
    const [pi, kit] = await medians(steps, rounds * 6, sample);
    // Seen rather than assumed: a kit that has compacted sends less, and would only seem quick.
    const [whole = 0, sent = 0] = [plain, ours].map(({ model }) => model.turns.at(-1)?.inputTokens);
    const drafting = ours.model.summaries.some(({ endedAt }) => !endedAt);
    const state = (sent < whole ? ", compacted" : "") + (drafting ? ", draft in flight" : "");
    return { measure: `${kind}, ${mode}, ${setting}${state}`, unit: "ms", pi: pi.ms, kit: kit.ms };
  }
  const toolTurns = async (start: (box: Sandbox, side: 0 | 1) => Promise<unknown>) =>
    compare("Tool turn", await onBoth((box, side) => toolLoop(box, () => start(box, side))));

  if (mode === "terminal") return [await toolTurns(async (box) => (await box.terminal({ session })).submit("go"))];
  // The loop never ends: the sandbox stops Pi.
  if (mode === "print") return [await toolTurns(async (box) => void box.print("go", { session }).catch(() => {}))];
  const pis = await onBoth((box) => box.rpc({ session }));
  return [
    // From a prompt, through a one-word answer, until the run has settled.
    await compare("Prompt", [() => timeCommand(pis[0], "go"), () => timeCommand(pis[1], "go")]),
    await toolTurns((_box, side) => pis[side].send({ type: "prompt", message: "go" })),
  ];
}

/** Each step goes from the model's reply, through a `read` of a small file, to the next request. */
async function toolLoop(box: Sandbox, start: () => Promise<unknown>): Promise<Step> {
  const arrivals = new EventEmitter();
  const nextRequest = () => once(arrivals, "request", { signal: AbortSignal.timeout(PATIENT.timeoutMs) });
  box.model.onTurn(() => new Promise<Reply>((answer) => arrivals.emit("request", answer)));
  let [[answer]] = await Promise.all([nextRequest(), start()]);
  return async () => {
    const next = nextRequest();
    answer(READ_NOTE);
    [answer] = await next;
  };
}
