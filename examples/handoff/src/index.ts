/**
 * Moves the work to a fresh session, which starts with a briefing for your goal and a record of this one.
 *
 *   /handoff add tests for the parser    review the briefing, and find the goal in the new session's editor
 *   /handoff --yes --send <goal>         --yes skips the review, --send starts on the goal
 *   /handoff --from last <goal>          start from an earlier session: last, an id or a file
 *   /handoff                             reopen the last draft, at no cost
 *   /handoff --fresh <goal>              write a new draft, although this goal has one
 *   pi -c -p "/handoff <goal>"           print a prompt that holds it all
 *
 * The steps are in run.ts. Asked to move on, the agent does the same with a tool (tool.ts).
 */
import { defineExtension, lazy, modelName } from "@pi-compact-kit/core/host";
import { trackInput } from "@pi-compact-kit/core/input";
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
    usage: "[--yes] [--send] [--fresh] [--from SESSION] <goal>",
    help: [
      "--yes skips the review of the briefing.",
      "--send starts on the goal, instead of leaving it in the editor.",
      "--fresh writes a new briefing, although this goal has one.",
      "--from starts from an earlier session: last, an id or a file.",
      "With no goal, the last draft is reopened.",
      "--tools, alone, turns on the tools that a handoff has kept off.",
    ].join("\n"),
    flags: { yes: true, send: true, fresh: true, from: "SESSION", tools: true },
    async run(invocation) {
      const { flags, text } = invocation;
      if (flags.tools) return (await lazy(() => import("./same-tools.ts"))).releaseTools(pi, invocation);
      const agentGoal = text || flags.from ? undefined : takeAgentGoal();
      // Loaded on first use, since Pi evaluates every imported file at each start.
      await (await lazy(() => import("./run.ts"))).runHandoff(pi, summarize, invocation, agentGoal);
    },
  });

  // Pi starts every session with the default model and tools. Nothing here changes those defaults.
  pi.on("session_start", async ({ reason }, ctx) => {
    const wanted = reason === "new" ? opening.all(ctx.sessionManager.getBranch())[0] : undefined;
    if (!wanted) return;
    (await lazy(() => import("./same-tools.ts"))).keepTools(pi, wanted);
    const model = ctx.modelRegistry.getAll().find((candidate) => modelName(candidate) === wanted.model);
    if (model) await pi.setModel(model);
    pi.setThinkingLevel(wanted.thinking);
  });
});
