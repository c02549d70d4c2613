/**
 * A summary of the conversation, for you to read. It is kept in the session, and the model never sees it.
 *
 *   /summarize                          stream it into a viewer: c copies, s saves, Esc cancels or closes
 *   /summarize what is still failing    with a focus
 *   /summarize --out notes.md           write it to a file
 *   /summarize --last [N]               read the newest (or Nth newest) again, at no cost; works with --out
 *   pi -c -p /summarize                 print it
 */
import { defineExtension, errorText, lazy, notify, storedEntry } from "@pi-compact-kit/core/host";
import { createSummarizer } from "@pi-compact-kit/core/summarizer";
import { defineCommand, type Invocation, outputPad, renderCard } from "@pi-compact-kit/core/ui";

const TITLE = "Summary";

const PROMPT = `Summarize this conversation for the user, who is coming back to it after a break or passing it to a colleague.

Write Markdown. Open with two or three sentences on what the work is for and where it stands. Then use these headings, leaving out any that would be empty:

## Done
What was changed or found out, with the files concerned. Say whether it was checked, and how.

## Decisions
Each choice that shaped the work, with its reason. Include what the user ruled out.

## Open
What still fails, what was left unfinished, and questions that wait for the user.

## Next
The next steps, in order.

Keep it as short as the work allows. If the user gives instructions, they decide what to cover and in what form.`;

interface Summary {
  focus: string;
  text: string;
  model: string;
}

// An entry, not a message: a message would be sent to the model with every later request.
const savedSummary = storedEntry<Summary>("compact-kit:summary");

export default defineExtension("summarize", (pi) => {
  const summarize = createSummarizer(pi);

  defineCommand(pi, "summarize", {
    description: "Summarize the conversation",
    usage: "[--out FILE] [focus | --last [N]]",
    flags: { out: "FILE", last: true },
    async run(invocation) {
      const { ctx, flags, screen } = invocation;
      // Before the request, so that a bad path costs nothing.
      const save = flags.out ? await screen.prepareSave(flags.out) : undefined;
      const summary = flags.last ? findSummary(invocation) : await writeSummary(invocation);
      const show = () => screen.show(titleOf(summary.focus), summary.text);
      if (!save) return show();

      try {
        notify(ctx, `Saved to ${await save(summary.text)}`);
      } catch (error) {
        // With --no-session this is the only copy that outlives a script's run.
        if (!ctx.hasUI) await show();
        const advice = "The summary is kept: /summarize --last --out FILE saves it elsewhere.";
        throw new Error(`${errorText(error)} ${advice}`);
      }
    },
  });

  async function writeSummary({ ctx, text: focus, signal, screen }: Invocation): Promise<Summary> {
    // Loaded on first use, since Pi evaluates every imported file at each start.
    const { readContext } = await lazy(() => import("@pi-compact-kit/core/transcript"));
    const { readContextRecord } = await lazy(() => import("@pi-compact-kit/core/record"));
    // The context as it is now. An agent that is working carries on meanwhile.
    const branch = ctx.sessionManager.getBranch();
    const items = [...(await readContextRecord(branch, ctx.cwd)), ...readContext(branch)];
    if (items.length === 0) throw new Error("There is nothing to summarize yet.");

    const result = await summarize(ctx, {
      items,
      prompt: PROMPT,
      instructions: focus,
      usageKind: "summarize",
      signal,
      onProgress: screen.progress(titleOf(focus)),
    });
    if (!result.ok) throw new Error(`No summary was written. ${result.failure.message}`);
    if (result.skipped.length > 0) notify(ctx, `Used ${result.model}. ${result.skipped.join("; ")}`, "warning");

    const summary = { focus, text: result.text, model: result.model };
    pi.appendEntry(savedSummary.type, savedSummary.data(summary));
    return summary;
  }

  pi.registerEntryRenderer(savedSummary.type, (entry, { expanded, keyText }, theme) => {
    const summary = savedSummary.read(entry);
    if (!summary) return undefined;
    const body = expanded
      ? { markdown: summary.text, details: [`Written by ${summary.model} · not sent to the model`] }
      : { details: [`${keyText("app.tools.expand")} to expand · /summarize --last opens the newest`] };
    return renderCard({ title: TITLE, text: summary.focus, ...body }, theme, outputPad(pi));
  });
});

function findSummary({ ctx, text }: Invocation): Summary {
  const summaries = savedSummary.all(ctx.sessionManager.getBranch());
  if (summaries.length === 0) throw new Error("There is no summary on this branch yet. /summarize writes one.");
  const summary = summaries[summaries.length - Number(text || 1)];
  if (!summary) throw new Error(`--last takes a number from 1 (the newest) to ${summaries.length}, and no focus.`);
  return summary;
}

function titleOf(focus: string): string {
  return focus ? `${TITLE}: ${focus}` : TITLE;
}
