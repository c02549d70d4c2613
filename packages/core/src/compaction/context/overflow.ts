import { type AssistantMessage, isContextOverflow } from "@earendil-works/pi-ai";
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

/** Providers word it in many ways, and most name the size of the request too. */
const STATEMENTS = [
  /(\d{4,})(?: tokens?)? maximum/i,
  /(?:(?:context|max\w*[ _]\w+)[ _](?:length|len|size|window)|limit|allowed|n_ctx)(?:\W|is|of)*(\d{4,})/i,
];
/** No model that can run an agent has less. */
const SMALLEST = 4096;

/** The context window that a provider's overflow error names, if it names one. */
export function statedWindow(reply: AssistantMessage): number | undefined {
  if (!isContextOverflow(reply)) return undefined;
  const plain = reply.errorMessage?.replace(/(?<=\d),(?=\d{3}\b)/g, "") ?? "";
  return STATEMENTS.map((pattern) => Number(pattern.exec(plain)?.[1])).find((tokens) => tokens >= SMALLEST);
}
