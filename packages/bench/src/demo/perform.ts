import { compactionCard } from "@pi-compact-kit/core/compaction";
import type { Card } from "@pi-compact-kit/core/ui";
import type { RpcPi } from "@pi-compact-kit/testkit";
import pMap from "p-map";
import { describeCompaction } from "../../../../examples/custom-compaction/src/card.ts";
import { CONTEXT } from "../kit.ts";
import { replaySide } from "../replay/measure.ts";
import type { ReplayModel } from "../replay/model.ts";
import { kitSide, PLAIN_PI, reserveSide } from "../replay/sides.ts";
import { nextMorning } from "./morning.ts";
import type { Subject } from "./sessions.ts";

export type Performed = Awaited<ReturnType<typeof perform>>;

/** Replays the session on each side, and then uses the kit's commands as its user would. */
export async function perform(
  { script, query, morning }: Subject,
  model: ReplayModel,
  threshold: string,
  others: string[],
) {
  const side = kitSide(model, threshold);
  const screens: { card?: Card; recall?: string; context?: string; morning?: Awaited<ReturnType<typeof nextMorning>> } =
    {};
  async function lookAround(pi: RpcPi): Promise<void> {
    const card = (await pi.branch()).flatMap((entry) => compactionCard.read(entry) ?? []).at(-1);
    screens.card = card && describeCompaction(card);
    screens.recall = query && (await answerTo(pi, `/recall ${query}`));
    screens.context = await answerTo(pi, "/context");
    screens.morning = await nextMorning(await pi.sessionFile(), morning, model);
  }

  const [pi, reserve, kit, economy] = await Promise.all([
    replaySide(script, model, PLAIN_PI),
    replaySide(script, model, reserveSide(model, side.threshold)),
    replaySide(script, model, { ...side, extensions: [...side.extensions, CONTEXT] }, lookAround),
    replaySide(script, model, kitSide(model, "economy")),
  ]);
  const tried = await pMap(
    others,
    async (setting) => ({
      setting,
      result: setting === threshold ? kit : await replaySide(script, model, kitSide(model, setting)),
    }),
    { concurrency: 2 },
  );
  return { window: model.contextWindow, pi, reserve, kit, economy, tried, ...screens };
}

async function answerTo(pi: RpcPi, command: string): Promise<string> {
  const { events } = await pi.prompt(command);
  const shown = events.flatMap((event) => {
    if (event.type !== "extension_ui_request") return [];
    if (event.method === "editor") return event.prefill ?? [];
    return event.method === "notify" ? event.message : [];
  });
  return shown.join("\n");
}
