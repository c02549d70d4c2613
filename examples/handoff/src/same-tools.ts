/** A handoff never gives the agent more than it had. */
import type { ExtensionAPI, ExtensionContext, SessionEntry } from "@earendil-works/pi-coding-agent";
import type { Invocation } from "@pi-compact-kit/core/ui";
import { type Opening, opening, type Tools } from "./stored.ts";

/** The entry in which Pi's plan-mode example keeps its state. Without it, bash would no longer be read-only. */
export const PLAN_MODE = "plan-mode";

export function currentTools(pi: ExtensionAPI): Tools {
  const on = pi.getActiveTools();
  const declarable = pi.getAllTools().filter(({ exposure }) => exposure === "direct" || exposure === "model-only");
  return { on, off: declarable.map(({ name }) => name).filter((name) => !on.includes(name)) };
}

/** Plan mode's state for the new session, if it has been used. The steps of its plan belong to the old task. */
export function planModeState(branch: SessionEntry[], { on }: Tools) {
  const traces = branch.filter((entry) => "customType" in entry && String(entry.customType).startsWith(PLAN_MODE));
  if (traces.length === 0) return undefined;
  // Under `--plan` it stores no state.
  const state = traces.findLast((entry) => entry.type === "custom")?.data as { enabled?: boolean } | undefined;
  return { ...state, enabled: state?.enabled !== false && !on.includes("edit"), todos: [], executing: false };
}

/** Sets the tools to those of the old session. Call it from the new one's `session_start`. */
export function keepTools(pi: ExtensionAPI, wanted: Opening): void {
  if (!wanted.tools) return;
  const { on, off } = wanted.tools;
  const isRegistered = (name: string) => pi.getAllTools().some((tool) => tool.name === name);
  /** Tools that were off and are not registered yet, such as an MCP server's. Pi turns each on when it comes. */
  let late: string[] = [];

  // This follows every extension's `session_start`, where they add and choose tools.
  pi.on("resources_discover", () => {
    const held = pi.getActiveTools().filter((name) => !on.includes(name));
    if (held.length > 0) pi.appendEntry(opening.type, opening.data({ ...wanted, held }));
    pi.setActiveTools(on);
    late = off.filter((name) => !isRegistered(name));
  });

  pi.on("before_agent_start", () => {
    const come = late.filter(isRegistered);
    if (come.length > 0) pi.setActiveTools(pi.getActiveTools().filter((name) => !come.includes(name)));
    late = late.filter((name) => !come.includes(name));
  });
}

export function heldTools(ctx: ExtensionContext): string[] {
  return opening.all(ctx.sessionManager.getBranch()).at(-1)?.held ?? [];
}

/** Turns on what the handoff kept off. The extension that had turned it off may no longer know that it did. */
export function releaseTools(pi: ExtensionAPI, { ctx, text, screen }: Invocation): Promise<void> {
  if (text) throw new Error("--tools takes no goal. Use it in the new session.");
  const names = heldTools(ctx);
  if (names.length === 0) return screen.say("No handoff has kept a tool off in this session.");
  pi.setActiveTools([...new Set([...pi.getActiveTools(), ...names])]);
  return screen.say(`Turned on: ${names.join(", ")}.`);
}
