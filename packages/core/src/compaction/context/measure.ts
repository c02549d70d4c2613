import { getLastAssistantUsage, type SessionEntry } from "@earendil-works/pi-coding-agent";
import { projectContext } from "../../host/stored-entry.ts";
import { currentSummary } from "../../transcript/current-summary.ts";
import { measureSize, type Size } from "./size.ts";
import { createEstimate } from "./turns.ts";

/**
 * The size of the context at the end of any branch, measured as the scheduler measures the open one.
 *
 * @param fixedTokens From `readLimits`.
 */
export function measureBranch(branch: SessionEntry[], fixedTokens: number): Size {
  const estimate = createEstimate();
  const measure = (part: SessionEntry[], lastScale?: number) => {
    const [entries, summary] = [projectContext(part), currentSummary(part)];
    return measureSize({ branch: part, entries, summary, estimate, fixedTokens, lastScale });
  };
  const size = measure(branch);
  const counted = branch.findLastIndex((entry) => getLastAssistantUsage([entry]));
  return size.source === "reported" || counted < 0
    ? size
    : measure(branch, measure(branch.slice(0, counted + 1)).scale);
}
