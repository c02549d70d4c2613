import type { Api, Model } from "@earendil-works/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Config, LoadConfig } from "../../config/load.ts";
import { followBranch, formatDuration, modelName, notify } from "../../host/index.ts";
import { chooseModels, isLocalModel } from "../../host/models.ts";
import { pricesOf } from "../context/billing.ts";
import { createSnapshots, type Snapshot } from "../context/snapshot.ts";
import type { Message } from "../context/turns.ts";
import { type Draft, finishedDraft, hasGap } from "../stored/draft.ts";
import { type JournalEvent, journal, type SetbackKind } from "../stored/journal.ts";
import { decide } from "../when/decide.ts";
import type { View } from "../when/decision.ts";
import type { Compactor, Facts, Moment } from "../when/facts.ts";
import { cooldownEnd, type Event, FRESH, isSerial, nextState, type State } from "../when/machine.ts";
import { economyBudget, summaryBudget } from "../when/plan.ts";
import { createFooter } from "./footer.ts";
import type { Roles } from "./roles.ts";
import { createLateEntries } from "./workarounds/other-process.ts";

export type Scheduler = ReturnType<typeof createScheduler>;

/** Holds the machine's state, and gathers from Pi what the decision needs. */
export function createScheduler(pi: ExtensionAPI, roles: Roles, loadConfig: LoadConfig) {
  const takeSnapshot = createSnapshots(pi);
  let state = FRESH;
  const added = followBranch();
  const applied = new Set<string>();

  /** From all entries, not the branch: moving in the tree does not undo `/auto-compact off`. */
  function readJournal(ctx: ExtensionContext): void {
    for (const entry of added(ctx) ?? ctx.sessionManager.getEntries()) {
      const event = journal.read(entry);
      if (!event || applied.has(entry.id)) continue;
      applied.add(entry.id);
      state = nextState(state, event);
    }
  }

  function record(ctx: ExtensionContext, event: JournalEvent): void {
    pi.appendEntry(journal.type, journal.data(event));
    readJournal(ctx);
  }

  function send(event: Exclude<Event, JournalEvent>): void {
    state = nextState(state, event);
  }

  return {
    pi,
    roles,
    footer: createFooter(),
    lateEntries: createLateEntries(send),
    state: () => state,
    record,
    send,
    readJournal,

    /** Starts the cooldown. With `tell`, the user hears of the first failure in a row. */
    fail(ctx: ExtensionContext, kind: SetbackKind, cause: string, tell: boolean): void {
      const first = !state.setback || state.setback.kind === "interrupted";
      const model = ctx.model ? modelName(ctx.model) : "";
      const at = Date.now();
      record(ctx, { event: "failed", kind, cause, model, at });
      const pause = formatDuration(cooldownEnd(state, model, 0) - at);
      const news = roles.policy
        ? `auto-compact is paused for ${pause}; /auto-compact on resumes it now.`
        : `A summary could not be drafted. The next try is in ${pause}.`;
      if (tell && first) notify(ctx, `${news}\n${cause}`, "warning");
    },

    /** @param pending A message that Pi has announced but not yet stored. */
    async assess(ctx: ExtensionContext, moment: Moment, pending?: Message): Promise<View> {
      const config = await loadConfig(ctx);
      readJournal(ctx);
      const snapshot = takeSnapshot(ctx, pending);
      // Unless Pi has taken it out, the refusal would pass for the last turn, which every plan keeps.
      const last = snapshot.turns.at(-1)?.entries[0]?.messages[0];
      if (moment === "overflow" && last?.role === "assistant" && last.stopReason === "error") snapshot.turns.pop();
      const model = ctx.model ? modelName(ctx.model) : "";
      const facts: Facts = { ...snapshot, model, interactive: ctx.mode === "tui" || ctx.mode === "rpc" };
      const { window } = snapshot;
      const policy = roles.policy?.({ config, session: state.session, model, window, cost: ctx.model?.cost });
      const view = { moment, config, facts, policy, state };
      if (!roles.strategy) return { ...view, decision: decide(facts, policy, state, moment) };

      const { models, skipped } = chooseModels(ctx, config.summarizer.models);
      const stored = finishedDraft(snapshot.branch);
      const draft = stored?.instructions === config.compaction.instructions ? stored : undefined;
      const budget = summaryBudget(snapshot, config.compaction.recordTokens);
      facts.compactor = {
        writes: whenToWrite(config, models[0], ctx.model, state),
        local: ctx.model && isLocalModel(ctx.model),
        budget: policy?.setting === "economy" && !policy.hold ? economyBudget(budget) : budget,
        cut: roles.strategy.cut,
        cost: models[0] && pricesOf(models[0]),
        ...coverage(snapshot, draft),
      };
      return { ...view, draft, writer: { model: models[0], skipped }, decision: decide(facts, policy, state, moment) };
    },
  };
}

function whenToWrite(
  { compaction: { narrative, background } }: Config,
  writer: Model<Api> | undefined,
  agent: Model<Api> | undefined,
  state: State,
): Compactor["writes"] {
  if (narrative !== true || !writer) return "never";
  if (background === false || state.outranked) return "after";
  const sharesGpu = background === "auto" && agent && isLocalModel(writer) && isLocalModel(agent);
  return sharesGpu || (isSerial(state) && writer.provider === agent?.provider) ? "idle" : "ahead";
}

function coverage({ branch, turns, summary }: Snapshot, draft: Draft | undefined) {
  const end = draft ? branch.findIndex(({ id }) => id === draft.before) : -1;
  const covered = new Set(branch.slice(0, Math.max(0, end)).map(({ id }) => id));
  const reachesCut = end >= 0 && end >= branch.findIndex(({ id }) => id === summary?.entry.firstKeptEntryId);
  return { drafted: turns.filter(({ id }) => covered.has(id)).length, owed: hasGap(summary) && !reachesCut };
}
