import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Config } from "../config/load.ts";
import type { Limits } from "../context/limits.ts";
import { readLimits } from "../context/limits.ts";
import { type ContextSize, measureContext } from "../context/size.ts";
import { emit } from "../host/events.ts";
import { recordBudget } from "../record/index.ts";
import { chooseModels, isLocalModel } from "../summarizer/models.ts";

/** Everything that a decision about compacting depends on, as plain data. */
export interface Situation extends Limits, ContextSize {
  settings: Config["compaction"];
  /** auto-compact's threshold, or Infinity when it asks for nothing. */
  ceiling: number;
  /** Whether it asks for that between tool calls too. */
  midRun: boolean;
  /** Whether narratives may be drafted in the background. */
  drafting: boolean;
  /** False in print and JSON modes, where the process exits after the last prompt. */
  interactive: boolean;
  recordTokens: number;
  /** The length that the narrative is asked to keep to. */
  narrativeTokens: number;
}

export function readSituation(pi: ExtensionAPI, ctx: ExtensionContext, config: Config): Situation {
  const limits = readLimits(pi, ctx);
  const { tokens: ceiling = Infinity, midRun = false } = emit(pi, "ceiling", { ctx });
  const { narrative, background, recordTokens } = config.compaction;
  const [writer] = chooseModels(ctx, config.summarizer.models).models;
  const sharesGpu = writer && isLocalModel(writer) && ctx.model && isLocalModel(ctx.model);
  return {
    ...limits,
    ...measureContext(ctx, limits),
    settings: config.compaction,
    ceiling,
    midRun,
    drafting: narrative === true && (background === "auto" ? !sharesGpu : background),
    interactive: ctx.mode === "tui" || ctx.mode === "rpc",
    recordTokens: recordBudget(recordTokens, limits.window),
    narrativeTokens: Math.min(2000, Math.floor((limits.window || Infinity) / 12)),
  };
}
