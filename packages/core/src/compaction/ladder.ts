import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Trigger } from "../host/events.ts";
import { assemble, type Compaction } from "./assemble.ts";
import type { Drafts } from "./drafts.ts";
import { type Basis, cutIndexOf, type Narrate, type Narrative } from "./narrative.ts";
import { answersOverflow, isBehind, planCut } from "./plan.ts";
import type { Reporter } from "./reporter.ts";
import type { Situation } from "./situation.ts";

export interface Attempt {
  situation: Situation;
  trigger: Trigger;
  signal?: AbortSignal;
  /** From `/compact`. */
  instructions?: string;
  /** Esc would not end a wait here, so no model is waited for. */
  atOnce?: boolean;
}

/**
 * Makes a compaction from the first rung that holds: a draft, a narrative written now, and, only when the session
 * could not go on otherwise, the previous narrative with the record. Gives undefined to leave the session as it is.
 */
export function createLadder(pi: ExtensionAPI, narrate: Narrate, drafts: Drafts, reporter: Reporter) {
  return async (ctx: ExtensionContext, attempt: Attempt): Promise<Compaction | undefined> => {
    const { situation, trigger, signal, instructions, atOnce } = attempt;
    const cutIndex = planCut(situation, trigger === "overflow" ? "overflow" : "now").index;

    const giveUp = (failure: string, narrative?: Narrative) => {
      if (signal?.aborted) return undefined;
      if (trigger === "manual" || trigger === "auto-compact") return void reporter.failed(ctx, trigger, failure);
      return assemble(pi, ctx, situation, { cutIndex, failure, narrative });
    };

    if (situation.settings.narrative === false) return assemble(pi, ctx, situation, { cutIndex });
    if (situation.settings.narrative === "unknown") {
      return giveUp("compact-kit.json has an error, and it may rule out a narrative. Fix the file first.");
    }

    const serves = (basis: Basis) => {
      const covered = cutIndexOf(basis, situation);
      const enough = trigger !== "overflow" || covered >= cutIndex || answersOverflow(situation, covered);
      return enough && !isBehind(situation, covered, trigger !== "manual");
    };
    if (atOnce || instructions?.trim()) drafts.send(ctx, { type: "unwanted" });
    const draft = instructions?.trim() ? undefined : await drafts.take(ctx, situation, serves, signal);
    if (draft && "kind" in draft) return giveUp(draft.message);
    if (draft && serves(draft.basis)) {
      // A draft may cover part of the tail that is kept anyway. The overlap does no harm.
      const kept = Math.min(cutIndexOf(draft.basis, situation), cutIndex);
      return assemble(pi, ctx, situation, { cutIndex: kept, narrative: draft });
    }

    if (atOnce) return giveUp("The request overflowed before a narrative was ready.", draft);

    const narrative = await narrate(ctx, {
      situation,
      cutIndex,
      base: draft,
      instructions,
      signal,
      countUsage: "on-result",
      onProgress: (progress) => reporter.showProgress(ctx, "summarizing", progress),
    }).written.finally(() => reporter.showDraft(ctx));
    if ("kind" in narrative) return narrative.kind === "cancelled" ? undefined : giveUp(narrative.message, draft);
    return { ...(await assemble(pi, ctx, situation, { cutIndex, narrative })), usage: narrative.usage };
  };
}
