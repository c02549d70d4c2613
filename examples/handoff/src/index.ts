/**
 * Moves the work to a fresh session, which starts with a briefing for your goal and a record of this one.
 *
 *   /handoff add tests for the parser    review the briefing, and find the goal in the new session's editor
 *   /handoff --yes --send <goal>         --yes skips the review, --send starts on the goal
 *   /handoff                             reopen the last draft, at no cost
 *   /handoff --fresh <goal>              write a new draft, although this goal has one
 *   pi -c -p "/handoff <goal>"           print a prompt that holds it all
 *
 * The steps are in run.ts. Asked to move on, the agent does the same with a tool (tool.ts).
 */
import { defineExtension, lazy, modelName } from "@pi-compact-kit/core/host";
import { trackInput } from "@pi-compact-kit/core/record";
import { createSummarizer } from "@pi-compact-kit/core/summarizer";
import { defineCommand } from "@pi-compact-kit/core/ui";
import { registerCards } from "./cards.ts";
import { opening } from "./stored.ts";
import { registerHandoffTool } from "./tool.ts";

export default defineExtension("handoff", (pi) => {
  const summarize = createSummarizer(pi);
  const takeAgentGoal = registerHandoffTool(pi);
  registerCards(pi);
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
      const agentGoal = invocation.text ? undefined : takeAgentGoal();
      // Loaded on first use, since Pi evaluates every imported file at each start.
      await (await lazy(() => import("./run.ts"))).runHandoff(pi, summarize, invocation, agentGoal);
    },
  });

  // Pi starts every session on the default model. Neither call here changes that default.
  pi.on("session_start", async ({ reason }, ctx) => {
    const wanted = reason === "new" ? opening.all(ctx.sessionManager.getBranch())[0] : undefined;
    if (!wanted) return;
    const model = ctx.modelRegistry.getAll().find((candidate) => modelName(candidate) === wanted.model);
    if (model) await pi.setModel(model);
    pi.setThinkingLevel(wanted.thinking);
  });
});
