import { notify, plainText } from "@pi-compact-kit/core/host";
import { readContextRecord } from "@pi-compact-kit/core/record";
import type { Summarize } from "@pi-compact-kit/core/summarizer";
import { readContext } from "@pi-compact-kit/core/transcript";
import type { Invocation } from "@pi-compact-kit/core/ui";
import type { Goal } from "./stored.ts";

const PROMPT = `The user is moving to a new session, where an agent that has seen none of this will work on the goal given below as the user's instructions. Brief that agent. Do not start on the goal.

Keep what bears on the goal and drop the rest. Write Markdown under these headings, leaving out any that would be empty:

## Where things stand
What exists now, what is known to work and what is not.

## Decisions and constraints
What was settled and why, what the user asked for or ruled out, and what was tried and failed.

## Where to look
The files, names and commands that the goal needs, each with a few words on why.

## First steps
How to begin, and what to check before trusting this briefing.

The goal, the user's own messages and a list of files are attached, so do not repeat them.`;

/** Has a model brief the new session's agent, while the user watches. */
export async function writeBriefing(
  summarize: Summarize,
  { ctx, screen, signal }: Invocation,
  { goal, byAgent }: Goal,
): Promise<string> {
  const onProgress = screen.progress(`Handoff: ${goal}`);
  const branch = ctx.sessionManager.getBranch();
  const result = await summarize(ctx, {
    items: [...(await readContextRecord(branch, ctx.cwd)), ...readContext(branch)],
    prompt: PROMPT,
    instructions: byAgent ? `The goal, in the agent's words and not the user's:\n${goal}` : goal,
    usageKind: "handoff",
    signal,
    onProgress,
  });
  if (!result.ok) throw new Error(`No handoff was written. ${result.failure.message}`);
  if (result.skipped.length > 0) notify(ctx, `Used ${result.model}. ${result.skipped.join("; ")}`, "warning");
  return plainText(result.text);
}
