/**
 * Moves the work to a fresh session, with a prompt written for what you want to do next.
 *
 *   /handoff add tests for the parser    draft the prompt, review it, and find it in the new session's editor
 *   /handoff --yes --send <goal>         --yes skips the review, --send submits the prompt
 *   /handoff                             reopen the last draft, at no cost
 *   /handoff --fresh <goal>              write a new draft, although this goal has one
 *   pi -c -p "/handoff <goal>"           print the prompt
 */
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { createConfigLoader } from "@pi-compact-kit/core/config";
import { defineExtension, notify, plainText, storedEntry } from "@pi-compact-kit/core/host";
import { buildRecord, keepRecordEdits, pinnedNotes, recordBudget } from "@pi-compact-kit/core/record";
import { createSummarizer } from "@pi-compact-kit/core/summarizer";
import { RECALL_TOOL, readContext, readHistory } from "@pi-compact-kit/core/transcript";
import { defineCommand, type Invocation, outputPad, renderCard } from "@pi-compact-kit/core/ui";
import { openingPrompt, restoreModelOnStart, startSession } from "./new-session.ts";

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

The goal, the user's messages and a list of files are attached word for word, so do not repeat them.`;

interface Draft {
  goal: string;
  text: string;
  /** The newest entry of the conversation that the draft covers. */
  upTo: string;
}

// Kept in the old session, because Pi writes no file for the new one until its first prompt is sent.
const savedDraft = storedEntry<Draft>("compact-kit:handoff-draft");

export default defineExtension("handoff", (pi) => {
  const summarize = createSummarizer(pi);
  const loadConfig = createConfigLoader(pi);
  restoreModelOnStart(pi);

  defineCommand(pi, "handoff", {
    description: "Continue in a fresh, linked session",
    usage: "[--yes] [--send] [--fresh] <goal>",
    flags: { yes: true, send: true, fresh: true },
    async run(invocation) {
      const { ctx, flags, text, screen, signal } = invocation;
      // Starting a session aborts the agent, and the draft should know how its run ended.
      await screen.waitForIdle("Handoff");
      const upTo = newestEntry(ctx);
      const drafts = savedDraft.all(ctx.sessionManager.getBranch());
      const goal = text || drafts.at(-1)?.goal;

      if (!goal || !upTo) {
        const unsent = !upTo && !text && openingPrompt(ctx);
        if (unsent) return ctx.ui.setEditorText(unsent);
        if (upTo) throw new Error("Say what the new session is for, as in: /handoff add tests for the parser");
        throw new Error(
          "There is nothing to hand off yet. For an earlier draft, /resume its session and run /handoff.",
        );
      }

      const reusable = (draft: Draft) => draft.goal === goal && (text ? draft.upTo === upTo : !hiddenSince(ctx, draft));
      const saved = flags.fresh ? undefined : drafts.findLast(reusable);
      if (saved?.upTo === upTo) notify(ctx, "Using the saved draft. /handoff --fresh writes a new one.");
      else if (saved)
        notify(ctx, "The session has changed since this draft. /handoff --fresh writes a new one.", "warning");
      const draft = saved ?? keep({ goal, upTo, text: await writePrompt(invocation, goal) });

      // With no editor to hold the prompt, a new session would vanish unsaved when Pi exits.
      if (!ctx.hasUI && !flags.send) return screen.show("Handoff", draft.text);

      const edited = flags.yes ? draft.text : await screen.edit("Review the handoff prompt", draft.text);
      if (!edited?.trim()) return notify(ctx, "No new session was started. /handoff reopens the draft.");
      const prompt = keepRecordEdits(draft.text, edited);
      if (prompt !== draft.text) keep({ ...draft, text: prompt });

      await screen.waitForIdle("Handoff");
      if (newestEntry(ctx) !== upTo) {
        throw new Error(
          "The conversation went on meanwhile. Run this again, or /handoff alone for the draft as it is.",
        );
      }
      signal.throwIfAborted();
      screen.clear();
      await startSession(pi, ctx, { goal, prompt, send: flags.send === true });
    },
  });

  async function writePrompt({ ctx, screen, signal }: Invocation, goal: string): Promise<string> {
    const branch = ctx.sessionManager.getBranch();
    const briefing = await summarize(ctx, {
      items: readContext(branch),
      prompt: PROMPT,
      instructions: goal,
      usageKind: "handoff",
      signal,
      onProgress: screen.progress(`Handoff: ${goal}`),
    });
    if (!briefing.ok) throw new Error(`No handoff was written. ${briefing.failure.message}`);
    if (briefing.skipped.length > 0) notify(ctx, `Used ${briefing.model}. ${briefing.skipped.join("; ")}`, "warning");

    const { compaction } = await loadConfig(ctx);
    const record = await buildRecord({
      branch,
      cwd: ctx.cwd,
      budgetTokens: recordBudget(compaction.recordTokens, ctx.model?.contextWindow ?? 0),
      // The new session can search this one only if it is saved.
      recall: pi.getActiveTools().includes(RECALL_TOOL) && ctx.sessionManager.getSessionFile() !== undefined,
    });
    // Our own words come first, so that Pi cannot take a goal's leading / or ! for a command.
    // The goal comes last, because that is where Pi's editors open.
    const opening = "This continues an earlier session. Its record and a briefing come first, then your goal.";
    return plainText([opening, record.text, briefing.text, `## Goal\n${goal}`].filter(Boolean).join("\n\n"));
  }

  function keep(draft: Draft): Draft {
    pi.appendEntry(savedDraft.type, savedDraft.data(draft));
    return draft;
  }

  // After a quit, this is the last thing in the resumed chat, and says how to get the draft back.
  pi.registerEntryRenderer(savedDraft.type, (entry, { expanded }, theme) => {
    const draft = savedDraft.read(entry);
    if (!draft) return undefined;
    const details = expanded ? [draft.text] : ["/handoff reopens the newest draft"];
    return renderCard({ title: "Handoff draft", text: draft.goal, details }, theme, outputPad(pi));
  });
});

/** Changes when something is said, done, hidden or pinned, but not with a compaction or our own entries. */
function newestEntry(ctx: ExtensionContext): string | undefined {
  const branch = ctx.sessionManager.getBranch();
  const last = readHistory(branch).at(-1)?.entryId;
  return (
    last &&
    branch.findLast((entry) => entry.id === last || entry.type === "context_edit" || pinnedNotes.read(entry))?.id
  );
}

/** Whether a context edit has changed something that the draft may quote. */
function hiddenSince(ctx: ExtensionContext, { upTo }: Draft): boolean {
  const branch = ctx.sessionManager.getBranch();
  const end = branch.findIndex(({ id }) => id === upTo) + 1;
  const covered = new Set(branch.slice(0, end).map(({ id }) => id));
  return branch.slice(end).some((entry) => entry.type === "context_edit" && covered.has(entry.targetId));
}
