/**
 * custom-compaction: decides HOW a session is compacted.
 *
 * A summary is a narrative, which a model drafts in the background, plus a record, which code builds from the branch:
 * pinned notes, your own words, open failures and the working set.
 *
 *   /compact [instructions]    Pi's command, answered by this extension
 *   /keep <text>               pin a note that survives every compaction (keep.ts)
 *   /recall <query>            search what was compacted, as the model can with recall_history (recall.ts)
 */
import { compactionCard, registerCompactor } from "@pi-compact-kit/core/compaction";
import { defineExtension } from "@pi-compact-kit/core/host";
import { outputPad, renderCard } from "@pi-compact-kit/core/ui";
import { describeCompaction } from "./card.ts";
import { registerKeep } from "./keep.ts";
import { registerRecall } from "./recall.ts";

// The record holds the user's messages and the file lists, so the narrative spends its words on what code cannot know.
const prompt = (words: number) => `The agent is about to lose this conversation and will resume from your account of it.
Write that account in at most ${words} words, under these headings. Leave out a heading that has nothing under it.

## Aim
What the user wants now, and what has to be true for the work to be finished.

## Ground rules
What the user has required, preferred or ruled out, and still stands by.

## Decided
Each choice that was made and its reason, and approaches that were tried and given up.

## Learned
Facts that took effort to find: causes of bugs, how the code works, commands that work, figures.

## State of the work
What is finished and checked, what is finished but unchecked, and what is half done or broken.

## Open threads
What was about to happen next, and questions that await an answer.

Keep whatever an earlier summary says that still holds, and drop what has been overtaken. Do not list files or quote the user at length: both are kept separately.`;

export default defineExtension("custom-compaction", (pi) => {
  registerCompactor(pi, { prompt });
  registerKeep(pi);
  registerRecall(pi);

  pi.registerEntryRenderer(compactionCard.type, (entry, _options, theme) => {
    const card = compactionCard.read(entry);
    return card && renderCard(describeCompaction(card), theme, outputPad(pi));
  });
});
