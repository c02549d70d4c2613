import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { followGrowth } from "../../host/index.ts";
import { type CurrentSummary, currentSummary } from "../../transcript/current-summary.ts";
import { summaryRevision } from "../../transcript/stored.ts";
import { recentBranch } from "../context/snapshot.ts";
import type { TaskPart } from "../context/task.ts";
import type { Message } from "../context/turns.ts";
import { finishedDraft, hasGap, storedDraft } from "../stored/draft.ts";
import { journal } from "../stored/journal.ts";
import type { Summary } from "../summary/assemble.ts";
import type { Strategy } from "../summary/strategy.ts";
import type { Facts } from "../when/facts.ts";
import { AFTER_OVERFLOW, planAt } from "../when/plan.ts";
import type { Scheduler } from "./scheduler.ts";
import { loadSummary } from "./writing.ts";

const WORK_IN_HAND = "compact-kit:work-in-hand";

/**
 * Stores the summary as it should read now.
 *
 * @param task What to carry. Default: what the summary carries already.
 */
export async function revise(
  ctx: ExtensionContext,
  scheduler: Scheduler,
  strategy: Strategy,
  task?: TaskPart[],
): Promise<Summary> {
  const { facts: seen, ...rest } = await scheduler.assess(ctx, "idle");
  const facts = { ...seen, task: task ?? seen.carriedTask };
  const { draft, decision } = rest;
  const plan = planAt({ ...facts, full: mostTaken(facts) }, 0, facts.compactor?.budget ?? decision.plan.budget);
  const before = facts.summary?.entry.firstKeptEntryId;
  const { assemble } = await loadSummary();
  const revised = await assemble(scheduler.pi, ctx, strategy, { ...rest, facts }, { plan, before });
  // A narrative that has landed meanwhile would otherwise pass for one that this revision holds.
  if (recentBranch(ctx).findLast(storedDraft.read) !== facts.branch.findLast(storedDraft.read))
    return revise(ctx, scheduler, strategy, task);
  const { summary, details } = revised;
  const caughtUp = draft?.model ? { model: draft.model, cost: draft.cost } : undefined;
  scheduler.pi.appendEntry(summaryRevision.type, summaryRevision.data({ summary, details, caughtUp }));
  return revised;
}

/** Where the provider has refused a size that the window allows, a revision must not grow back to it. */
function mostTaken({ branch, full, tokens }: Facts): number {
  const latest = journal.all(branch).findLast((entry) => entry.event === "compacted");
  const refused = latest?.trigger === "overflow" ? latest.tokensBefore : Infinity;
  return Math.min(full, Math.max(tokens, refused * AFTER_OVERFLOW));
}

/** The summary, revised first if it may quote hidden text or if its narrative has caught up. */
async function upToDate(ctx: ExtensionContext, scheduler: Scheduler): Promise<CurrentSummary | undefined> {
  const { strategy } = scheduler.roles;
  const branch = recentBranch(ctx);
  const summary = currentSummary(branch);
  if (!summary || !strategy) return summary;
  const isNewer = branch.findLastIndex(storedDraft.read) > branch.indexOf(summary.source);
  if (!summary.outdated && !(hasGap(summary) && isNewer && finishedDraft(branch))) return summary;
  await revise(ctx, scheduler, strategy);
  return currentSummary(recentBranch(ctx));
}

/**
 * Makes a function that gives a request the summary as it reads now, followed by the work in hand. Both stay the
 * same from one request to the next, so the provider's cache holds.
 */
export function createPresenter(scheduler: Scheduler) {
  const onlyGrew = followGrowth();
  let known: { summary: CurrentSummary | undefined } | undefined;
  let carried: { key: string; message?: Message; changedAt: number } | undefined;

  /** @returns `changedAt` is when the start of the context last changed. */
  return async (ctx: ExtensionContext, messages: Message[]): Promise<{ messages: Message[]; changedAt: number }> => {
    // Further messages change no summary, so most requests need no reading of the branch.
    if (!onlyGrew(ctx)) known = undefined;
    known ??= { summary: await upToDate(ctx, scheduler) };
    const { summary } = known;
    const at = summary ? messages.findIndex(({ role }) => role === "compactionSummary") : -1;
    const original = messages[at];
    if (!summary || original?.role !== "compactionSummary") return { messages, changedAt: 0 };

    const ids = summary.details?.carried?.ids ?? [];
    const ending = messages.find((one, index) => {
      const next = messages[index + 1]?.role;
      return (
        one.role === "assistant" &&
        one.stopReason !== "toolUse" &&
        next &&
        next !== "assistant" &&
        next !== "toolResult"
      );
    });
    const key = `${summary.source.id} ${ending?.timestamp}`;
    if (carried?.key !== key) {
      const { readCarried } = await loadSummary();
      const read = (isOver: boolean) =>
        ids.length > 0 ? readCarried(ctx.sessionManager.getBranch(), ids, isOver) : [];
      const content = read(ending !== undefined);
      const endedAt = ending && content.length < read(false).length ? ending.timestamp + 1 : 0;
      const message: Message | undefined =
        content.length > 0
          ? { role: "custom", customType: WORK_IN_HAND, content, display: false, timestamp: original.timestamp }
          : undefined;
      carried = { key, message, changedAt: Math.max(Date.parse(summary.source.timestamp), endedAt) };
    }
    const { changedAt } = carried;
    if (summary.source === summary.entry && !carried.message) return { messages, changedAt };
    // Another extension may have added to the summary. Its time stays, or Pi would distrust the last reported size.
    const { text, entry } = summary;
    const revised = { ...original, summary: original.summary.replace(entry.summary, () => text) };
    const work = carried.message ? [structuredClone(carried.message)] : [];
    return { messages: messages.toSpliced(at, 1, revised, ...work), changedAt };
  };
}
