import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { formatTokens, plainText } from "@pi-compact-kit/core/host";
import { reviewSchedule } from "@pi-compact-kit/core/schedule";
import { correctNarrative, finishedDraft } from "@pi-compact-kit/core/summary";
import { countTokens, currentNarrative } from "@pi-compact-kit/core/transcript";
import type { Invocation } from "@pi-compact-kit/core/ui";
import { summaryInForce } from "./compactions.ts";
import { readSize } from "./size.ts";

/** Pi's editor turns tabs into spaces and trims the text, which is no change. */
const bare = (text: string) => plainText(text).replace(/\s+/g, " ").trim();

/**
 * Lets the user correct the narrative, also while the agent works.
 *
 * @param isCompacting Whether a summary is being made that would not have the correction.
 */
export async function editSummary(pi: ExtensionAPI, { ctx, screen }: Invocation, isCompacting: () => boolean) {
  if (!ctx.hasUI) throw new Error("/context edit needs an editor: run it in the terminal or an RPC client.");
  const read = () => summaryInForce(ctx.sessionManager.getBranch());
  const summary = read();
  if (!summary) throw new Error("There is no compaction summary to correct.");
  if (summary.outdated?.said)
    throw new Error(
      "This narrative may repeat text that has been hidden, so it is written anew with your next prompt.",
    );

  // One that has just caught up is put into the summary only at the next request.
  const newest = () =>
    (read()?.details?.unnarratedFrom && finishedDraft(ctx.sessionManager.getBranch())?.text) ||
    currentNarrative(read());
  let base = newest();
  let text = base;
  let title = base ? "Correct the narrative" : "This summary has no narrative yet. Write one";
  for (;;) {
    const edited = (await screen.edit(title, text))?.trim();
    if (edited === undefined || bare(edited) === bare(base)) return screen.say("The narrative is unchanged.");
    if (!bare(edited)) return screen.say("An empty narrative is not saved, so it is unchanged.");
    if (isCompacting()) await screen.waitForIdle("A compaction is under way");

    const { tokens, limits } = await readSize(pi, ctx);
    const growth = countTokens(edited) - countTokens(base);
    const now = newest();
    if (now !== base) {
      const known = new Set(base.split("\n").map(bare));
      const own = edited.split("\n").filter((line) => !known.has(bare(line)));
      title = "A newer narrative came meanwhile. The lines that you wrote are at its end";
      base = now;
      text = [now, "", ...own].join("\n").trim();
    } else if (growth > 0 && growth > limits.full - tokens) {
      title = `The window has no room for ${formatTokens(growth)} more tokens. Shorten the narrative`;
      text = edited;
    } else {
      const masked = await correctNarrative(pi, ctx, edited);
      // This stops a draft that is being written from the old text.
      await reviewSchedule(pi, ctx);
      const saved = "The narrative is corrected. The model gets it with its next request.";
      return screen.say(masked ? `${saved} A credential in it was masked.` : saved);
    }
  }
}
