import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { Text } from "@earendil-works/pi-tui";
import { lazy, notify, plainText } from "@pi-compact-kit/core/host";
import { Type } from "typebox";
import type { Goal } from "./stored.ts";

const TOOL = "handoff";

/**
 * Lets the agent ask for a handoff. Only a command can start a session, so the tool ends the run, and the command is
 * called once the run has settled. The goal does not go through the command line, where it could pass for flags.
 *
 * @returns What the command calls to get that goal, once.
 */
export function registerHandoffTool(pi: ExtensionAPI): () => Goal | undefined {
  let asked: Goal | undefined;
  let due: Goal | undefined;

  pi.registerTool({
    name: TOOL,
    label: "Handoff",
    description: "Move to a fresh session, which is briefed for you. Only when the user asks for one. Call it last.",
    parameters: Type.Object({ goal: Type.String({ description: "What to do there" }) }),
    // A script that called it would run on, and its result could not end the run.
    exposure: "model-only",
    // The question must not open over another tool's.
    executionMode: "sequential",
    async execute(_callId, request, signal, _onUpdate, ctx) {
      const { checkGoal, mayHandOff } = await lazy(() => import("./ask.ts"));
      const goal = await checkGoal(ctx, request.goal);
      const agreed = goal === asked?.goal || (await mayHandOff(pi, ctx, goal, signal));
      asked = agreed ? { goal, byAgent: true } : undefined;
      if (!asked)
        throw new Error(`The user chose to stay in this session${ctx.mode === "rpc" ? ", or did not answer" : ""}.`);

      // Pi goes on if another call of this reply does not end the run too, or if a message is queued.
      const text = "Accepted. The work goes on in the fresh session once this run ends.";
      // `leavesSession` tells the kit's other extensions that this session is not worth compacting.
      return { content: [{ type: "text", text }], details: { version: 1, leavesSession: true }, terminate: true };
    },
    renderCall: ({ goal }, theme) =>
      new Text(`${theme.fg("toolTitle", theme.bold(TOOL))} ${theme.fg("accent", plainText(String(goal ?? "")))}`, 0, 0),
  });

  pi.on("agent_settled", ({ aborted }, ctx) => {
    const goal = asked;
    asked = undefined;
    if (!goal) return;
    if (aborted) return notify(ctx, "The run was stopped, so no new session was started.");
    due = goal;
    pi.sendUserMessage(ownCommand(pi), { expandPromptTemplates: true });
  });

  return () => {
    const goal = due;
    due = undefined;
    return goal;
  };
}

/** When another extension has a command of the same name, Pi numbers both and sends the bare name to the model. */
function ownCommand(pi: ExtensionAPI): string {
  const path = pi.getAllTools().find(({ name }) => name === TOOL)?.sourceInfo.path;
  const own = pi.getCommands().filter(({ sourceInfo }) => sourceInfo.path === path);
  return own.map(({ name }) => `/${name}`).find((command) => command.startsWith("/handoff:")) ?? "/handoff";
}
