import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { formatTokens } from "@pi-compact-kit/core/host";
import { createSandbox, generateSession, type Sandbox, type SessionBuilder } from "@pi-compact-kit/testkit";
import { elapsed, type Figure, type Mode, medians, type Plan } from "./figure.ts";
import { count, longSession, PATIENT, readGauge, recallQueries, timeCommand, WITH_GAUGE } from "./setup.ts";

const STOPWATCH = fileURLToPath(new URL("./stopwatch.ts", import.meta.url));
const LAST_REPLY = "That is all for now";
/** Pi draws at most every few milliseconds, and the next command must not pay for the last one's frames. */
const SETTLE_MS = 150;
/** After it has first drawn a session, Pi loads more of itself and draws again. Nobody types a command that soon. */
const REDRAW_MS = 500;

interface Step {
  name: string;
  typed: string;
  /** The terminal draws this when the step is done, and has not drawn it before. */
  shows: string;
  /** It opens a screen, which has to be closed. */
  opens?: true;
  target?: number;
}

/** In one process and in this order, so the first use of each includes loading its code. */
function stepsFor(session: SessionBuilder): Step[] {
  const [first, later] = recallQueries(session, 2);
  const step = (typed: string, shows: string, more?: Partial<Step>) => ({ name: typed, typed, shows, ...more });
  return [
    step("/auto-compact", "So far:"),
    step("/context", "System prompt", { opens: true, target: 200 }),
    step("/status Deployed", "INFO", { name: "/status" }),
    step("/keep Use pnpm", "Pinned note", { name: "/keep" }),
    step(`/recall ${first}`, "enter open", { name: "First /recall", opens: true, target: 2000 }),
    step(`/recall ${later}`, "enter open", { name: "Later /recall", opens: true, target: 50 }),
    step(`/recall --project ${first}`, "enter open", { name: "/recall --project", opens: true }),
    step("go", "Went on", { name: "A prompt" }),
    step("/compact", "Compacted from"),
    step("/context summary", "e edit", { opens: true }),
    step("/summarize", "s save", { opens: true }),
    step("/context undo", "Compaction undone"),
    step("/handoff --yes add tests", "The goal is in the editor", { name: "/handoff --yes" }),
  ];
}

/** Every command to its end, with a model that answers at once. */
export async function measureCommands({ extensions, entries, modes, rounds }: Plan): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const size of entries) {
    const session = longSession(size).user("Anything else?").assistant(LAST_REPLY);
    for (const mode of modes) {
      // Print mode has none of Pi's own commands.
      const steps = stepsFor(session).filter(({ name }) => mode !== "print" || name !== "/compact");
      const [times] = await medians([mode], Math.ceil(rounds / 2), async () => {
        // A sandbox of its own, or the sessions of earlier rounds would be in the project.
        await using box = await createSandbox({ ...PATIENT, extensions });
        box.model.onTurn("Went on");
        return await RUN[mode](box, session, steps);
      });
      const figure = (measure: string, kit = Number.NaN, target?: number): Figure => {
        return { measure: `${measure}, ${mode}, ${count(size)}`, unit: "ms", kit, target };
      };
      figures.push(...steps.map(({ name, target }) => figure(name, times[name], target)));
      if (mode === "terminal")
        figures.push(...steps.map(({ name }) => figure(`Longest pause: ${name}`, times[`pause ${name}`], 100)));
    }
  }
  return figures;
}

type Run = (box: Sandbox, session: SessionBuilder, steps: Step[]) => Promise<Record<string, number>>;

const RUN: Record<Mode, Run> = {
  /** Pi itself notes when it drew, since watching the screen would add the delay of polling. */
  async terminal(box, session, steps) {
    const GAUGE_TEXTS = JSON.stringify(steps.map(({ shows }) => shows));
    await using terminal = await box.terminal({ session, rows: 50, env: { ...WITH_GAUGE, GAUGE_TEXTS } });
    await terminal.waitFor(LAST_REPLY);
    const spans: (Step & { from: number; to: number })[] = [];
    for (const step of steps) {
      await sleep(SETTLE_MS);
      const from = Date.now();
      terminal.submit(step.typed);
      await terminal.waitFor(step.shows);
      await sleep(SETTLE_MS);
      spans.push({ ...step, from, to: Date.now() });
      if (!step.opens) continue;
      terminal.press("Escape");
      await terminal.waitFor((screen) => !screen.includes(step.shows));
    }
    terminal.press("C-c", "C-d");
    await terminal.waitForExit();
    const { drawn, pauses } = readGauge(box);
    const times: Record<string, number> = {};
    for (const { name, shows, from, to } of spans) {
      times[name] = (drawn.find(({ text, at }) => text === shows && at >= from)?.at ?? Number.NaN) - from;
      const within = pauses.filter((pause) => pause.to > from && pause.from < to);
      times[`pause ${name}`] = Math.max(0, ...within.map((pause) => pause.to - pause.from));
    }
    return times;
  },

  async RPC(box, session, steps) {
    await using pi = await box.rpc({ session });
    const times: Record<string, number> = {};
    for (const { name, typed } of steps)
      times[name] = await (typed === "/compact" ? elapsed(() => pi.send({ type: "compact" })) : timeCommand(pi, typed));
    return times;
  },

  async print(box, session, steps) {
    const prompts = steps.map(({ typed }) => typed);
    const laps = await printWithLaps(box, session, prompts);
    return Object.fromEntries(steps.map(({ name }, at) => [name, Number(laps[at + 1]) - Number(laps[at])]));
  },
};

/** @returns The time before each prompt, and after the last. */
async function printWithLaps(box: Sandbox, session: SessionBuilder, prompts: string[]): Promise<number[]> {
  const file = join(box.home, "laps");
  rmSync(file, { force: true });
  const lap = `/lap ${file}`;
  const { code, stderr } = await box.print([lap, ...prompts.flatMap((one) => [one, lap])], {
    session,
    extensions: [STOPWATCH],
  });
  if (code !== 0) throw new Error(`Pi exited with code ${code}: ${stderr}`);
  return readFileSync(file, "utf8").trim().split("\n").map(Number);
}

/** From the command until the server has read the request. The window is wide enough for it to be a single one. */
export async function measureRequests({ extensions, modes, rounds, tokens }: Plan): Promise<Figure[]> {
  const session = generateSession({ tokens }).user("Anything else?").assistant(LAST_REPLY);
  await using box = await createSandbox({
    ...PATIENT,
    extensions,
    models: [{ id: "main", contextWindow: 1_000_000 }],
    // With `auto`, typing in this session starts a draft, whose request would be taken for the command's.
    agentFiles: { "compact-kit.json": { autoCompact: { threshold: "60%" } } },
  });
  const cases = ["/summarize", "/handoff add tests"].flatMap((command) => modes.map((mode) => ({ command, mode })));
  const times = await medians(cases, rounds, async ({ command, mode }) => {
    const arrival = box.model
      .waitForRequest(({ kind }) => kind === "summary", { since: box.model.requests.length })
      .then(Date.now);
    if (mode === "print") {
      const [from = Number.NaN] = await printWithLaps(box, session, [command]);
      return { ms: (await arrival) - from };
    }
    await using pi = mode === "RPC" ? await box.rpc({ session }) : await box.terminal({ session });
    if ("submit" in pi) await pi.waitFor(LAST_REPLY).then(() => sleep(REDRAW_MS));
    const from = Date.now();
    if ("submit" in pi) pi.submit(command);
    else pi.prompt(command).catch(() => {});
    return { ms: (await arrival) - from };
  });
  return cases.map(({ command, mode }, index) => ({
    measure: `${command.split(" ")[0]} to its request, ${mode}, ${formatTokens(session.tokens)} tokens`,
    unit: "ms",
    kit: times[index]?.ms ?? Number.NaN,
    target: 100,
  }));
}
