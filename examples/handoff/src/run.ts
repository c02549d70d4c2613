import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { createConfigLoader } from "@pi-compact-kit/core/config";
import { notify } from "@pi-compact-kit/core/host";
import type { Summarize } from "@pi-compact-kit/core/summarizer";
import type { Invocation } from "@pi-compact-kit/core/ui";
import { writeBriefing } from "./briefing.ts";
import { newestEntry } from "./conversation.ts";
import { findDraft, lastGoal, saveDraft } from "./draft.ts";
import { restoreGoal, startSession } from "./new-session.ts";
import { pack, printedPrompt } from "./pack.ts";
import type { Goal } from "./stored.ts";

/** One handoff, from the goal to the new session. `agentGoal` is set when the agent's tool has asked for it. */
export async function runHandoff(
  pi: ExtensionAPI,
  summarize: Summarize,
  invocation: Invocation<{ yes: true; send: true; fresh: true }>,
  agentGoal: Goal | undefined,
): Promise<void> {
  const { ctx, text, screen, signal } = invocation;
  const flags = agentGoal ? { yes: true, send: true, fresh: false } : invocation.flags;

  // 1. The goal. Starting a session aborts the agent, and the briefing should know how its run ended.
  await screen.waitForIdle("Handoff");
  const upTo = newestEntry(ctx);
  if (!upTo) {
    if (!text && restoreGoal(ctx)) return;
    throw new Error("There is nothing to hand off yet. For an earlier draft, /resume its session and run /handoff.");
  }
  const named = text ? { goal: text, byAgent: false } : agentGoal;
  const goal = named ?? lastGoal(ctx);
  if (!goal) throw new Error("Say what the new session is for, as in: /handoff add tests for the parser");

  // 2. The briefing, which a model writes and the user reviews.
  const saved = flags.fresh ? undefined : findDraft(ctx, goal, { evenIfOld: !named });
  let draft = saved ?? saveDraft(pi, { ...goal, upTo, briefing: await writeBriefing(summarize, invocation, goal) });
  // With no editor to hold the goal, a new session would vanish unsaved when Pi exits.
  const printOnly = !ctx.hasUI && !flags.send;
  if (!flags.yes) {
    const shown = draft.edited ?? draft.briefing;
    const edited = await screen.review("Review the briefing", shown);
    if (!edited?.trim()) return notify(ctx, "No new session was started. /handoff reopens the draft.");
    if (edited !== shown) draft = saveDraft(pi, { ...draft, edited });
  }

  // 3. The record, which code builds.
  await screen.waitForIdle("Handoff");
  const { recordTokens } = (await createConfigLoader(pi)(ctx)).compaction;
  const packed = await pack(pi, ctx, draft, { recordTokens, linked: !printOnly });
  if (printOnly) return screen.show("Handoff", printedPrompt(packed));

  // 4. The new session.
  if (newestEntry(ctx) !== upTo) {
    throw new Error("The conversation went on meanwhile. Run this again, or /handoff alone for the draft as it is.");
  }
  signal.throwIfAborted();
  screen.clear();
  await startSession(pi, ctx, packed, flags.send === true);
}
