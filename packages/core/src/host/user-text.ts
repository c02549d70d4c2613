import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { stripTerminalSequences } from "@earendil-works/pi-tui";

/** Text that is safe to draw: no escape sequences, and no control characters but newline and tab. */
export function plainText(text: string): string {
  return stripTerminalSequences(text).replace(/[^\P{Cc}\n\t]/gu, "");
}

/** Tells the user in every mode. Pi drops notifications in print and JSON modes, so there they go to stderr. */
export function notify(ctx: ExtensionContext, text: string, level: "info" | "warning" | "error" = "info"): void {
  if (ctx.hasUI) ctx.ui.notify(plainText(text), level);
  else console.error(plainText(text));
}

/** `950`, `6.2K`, `150K`, `1.05M`. */
export function formatTokens(tokens: number): string {
  if (tokens >= 999_500) return `${Number((tokens / 1e6).toFixed(2))}M`;
  if (tokens >= 1000) return `${Number((tokens / 1000).toFixed(tokens < 100_000 ? 1 : 0))}K`;
  return String(Math.round(tokens));
}

/** `provider/model-id`, as users write it. */
export function modelName(model: { provider: string; id: string }): string {
  return `${model.provider}/${model.id}`;
}

/** The message of anything thrown. */
export function errorText(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
