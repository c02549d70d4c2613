import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { matchesKey } from "@earendil-works/pi-tui";

/**
 * Calls back after each key that adds to a prompt in the terminal's editor. Commands and shell lines are not prompts.
 * An RPC client does not say when its user types.
 *
 * @param wanted Keys are passed over while this is false.
 * @returns A function that stops watching.
 */
export function watchTyping(ctx: ExtensionContext, wanted: () => boolean, onTyping: () => Promise<void>): () => void {
  const check = async (before: string) => {
    const text = ctx.ui.getEditorText();
    if (wanted() && text.length > before.length && /^\s*[^\s/!]/.test(text)) await onTyping();
  };
  return ctx.ui.onTerminalInput((key) => {
    // These bring back an earlier prompt, which is looking too.
    if (matchesKey(key, "up") || matchesKey(key, "down")) return undefined;
    // The editor gets the key after us. By then the key may have ended the session.
    if (wanted()) setImmediate((before) => check(before).catch(() => {}), ctx.ui.getEditorText());
    return undefined;
  });
}
