import { appendFileSync } from "node:fs";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

/** Print mode runs its prompts one after another and says nothing between them, so `/lap` notes the time there. */
export default function stopwatch(pi: ExtensionAPI): void {
  pi.registerCommand("lap", { handler: async (file) => appendFileSync(file, `${Date.now()}\n`) });
}
