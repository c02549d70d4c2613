import { setTimeout as sleep } from "node:timers/promises";
import { formatTokens } from "@pi-compact-kit/core/host";
import { createSandbox, generateSession, type RpcPi, type SessionBuilder } from "@pi-compact-kit/testkit";
import { median } from "../statistics.ts";
import { elapsed, type Figure, medians, type Plan } from "./figure.ts";
import { count, longSession, PATIENT, recallQueries, timeCommand } from "./setup.ts";

const LATER_SEARCHES = 9;

/** Each round is a new process, so a first use includes loading the code for it. */
export async function measureCommands(plan: Plan): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const size of plan.entries) figures.push(...(await withoutModel(size, plan)));
  const session = generateSession({ tokens: plan.tokens });
  return [...figures, ...(await untilRequest(session, plan))];
}

async function withoutModel(size: number, { extensions, rounds }: Plan): Promise<Figure[]> {
  const agentFiles = { "compact-kit.json": { compaction: { narrative: false } } };
  await using box = await createSandbox({ ...PATIENT, extensions, agentFiles });
  const session = longSession(size);
  const [{ status, compact, pause, first, later }] = await medians([session], rounds, async () => {
    await using pi = await box.rpc({ session });
    const status = await timeCommand(pi, "/auto-compact status");
    const compacting = elapsed(() => pi.send({ type: "compact" }));
    const [compact, pause] = await Promise.all([compacting, longestPause(pi, compacting)]);
    const searches: number[] = [];
    for (const query of recallQueries(session, 1 + LATER_SEARCHES))
      searches.push(await timeCommand(pi, `/recall ${query}`));
    return { status, compact, pause, first: searches[0] ?? Number.NaN, later: median(searches.slice(1)) };
  });
  return [
    { measure: `/auto-compact status, ${count(size)}`, unit: "ms", kit: status },
    { measure: `/compact with "narrative": false, ${count(size)}`, unit: "ms", kit: compact, target: 500 },
    { measure: `Longest pause in that /compact, ${count(size)}`, unit: "ms", kit: pause, target: 100 },
    { measure: `First /recall, ${count(size)}`, unit: "ms", kit: first, target: 2000 },
    { measure: `Later /recall, ${count(size)}`, unit: "ms", kit: later, target: 50 },
  ];
}

/** The longest that Pi takes to answer a trifle meanwhile. A key in the terminal would wait as long. */
async function longestPause(pi: RpcPi, work: Promise<unknown>): Promise<number> {
  let longest = 0;
  const done = Promise.allSettled([work]);
  do longest = Math.max(longest, await elapsed(() => pi.send({ type: "get_available_thinking_levels" })));
  while (!(await Promise.race([done, sleep(2)])));
  return longest;
}

/** From the command until the server has read the request. The window is wide enough for it to be a single one. */
async function untilRequest(session: SessionBuilder, { extensions, modes, rounds }: Plan): Promise<Figure[]> {
  const models = [{ id: "main", contextWindow: 1_000_000 }];
  // With `auto`, opening this session starts a draft, whose request would be taken for the command's.
  const agentFiles = { "compact-kit.json": { autoCompact: { threshold: "60%" } } };
  await using box = await createSandbox({ ...PATIENT, extensions, models, agentFiles });
  box.model.onSummary({ fault: "stall" });
  const cases = ["/summarize", "/handoff add tests"].flatMap((command) =>
    modes.filter((mode) => mode !== "print").map((mode) => ({ command, mode })),
  );
  const times = await medians(cases, rounds, async ({ command, mode }) => {
    await using pi = mode === "RPC" ? await box.rpc({ session }) : await box.terminal({ session });
    // The command would otherwise queue behind the first drawing of the session.
    if ("submit" in pi) await pi.waitFor("Tell me what to take on next");
    const request = box.model.waitForRequest(({ kind }) => kind === "summary", { since: box.model.requests.length });
    const ms = await elapsed(() => {
      if ("submit" in pi) pi.submit(command);
      else pi.prompt(command);
      return request;
    });
    return { ms };
  });
  return cases.map(({ command, mode }, index) => ({
    measure: `${command.split(" ")[0]} to its request, ${mode}, ${formatTokens(session.tokens)} tokens`,
    unit: "ms",
    kit: times[index]?.ms ?? Number.NaN,
    target: 200,
  }));
}
