import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { truncateToWidth } from "@earendil-works/pi-tui";
import { createConfigLoader } from "@pi-compact-kit/core/config";
import { plainText } from "@pi-compact-kit/core/host";
import { sessionMasker } from "@pi-compact-kit/core/record";
import { justHandedOff } from "./conversation.ts";

const QUESTION = "Continue in a fresh session?";
/** An RPC client that shows no dialogs never answers, and the run waits meanwhile. */
const RPC_TIMEOUT_MS = 30_000;

/** The agent's goal as it may be shown and passed on. Throws, for the agent to read, when there is to be no handoff. */
export async function checkGoal(ctx: ExtensionContext, written: string): Promise<string> {
  if (justHandedOff(ctx)) throw new Error("This is the fresh session, and nothing has been done yet. Work here.");
  const mask = await sessionMasker(ctx.sessionManager.getBranch());
  const goal = mask(plainText(written).trim());
  if (!goal) throw new Error("The goal is empty. Say what the new session should do.");
  return goal;
}

/** Asks whether the agent may hand off. */
export async function mayHandOff(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  goal: string,
  signal?: AbortSignal,
): Promise<boolean> {
  // Print and JSON modes have nobody to ask, and no client that could lose track of the session.
  if (!ctx.hasUI || !(await createConfigLoader(pi)(ctx)).handoff.confirm) return true;
  if (ctx.mode === "rpc") {
    const text = `${goal}\n\nThe work would go on in a new session file. Reopening this one will not show it.`;
    return ctx.ui.confirm(QUESTION, text, { signal, timeout: RPC_TIMEOUT_MS });
  }
  // The dialog does not scroll, and its choices have to stay on the screen.
  const shown = truncateToWidth(goal.replace(/\s+/g, " "), (process.stdout.columns ?? 80) * 4, "…");
  return ctx.ui.confirm(QUESTION, plainText(shown), { signal });
}
