import { isContextOverflow } from "@earendil-works/pi-ai";
import type { SessionEntry } from "@earendil-works/pi-coding-agent";

/** How many compactions have been made for the request in hand, since the provider first refused it as too large. */
export function countRecoveries(branch: readonly SessionEntry[]): number {
  let compactions = 0;
  let recoveries = 0;
  for (const entry of branch.toReversed()) {
    if (entry.type === "compaction") compactions++;
    if (entry.type !== "message" || entry.message.role === "system") continue;
    if (entry.message.role !== "assistant" || entry.message.stopReason !== "error") break;
    if (isContextOverflow(entry.message)) recoveries = compactions;
  }
  return recoveries;
}
