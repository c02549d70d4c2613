/**
 * custom-compaction: decides HOW a session is compacted.
 *
 * A summary is a narrative, which a model writes in the background, plus a record, which code builds from the branch.
 *
 *   /compact [instructions]    Pi's command, answered by this extension
 *   /keep <text>               pin a note that survives every compaction (keep.ts)
 *   /recall <query>            search what was compacted, as the model can with recall_history (recall.ts)
 */
import { keepNewestTurns, registerCompactor } from "@pi-compact-kit/core/compaction";
import { defineExtension } from "@pi-compact-kit/core/host";
import { logSection, pinnedNotesSection, standingSection } from "@pi-compact-kit/core/record";
import { registerCards } from "./card.ts";
import { registerKeep } from "./keep.ts";
import { prompt } from "./prompt.ts";
import { registerRecall } from "./recall.ts";
import { registerTreeSummary } from "./tree.ts";

export default defineExtension("custom-compaction", (pi) => {
  registerCompactor(pi, {
    // 1. What a model is asked to write.
    prompt,
    // 2. What code adds after it, in this order. A section of your own is a title and a function.
    sections: [pinnedNotesSection, logSection, standingSection],
    // 3. Which turns stay in the context as they are.
    cut: keepNewestTurns,
  });
  registerCards(pi);
  registerKeep(pi);
  registerRecall(pi);
  registerTreeSummary(pi);
});
