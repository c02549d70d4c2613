import type { ModelRequest, RpcPi } from "@pi-compact-kit/testkit";
import { sum } from "../statistics.ts";
import { billed, describeSummaries, drawUpBill } from "./bill.ts";
import { createClock } from "./clock.ts";
import { KINDS, type ReplayModel } from "./model.ts";
import { play } from "./play.ts";
import type { Script } from "./script.ts";
import type { Side } from "./sides.ts";
import { openStage } from "./stage.ts";

export type SideResult = Awaited<ReturnType<typeof replaySide>>;

/** One script at one window. */
export interface Comparison {
  session: string;
  tokens: number;
  window: number;
  sides: SideResult[];
}

export async function compare(
  script: Script,
  model: ReplayModel,
  sides: Side[],
  replay = replaySide,
): Promise<Comparison> {
  const results = await Promise.all(sides.map((side) => replay(script, model, side)));
  return { session: script.name, tokens: script.tokens, window: model.contextWindow, sides: results };
}

/** `afterwards` may use Pi once the recording has ended. */
export async function replaySide(
  script: Script,
  model: ReplayModel,
  side: Side,
  afterwards?: (pi: RpcPi) => Promise<void>,
) {
  await using stage = await openStage(side, model, script.tools);
  const { pi, model: server } = stage;
  const clock = createClock(stage);
  const { turns, ...course } = await play(script, stage, clock);
  const stats = await pi.stats();
  await afterwards?.(pi);

  const waits = turns.map(({ waitedMs, busyMs }) => waitedMs + busyMs);
  const spread = (sizes: number[]) => ({ mean: sum(sizes) / (sizes.length || 1), peak: Math.max(0, ...sizes) });
  const refusedAs = (requests: readonly ModelRequest[]) => requests.filter(({ refused }) => refused === "overflow");
  return {
    side: side.name,
    threshold: side.threshold,
    blocked: {
      totalMs: sum(waits),
      cpuMs: sum(turns.map(({ busyMs }) => busyMs)),
      longestMs: Math.max(0, ...waits),
    },
    cost: drawUpBill(model, clock.calls, turns),
    edits: {
      all: script.edits.filter(({ step }) => step / script.steps.length < course.played).length,
      blind: sum(turns.map(({ rereads }) => rereads.length)),
    },
    context: spread(turns.map(({ tokens }) => tokens)),
    contextWithoutHuge: spread(turns.map(({ tokens, hugeTokens }) => tokens - hugeTokens)),
    ...course,
    overflows: refusedAs(server.turns).length,
    summaryOverflows: refusedAs(server.summaries).length,
    malformedRequests: server.requests.filter(({ refused }) => refused && refused !== "overflow").length,
    extensionErrors: pi.errors.map(({ event, error }) => `${event}: ${error}`),
    warnings: pi.notices.filter(({ level }) => level !== "info").map(({ message }) => message),
    /** Pi's session totals are what the server billed. */
    totalsMatch:
      Math.abs(stats.cost - billed(model, server.requests)) < 1e-6 &&
      KINDS.every((kind) => stats.tokens[kind] === sum(server.requests.map(({ usage }) => usage?.[kind] ?? 0))),
    compactions: clock.compactions,
    summaries: describeSummaries(model, clock.calls),
    turns,
  };
}
