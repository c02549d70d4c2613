import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { loadMasker } from "@pi-compact-kit/core/secrets";
import { readContext } from "@pi-compact-kit/core/transcript";

/** Masks credentials. It has read the context, so it also knows one that a text repeats without naming it. */
export async function sessionMasker(branch: SessionEntry[]): Promise<(text: string) => string> {
  const mask = await loadMasker();
  for (const item of readContext(branch)) {
    if (item.kind === "shell") mask(item.command);
    mask(item.kind === "call" ? Object.values(item.args).map(asText).join("\n") : item.text);
  }
  return (text) => mask(text);
}

const asText = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));
