import type { ExtensionContext } from "@earendil-works/pi-coding-agent";

// pi-tui's remover runs on through the text after a sequence such as ESC[?25l, and Node's is quadratic on binary output.
// biome-ignore lint/suspicious/noControlCharactersInRegex: ESC is what starts them
const ESCAPES = /\x1b(?:\[[0-?]*[ -/]*[@-~]|[\]P_^X][^\x07\x1b\n]*(?:\x07|\x1b\\)|[()][0-~])/g;

/** Text without its terminal escape sequences. */
export function withoutEscapes(text: string): string {
  return text.includes("\x1b") ? text.replace(ESCAPES, "") : text;
}

/** Text that is safe to draw: no escape sequences, and no control characters but newline and tab. */
export function plainText(text: string): string {
  return withoutEscapes(text).replace(/[^\P{Cc}\n\t]/gu, "");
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

/** `45 s`, `12 min`, `3 h`. */
export function formatDuration(ms: number): string {
  const seconds = Math.max(0, Math.round(ms / 1000));
  if (seconds < 120) return `${seconds} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}
