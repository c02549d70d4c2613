import { notify, plainText } from "@pi-compact-kit/core/host";
import { usedOnlyLocalModels } from "@pi-compact-kit/core/recall";
import { readContextRecord } from "@pi-compact-kit/core/record";
import type { Summarize } from "@pi-compact-kit/core/summarizer";
import { readContext } from "@pi-compact-kit/core/transcript";
import type { Invocation } from "@pi-compact-kit/core/ui";
import type { Source } from "./source.ts";
import type { Goal } from "./stored.ts";

const PROMPT = `The user is moving to a new session, where an agent that has seen none of this will work on the goal given below as the user's instructions. Brief that agent. Do not start on the goal.

Keep what bears on the goal and drop the rest. The agent gets hardly any of the steps that were taken, so give it every fact that the goal needs. If the goal is other work than this, say so in a sentence, and pass on none of the steps that were still to do here.

Write Markdown under these headings, leaving out any that would be empty:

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
  { branch, cwd, picked }: Source,
  { goal, byAgent }: Goal,
): Promise<string> {
  const onProgress = screen.progress(`Handoff: ${goal}`);
  const result = await summarize(ctx, {
    items: [...(await readContextRecord(branch, cwd)), ...readContext(branch)],
    prompt: PROMPT,
    instructions: byAgent ? `The goal, in the agent's words and not the user's:\n${goal}` : goal,
    // The summarizer goes by the open session, and knows neither the credentials nor the models of another.
    otherBranch: picked && branch,
    localOnly: picked && (await usedOnlyLocalModels(ctx, picked.entries)),
    usageKind: "handoff",
    signal,
    onProgress,
  });
  if (!result.ok) throw new Error(`No handoff was written. ${result.failure.message}`);
  if (result.skipped.length > 0) notify(ctx, `Used ${result.model}. ${result.skipped.join("; ")}`, "warning");
  return plainText(result.text);
}
