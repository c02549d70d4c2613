import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { createConfigLoader } from "@pi-compact-kit/core/config";
import { notify } from "@pi-compact-kit/core/host";
import type { Summarize } from "@pi-compact-kit/core/summarizer";
import type { Invocation } from "@pi-compact-kit/core/ui";
import { writeBriefing } from "./briefing.ts";
import { choose } from "./choose.ts";
import { newestEntry } from "./conversation.ts";
import { findDraft, saveDraft } from "./draft.ts";
import { assertMayRead } from "./earlier.ts";
import { restoreGoal, startSession } from "./new-session.ts";
import { pack, printedPrompt } from "./pack.ts";
import { openSource } from "./source.ts";
import type { Goal } from "./stored.ts";

/** One handoff, from the goal to the new session. `agentGoal` is set when the agent's tool has asked for it. */
export async function runHandoff(
  pi: ExtensionAPI,
  summarize: Summarize,
  invocation: Invocation<{ yes: true; send: true; fresh: true; from: string }>,
  agentGoal: Goal | undefined,
): Promise<void> {
  const { ctx, text, screen, signal } = invocation;
  const flags = agentGoal ? { yes: true, send: true, fresh: false } : invocation.flags;

  // 1. The goal and the session. Starting a session aborts the agent, and the briefing should know how its run ended.
  await screen.waitForIdle("Handoff");
  const named = text ? { goal: text, byAgent: false } : agentGoal;
  let { source, goal } = await choose(invocation, named);
  const { picked } = source;
  const upTo = newestEntry(source.branch);
  if (!upTo) {
    if (!text && restoreGoal(ctx)) return;
    throw new Error("There is nothing to hand off yet. To start from an earlier session: /handoff --from last <goal>");
  }
  if (!goal) throw new Error("Say what the new session is for, as in: /handoff add tests for the parser");
  if (picked) notify(ctx, `Starting from ${picked.title}.`);

  // 2. The briefing, which a model writes and the user reviews.
  let draft = flags.fresh ? undefined : findDraft(ctx, source, goal, { evenIfOld: !named });
  if (!draft) {
    const briefing = await writeBriefing(summarize, invocation, source, goal);
    draft = saveDraft(pi, { ...goal, upTo, briefing, from: picked?.file });
  }
  // With no editor to hold the goal, a new session would vanish unsaved when Pi exits.
  const printOnly = !ctx.hasUI && !flags.send;
  if (!flags.yes) {
    const shown = draft.edited ?? draft.briefing;
    const edited = await screen.review(`Review the briefing${picked ? ` from ${picked.title}` : ""}`, shown);
    if (!edited?.trim()) return notify(ctx, "No new session was started. /handoff reopens the draft.");
    if (edited !== shown) draft = saveDraft(pi, { ...draft, edited });
  }

  // 3. The record, which code builds.
  await screen.waitForIdle("Handoff");
  const { recordTokens } = (await createConfigLoader(pi)(ctx)).compaction;
  if (!picked) source = openSource(ctx);
  const packed = await pack(pi, ctx, source, draft, { recordTokens, linked: !printOnly });
  // An RPC client can change the model at any time.
  await assertMayRead(ctx, source);
  if (printOnly) return screen.show("Handoff", printedPrompt(packed));

  // 4. The new session.
  if (!picked && newestEntry(ctx.sessionManager.getBranch()) !== upTo) {
    throw new Error("The conversation went on meanwhile. Run this again, or /handoff alone for the draft as it is.");
  }
  signal.throwIfAborted();
  screen.clear();
  await startSession(pi, ctx, source, packed, flags.send === true);
}
