import type { Invocation } from "@pi-compact-kit/core/ui";
import { newestEntry } from "./conversation.ts";
import { lastDraft } from "./draft.ts";
import { readEarlier } from "./earlier.ts";
import { pickSession } from "./picker.ts";
import { openSource, type Source } from "./source.ts";
import type { Goal } from "./stored.ts";

/** Which session is handed off, and for what. With no goal named, both are those of the last draft. */
export async function choose(
  invocation: Invocation<{ from: string }>,
  named: Goal | undefined,
): Promise<{ source: Source; goal: Goal | undefined }> {
  const { ctx, flags, text } = invocation;
  const draft = named ? undefined : lastDraft(ctx);
  const offersList = ctx.mode === "tui" && text && !newestEntry(ctx.sessionManager.getBranch());
  const from = flags.from ?? draft?.from ?? (offersList ? await pickSession(invocation) : undefined);
  const source = from ? await readEarlier(invocation, from) : openSource(ctx);
  const reopens = draft && draft.from === source.picked?.file;
  return { source, goal: reopens ? { goal: draft.goal, byAgent: draft.byAgent } : named };
}
