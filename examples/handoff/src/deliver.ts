import type { ExtensionCommandContext } from "@earendil-works/pi-coding-agent";
import { errorText, modelName, notify } from "@pi-compact-kit/core/host";
import { GOAL_MESSAGE, type Goal } from "./stored.ts";

type Options = NonNullable<Parameters<ExtensionCommandContext["newSession"]>[0]>;
type NewSession = Parameters<NonNullable<Options["withSession"]>>[0];

interface Delivery extends Goal {
  /** What the user sends to start. */
  prompt: string;
  /** The old session's. */
  model: string | undefined;
  /** For the user, when the agent has fewer tools than a new session would. */
  restriction: string;
  send: boolean;
}

/** Starts the new session on the goal, or leaves that to the user. */
export async function deliver(next: NewSession, { goal, byAgent, prompt, model, restriction, send }: Delivery) {
  const leaveToUser = (reason: string) => {
    if (!next.hasUI) throw new Error(`The goal was not sent. ${reason}`);
    next.ui.setEditorText(prompt);
    const state = byAgent ? "The agent waits for you to start it." : "The goal is in the editor, unsent.";
    notify(next, `${state} ${reason}`.trim(), reason ? "warning" : "info");
  };
  // A provider that the user did not choose must not get the conversation.
  const problem = model === (next.model && modelName(next.model)) ? "" : `${model} is no longer available.`;
  // Whatever restricted the tools may have set other limits, which a new session does not have.
  const waits = !send || problem !== "" || (byAgent && next.hasUI && restriction !== "");
  if (waits) {
    if (byAgent) await next.sendMessage(goalMessage(goal), { triggerTurn: false });
    return leaveToUser(`${problem} ${restriction}`.trim());
  }
  if (restriction) notify(next, restriction, "warning");
  const run = byAgent ? next.sendMessage(goalMessage(goal), { triggerTurn: true }) : next.sendUserMessage(prompt);
  await run.catch((error) => leaveToUser(errorText(error)));
}

/** A goal that the agent wrote. As a prompt, it would pass for the user's words. */
function goalMessage(goal: string) {
  const content = `The handoff is done, and this is the fresh session. Start on the goal, which the earlier session's agent wrote. Where it differs from what the user said, follow the user.\n\n## Goal\n${goal}`;
  return { customType: GOAL_MESSAGE, content, display: true, details: { version: 1, goal } };
}
