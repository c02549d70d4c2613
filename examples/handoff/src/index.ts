/**
 * Moves the work to a fresh session, which starts with a briefing for your goal and a record of this one.
 *
 *   /handoff add tests for the parser    review the briefing, and find the goal in the new session's editor
 *   /handoff --yes --send <goal>         --yes skips the review, --send starts on the goal
 *   /handoff                             reopen the last draft, at no cost
 *   /handoff --fresh <goal>              write a new draft, although this goal has one
 *   pi -c -p "/handoff <goal>"           print a prompt that holds it all
 *
 * Asked to move on, the agent does the same with a tool (tool.ts).
 */
import { createConfigLoader } from "@pi-compact-kit/core/config";
import { defineExtension, notify } from "@pi-compact-kit/core/host";
import { trackInput } from "@pi-compact-kit/core/record";
import { defineCommand } from "@pi-compact-kit/core/ui";
import { createBriefer } from "./briefing.ts";
import { registerCards } from "./cards.ts";
import { newestEntry } from "./conversation.ts";
import { findDraft, lastGoal, saveDraft } from "./draft.ts";
import { restoreGoal, restoreModelOnStart, startSession } from "./new-session.ts";
import { pack, printedPrompt } from "./pack.ts";
import { registerHandoffTool } from "./tool.ts";

export default defineExtension("handoff", (pi) => {
  const writeBriefing = createBriefer(pi);
  const loadConfig = createConfigLoader(pi);
  const takeAgentGoal = registerHandoffTool(pi);
  registerCards(pi);
  restoreModelOnStart(pi);
  trackInput(pi);

  defineCommand(pi, "handoff", {
    description: "Continue in a fresh, linked session",
    usage: "[--yes] [--send] [--fresh] <goal>",
    help: [
      "--yes skips the review of the briefing.",
      "--send starts on the goal, instead of leaving it in the editor.",
      "--fresh writes a new briefing, although this goal has one.",
      "With no goal, the last draft is reopened.",
    ].join("\n"),
    flags: { yes: true, send: true, fresh: true },
    async run(invocation) {
      const { ctx, text, screen, signal } = invocation;
      const agentGoal = text ? undefined : takeAgentGoal();
      const flags = agentGoal ? { yes: true, send: true, fresh: false } : invocation.flags;

      // 1. The goal. Starting a session aborts the agent, and the briefing should know how its run ended.
      await screen.waitForIdle("Handoff");
      const upTo = newestEntry(ctx);
      if (!upTo) {
        if (!text && restoreGoal(ctx)) return;
        throw new Error(
          "There is nothing to hand off yet. For an earlier draft, /resume its session and run /handoff.",
        );
      }
      const named = text ? { goal: text, byAgent: false } : agentGoal;
      const goal = named ?? lastGoal(ctx);
      if (!goal) throw new Error("Say what the new session is for, as in: /handoff add tests for the parser");

      // 2. The briefing, which a model writes and the user reviews.
      const saved = flags.fresh ? undefined : findDraft(ctx, goal, { evenIfOld: !named });
      let draft = saved ?? saveDraft(pi, { ...goal, upTo, briefing: await writeBriefing(invocation, goal) });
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
      const { recordTokens } = (await loadConfig(ctx)).compaction;
      const packed = await pack(pi, ctx, draft, { recordTokens, linked: !printOnly });
      if (printOnly) return screen.show("Handoff", printedPrompt(packed));

      // 4. The new session.
      if (newestEntry(ctx) !== upTo) {
        throw new Error(
          "The conversation went on meanwhile. Run this again, or /handoff alone for the draft as it is.",
        );
      }
      signal.throwIfAborted();
      screen.clear();
      await startSession(pi, ctx, packed, flags.send === true);
    },
  });
});
